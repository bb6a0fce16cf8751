"""Times whole commands that solve the Reynolds-averaged equations from a uniform start, and SU2 beside them."""

import lzma
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

from harness import ROOT, card_name, make_parser
from steady import MESHES, STEADY, Case, report_runs, run_su2, time_yoke, write_deck

FOLDER = MESHES.parent / "rans"
WALL, FAR = {"type": "adiabatic-wall"}, {"type": "far-field"}
# The drags of CFL3D on its finest grids, and the share of them within which an answer counts in the race with SU2.
GOALS = {"plate": (0.00285985, 0.005), "aerofoil": (0.0122623, 0.02)}


def case(mesh: str, order: int, stream: dict[str, float], boundaries: dict[str, Any], **more: object) -> Case:
    """The first boundary is the wall. An SU2 file's is curved."""
    wall = next(iter(boundaries))
    deck = {
        "mesh": {"file": str(FOLDER / f"{mesh}.xz"), **({"curve": [wall]} if mesh.endswith(".su2") else {})},
        "equations": "rans",
        "order": order,
        "free-stream": {"temperature": 300, **stream},
        "boundaries": boundaries,
        "time": STEADY,
        "forces": {wall: {"reference": more.pop("reference", {})}},
    }
    return Case(deck, more)


def plate(order: int, grid: str = "35x25") -> Case:
    boundaries = {
        "wall": WALL,
        "symmetry": {"type": "slip-wall"},
        "inlet": {"type": "total-pressure-inlet", "p": "1.02828*p_inf", "temperature": "1.008*T_inf"},
        "outlet": {"type": "subsonic-outlet", "p": "p_inf"},
        "farfield": FAR,
    }
    return case(f"plate-{grid}.su2", order, {"mach": 0.2, "reynolds": 5e6}, boundaries, reference={"length": 2})


def aerofoil(mesh: str, order: int, degrees: float, **more: object) -> Case:
    stream = {"mach": 0.15, "reynolds": 6e6, "degrees": degrees}
    return case(f"naca0012-{mesh}", order, stream, {"airfoil": WALL, "farfield": FAR}, **more)


def joukowski(order: int) -> Case:
    boundaries = {"Wall": WALL, "Farfield Inflow": FAR, "Farfield Outflow": FAR}
    return case("joukowski-quads.msh", order, {"mach": 0.15, "reynolds": 6e6}, boundaries)


def rae2822(order: int) -> Case:
    stream = {"mach": 0.729, "reynolds": 6.5e6, "degrees": 2.31, "temperature": 288.15}
    return case("rae2822.su2", order, stream, {"AIRFOIL": WALL, "FARFIELD": FAR})


CASES = {
    "plate": plate(2),
    "aerofoil-order-2": aerofoil("order4.msh", 2, 10),
    **{f"aerofoil-{degrees}": aerofoil("order4.msh", 3, degrees) for degrees in (10, 0)},
    **{f"straight-aerofoil-{degrees}": aerofoil("113x33.su2", 2, degrees) for degrees in (10, 0)},
    **{f"joukowski-order-{order}": joukowski(order) for order in (1, 2, 3, 4)},
    **{f"rae2822-order-{order}": rae2822(order) for order in (1, 2)},
    "extruded-aerofoil": aerofoil(
        "113x33.su2", 2, 10, reference={"area": 1}, **{"flow.mesh.extrude": {"cells": 14, "length": 1}}
    ),
}
POLARS = {"polar": CASES["straight-aerofoil-10"], "tutorial-polar": Case(ROOT / "inputs/naca0012-turbulent.yaml")}

