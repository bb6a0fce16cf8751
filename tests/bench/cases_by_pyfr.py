"""Runs PyFR on one of the decks in tests/cases, and prints the values that the deck's `expect` block takes from it.

PyFR would take many minutes on the decks' own meshes. So the shock cases run on coarser ones, and the aerofoil, whose
flow stays two-dimensional, on the plane z = 0 of its mesh.
"""

import argparse
import configparser
import csv
import importlib
import itertools
import lzma
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from box_meshes import gmsh_file

NEVER = str(10**9)
# Probes, integrands, and the factor on the mesh's spacing and the time step.
CASES: dict[str, tuple[list[tuple[float, ...]], dict[str, str], int]] = {
    "double-mach-reflection": (
        [(1.0, 0.1), (1.7, 0.2), (2.45, 0.36)],
        {"kinetic-energy": "rho*(u*u + v*v)/2", "pressure-squared": "p*p", "lift": "rho*v"},
        4,
    ),
    "viscous-shock-tube": (
        [(-0.4, -0.01), (-0.2, -0.2), (0.45, -0.05)],
        {"kinetic-energy": "rho*(u*u + v*v)/2", "momentum": "rho*u"},
        2,
    ),
    "triangular-aerofoil": ([(0.5, 0.4), (0.5, -0.05), (1.2, -0.15)], {"cross-energy": "rho*v*v/2"}, 1),
}


def gmsh_text(nodes: dict[int, tuple[float, float]], quads: list[list[int]], edges: list[tuple[str, int, int]]) -> str:
    groups = {name: number for number, name in enumerate(sorted({edge[0] for edge in edges}), 2)}
    elements = [f"1 2 {groups[name]} {groups[name]} {a} {b}" for name, a, b in edges]
    elements += ["3 2 1 1 " + " ".join(map(str, quad)) for quad in quads]
    sections = {
        "PhysicalNames": ['2 1 "fluid"', *(f'1 {number} "{name}"' for name, number in groups.items())],
        "Nodes": [f"{tag} {x} {y} 0" for tag, (x, y) in nodes.items()],
        "Elements": [f"{number} {element}" for number, element in enumerate(elements, 1)],
    }
    return gmsh_file(sections)


def gmsh_box(nx: int, ny: int, corner: tuple[float, float], h: float, side: Callable[[str, float], str]) -> str:
    """`side` names the boundary of an edge, from its side of the box and its x."""

    def tag(i: int, j: int) -> int:
        return 1 + i + (nx + 1) * j

    edges = [(side(s, (i + 0.5) * h), tag(i, j), tag(i + 1, j)) for s, j in (("y-", 0), ("y+", ny)) for i in range(nx)]
    edges += [(side(s, i * h), tag(i, j), tag(i, j + 1)) for s, i in (("x-", 0), ("x+", nx)) for j in range(ny)]
    quads = [[tag(i, j), tag(i + 1, j), tag(i + 1, j + 1), tag(i, j + 1)] for j in range(ny) for i in range(nx)]
    nodes = {tag(i, j): (corner[0] + i * h, corner[1] + j * h) for j in range(ny + 1) for i in range(nx + 1)}
    return gmsh_text(nodes, quads, edges)


def base_plane(text: str) -> str:
    """Of an extruded mesh of hexes in Gmsh's format 4.1."""

    def section(name: str) -> list[list[str]]:
        return [line.split() for line in text.split(f"${name}\n")[1].split(f"$End{name}")[0].splitlines()]

    names = {row[1]: row[2].strip('"') for row in section("PhysicalNames")[1:]}
    counts, *entities = section("Entities")
    surfaces = entities[int(counts[0]) + int(counts[1]) :][: int(counts[2])]
    name_of = {row[0]: names[row[8].lstrip("-")] for row in surfaces if row[7] != "0"}
    nodes: dict[int, tuple[float, float]] = {}
    rows = iter(section("Nodes")[1:])
    for head in rows:
        tags, places = ([*itertools.islice(rows, int(head[3]))] for _ in range(2))
        nodes |= {int(t[0]): (float(p[0]), float(p[1])) for t, p in zip(tags, places, strict=True) if float(p[2]) == 0}
    quads, edges = [], []
    rows = iter(section("Elements")[1:])
    for head in rows:
        for element in itertools.islice(rows, int(head[3])):
            base = [int(tag) for tag in element[1:] if int(tag) in nodes]
            if head[0] == "2" and len(base) == 2:
                edges.append((name_of[head[1]], base[0], base[1]))
            elif head[0] == "2" and len(base) == 4:
                (ax, ay), (bx, by), (cx, cy) = (nodes[tag] for tag in base[:3])
                quads.append(base if (bx - ax) * (cy - ay) > (by - ay) * (cx - ax) else base[::-1])
    return gmsh_text(nodes, quads, edges)


