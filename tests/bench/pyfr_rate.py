"""Sets PyFR up on the Taylor-Green vortex, and prints the seconds that took. Then prints its rate for each number of
steps that it reads."""

import argparse
import fcntl
import importlib
import statistics
import subprocess
import sys
import time
from pathlib import Path

CASE = """
[backend]
precision = {precision}
[constants]
gamma = 1.4
mu = 6.25e-4
Pr = 0.71
[solver]
system = navier-stokes
order = {order}
[solver-time-integrator]
scheme = rk4
controller = none
tstart = 0
tend = 1000
dt = {dt}
[solver-interfaces]
riemann-solver = rusanov
ldg-beta = 0.5
ldg-tau = 0.1
[solver-interfaces-quad]
flux-pts = gauss-legendre
[solver-elements-hex]
soln-pts = gauss-legendre
[solver-interfaces-tri]
flux-pts = williams-shunn
[solver-elements-tet]
soln-pts = shunn-ham
[solver-elements-pri]
soln-pts = williams-shunn~gauss-legendre
[solver-elements-pyr]
soln-pts = gauss-legendre
[soln-ics]
rho = 1 + (cos(2*x) + cos(2*y))*(cos(2*z) + 2)/(16*111.607)
u = sin(x)*cos(y)*cos(z)
v = -cos(x)*sin(y)*cos(z)
w = 0
p = 111.607 + (cos(2*x) + cos(2*y))*(cos(2*z) + 2)/16
"""
TIME_STEP = 2.0**-13  # Exact in binary, so that PyFR adds no sliver of a step.
STAGES = 4


def tune_by_turns(lock: Path) -> None:
    """PyFR times its GPU kernels as it sets up. Processes that did so at once would sway each other's choices."""
    from pyfr.backends.cuda.provider import CUDAKernelProvider

    benchmark = CUDAKernelProvider._benchmark

    def alone(*arguments: object, **options: object) -> float:
        with lock.open("w") as file:
            fcntl.flock(file, fcntl.LOCK_EX)
            return float(benchmark(*arguments, **options))

    CUDAKernelProvider._benchmark = alone


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mesh", type=Path, help="an uncompressed Gmsh file, in a scratch folder")
    parser.add_argument("order", type=int)
    parser.add_argument("precision")
    parser.add_argument("backend")
    parser.add_argument("--anti-aliased", action="store_true", help="over-integrate the volume flux, to Yoke's degree")
    arguments = parser.parse_args()

    start = time.perf_counter()
    imported = arguments.mesh.with_suffix(".pyfrm")
    subprocess.run([sys.executable, "-m", "pyfr", "import", arguments.mesh, imported], check=True)

    # PyFR starts MPI itself, so its imports must not.
    importlib.import_module("mpi4py").rc.initialize = False
    from pyfr.backends import get_backend
    from pyfr.inifile import Inifile
    from pyfr.mpiutil import init_mpi
    from pyfr.readers.native import NativeReader
    from pyfr.solvers import get_solver

    init_mpi()
    tune_by_turns(arguments.mesh.with_name("pyfr.lock"))
    case = Inifile(CASE.format(precision=arguments.precision, order=arguments.order, dt=TIME_STEP))
    if arguments.anti_aliased:
        case.set("solver", "anti-alias", "flux")
        case.set("solver-elements-hex", "quad-pts", "gauss-legendre")
        for shape in ("hex", "tet", "pri", "pyr"):
            case.set(f"solver-elements-{shape}", "quad-deg", 2 * arguments.order + 3)
    backend = get_backend(arguments.backend, case)
    solver = get_solver(backend, NativeReader(str(imported)).mesh, None, case)

    def advance(steps: int) -> float:
        begin = time.perf_counter()
        solver.advance_to(solver.tcurr + steps * TIME_STEP)
        backend.wait()
        return time.perf_counter() - begin

    print(time.perf_counter() - start, flush=True)
    points = sum(count * elements for count, _, elements in solver.system.ele_shapes.values())
    for steps in map(int, sys.stdin):
        advance(2)
        print(points * STAGES * steps / statistics.median(advance(steps) for _ in range(3)), flush=True)


if __name__ == "__main__":
    main()