SU2_COMMON = {
    "SOLVER": "RANS",
    "KIND_TURB_MODEL": "SA",
    "FREESTREAM_TEMPERATURE": 300,
    "REYNOLDS_LENGTH": 1,
    "REF_DIMENSIONALIZATION": "FREESTREAM_PRESS_EQ_ONE",
    "NUM_METHOD_GRAD": "GREEN_GAUSS",
    "CFL_NUMBER": 20,
    "CFL_ADAPT": "YES",
    "CFL_ADAPT_PARAM": "(0.5, 1.2, 10, 1000)",
    "LINEAR_SOLVER": "FGMRES",
    "LINEAR_SOLVER_PREC": "ILU",
    "LINEAR_SOLVER_ERROR": 0.05,
    "LINEAR_SOLVER_ITER": 15,
    "CONV_NUM_METHOD_TURB": "SCALAR_UPWIND",
    "MUSCL_TURB": "NO",
    "CONV_RESIDUAL_MINVAL": -12,
    "MARKER_FAR": "(farfield)",
}
# With no limiter, Roe's flux diverges on the aerofoil.
SU2_UPWIND = {"MUSCL_FLOW": "YES", "SLOPE_LIMITER_FLOW": "VAN_ALBADA_EDGE", "NUM_METHOD_GRAD": "WEIGHTED_LEAST_SQUARES"}
SU2_FLUXES: dict[str, dict[str, str]] = {
    "Roe": {"CONV_NUM_METHOD_FLOW": "ROE", **SU2_UPWIND},
    "low-Mach Roe": {"CONV_NUM_METHOD_FLOW": "LMROE", **SU2_UPWIND},
    "JST": {"CONV_NUM_METHOD_FLOW": "JST", "MUSCL_FLOW": "NO", "JST_SENSOR_COEFF": "(0.5, 0.02)"},
}
# The free stream's pressure is 114,455 Pa at the plate's Reynolds number.
SU2_CASES: dict[str, dict[str, Any]] = {
    "plate": {
        "MACH_NUMBER": 0.2,
        "REYNOLDS_NUMBER": 5e6,
        "REF_AREA": 2,
        "MARKER_HEATFLUX": "(wall, 0)",
        "MARKER_MONITORING": "(wall)",
        "MARKER_SYM": "(symmetry)",
        "MARKER_INLET": f"(inlet, 302.4, {1.02828 * 114455}, 1, 0, 0)",
        "MARKER_OUTLET": "(outlet, 114455)",
    },
    "aerofoil": {
        "MACH_NUMBER": 0.15,
        "REYNOLDS_NUMBER": 6e6,
        "AOA": 10,
        "REF_AREA": 1,
        "MARKER_HEATFLUX": "(airfoil, 0)",
        "MARKER_MONITORING": "(airfoil)",
    },
}
SU2_MESHES = {
    "plate": ("plate-35x25", "plate-69x49", "plate-137x97"),
    "aerofoil": ("naca0012-113x33", "naca0012-225x65"),
}


def race_su2(program: Path, name: str, iterations: int) -> None:
    """SU2 is credited with stopping at the first iteration after which its drag stays near the goal."""
    goal, share = GOALS[name]
    for mesh in SU2_MESHES[name]:
        for flux, scheme in SU2_FLUXES.items():
            with tempfile.TemporaryDirectory() as folder:
                (Path(folder) / "mesh.su2").write_bytes(lzma.decompress((FOLDER / f"{mesh}.su2.xz").read_bytes()))
                settings = {**SU2_COMMON, **scheme, **SU2_CASES[name], "ITER": iterations}
                seconds, rows = run_su2(program, settings, Path(folder))
            drags = [float(row["CD"]) for row in rows]
            misses = max(k + 1 for k, drag in enumerate(drags) if not abs(drag / goal - 1) <= share)
            verdict = f"there in {seconds * misses / len(drags):.1f} s" if misses < len(drags) else "not there"
            print(f"SU2, {mesh}, {flux}: {verdict}; cd {drags[-1]:.6f} after {seconds:.1f} s", flush=True)


def time_polar(build: Path, polar: Case, folder: Path) -> tuple[float, str]:
    angles = "flow.free-stream.degrees=0,2,4,6,8,10,12,14"
    command = [build / "bin/yoke", "run", write_deck(polar, folder), "--sweep", angles, "--output", folder / "polar"]
    start = time.perf_counter()
    table = subprocess.run([*map(str, command), "--overwrite"], check=True, stdout=subprocess.PIPE, text=True).stdout
    seconds = time.perf_counter() - start
    rows = [dict(zip(table.split("\n")[0].split(), line.split(), strict=True)) for line in table.splitlines()[1:]]
    return seconds, f"{', '.join(row['iterations'] for row in rows)} Newton iterations"


def main() -> None:
    parser = make_parser(__doc__)
    names = [*CASES, *POLARS]
    parser.add_argument("cases", nargs="*", metavar="CASE", help=f"of {', '.join(names)}. All, if none is named")
    parser.add_argument("--su2", type=Path, metavar="SU2_CFD", help="races that program, and runs only named cases")
    parser.add_argument("--su2-iterations", type=int, default=1500)
    arguments = parser.parse_args()
    print(card_name())
    for name in arguments.cases or ([] if arguments.su2 else names):
        timer, chosen = (time_polar, POLARS[name]) if name in POLARS else (time_yoke, CASES[name])
        report_runs(name, arguments.repeats, timer, arguments.build, chosen)
    for name in GOALS if arguments.su2 else ():
        race_su2(arguments.su2, name, arguments.su2_iterations)


if __name__ == "__main__":
    main()