def mesh_of(case: str, folder: Path, factor: int) -> str:
    if case == "double-mach-reflection":
        names = {"x-": "left", "x+": "right", "y-": "bottom", "y+": "top"}
        nx, ny, h = 960 // factor, 240 // factor, factor / 240
        return gmsh_box(nx, ny, (0, 0), h, lambda side, x: "wall" if side == "y-" and x > 1 / 6 else names[side])
    if case == "viscous-shock-tube":
        nx, ny, h = 400 // factor, 200 // factor, factor / 400
        return gmsh_box(nx, ny, (-0.5, -0.5), h, lambda side, _: "sym" if side == "y+" else "wall")
    return base_plane(lzma.decompress((folder / f"{case}.msh.xz").read_bytes()).decode())


def write_case(case: str, folder: Path, end: float | None) -> None:
    probes, integrands, factor = CASES[case]
    ini = configparser.ConfigParser(interpolation=None)
    ini.optionxform = str  # type: ignore[assignment,method-assign]
    ini.read(folder / f"{case}.ini")
    for section in ini.sections():
        if "-plugin-" in section:
            ini.remove_section(section)
    ini["backend"]["precision"] = "double"
    time = ini["solver-time-integrator"]
    time["dt"] = str(factor * float(time["dt"]))
    time["tend"] = str(end or min(1, float(time["tend"])))
    table = {"nsteps": NEVER, "header": "true"}
    ini["soln-plugin-sampler"] = table | {"file": "probes.csv", "samp-pts": str(probes)}
    ini["soln-plugin-integrate"] = table | {"file": "integrals.csv"} | {f"int-{k}": v for k, v in integrands.items()}
    if case == "triangular-aerofoil":
        ini["soln-plugin-fluidforce-airfoil"] = table | {"file": "forces.csv", "quad-deg": "9"}
        ini["solver-interfaces-line"] = {"flux-pts": "gauss-legendre"}
        ini["solver-elements-quad"] = {"soln-pts": "gauss-legendre"}
    with Path("case.ini").open("w") as file:
        ini.write(file)
    Path("mesh.msh").write_text(mesh_of(case, folder, factor))


def run_pyfr(backend_name: str) -> None:
    subprocess.run([sys.executable, "-m", "pyfr", "import", "mesh.msh", "mesh.pyfrm"], check=True)
    # PyFR starts MPI itself, so its imports must not.
    importlib.import_module("mpi4py").rc.initialize = False
    from pyfr.backends import get_backend
    from pyfr.inifile import Inifile
    from pyfr.mpiutil import init_mpi
    from pyfr.readers.native import NativeReader
    from pyfr.solvers import get_solver

    init_mpi()
    ini = Inifile.load("case.ini")
    solver = get_solver(get_backend(backend_name, ini), NativeReader("mesh.pyfrm").mesh, None, ini)
    solver.advance_to(solver.tend)
    for plugin in solver.plugins:
        plugin.nsteps = 1
        plugin(solver)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("case", choices=CASES)
    parser.add_argument("--pyfr-cases", type=Path, required=True, help="the folder of the PyFR developers' test cases")
    parser.add_argument("--backend", default="cuda")
    parser.add_argument("--end", type=float, help="another final time, for a quick trial")
    arguments = parser.parse_args()
    folder = arguments.pyfr_cases.resolve() / arguments.case
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        write_case(arguments.case, folder, arguments.end)
        run_pyfr(arguments.backend)
        for table in sorted(Path().glob("*.csv")):
            rows = list(csv.DictReader(table.read_text().splitlines()))
            print(table.stem, *(row for row in rows if row["t"] == rows[-1]["t"]), sep="\n  ")


if __name__ == "__main__":
    main()
