"""Runs Yoke and PyFR side by side on the same distorted boxes of each shape, on the GPU or else on the processor."""

import json
import math
import re
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from box_meshes import gmsh_box
from harness import card_name, make_parser, run_yoke, taylor_green

ROWS = [
    "hexes:32:3",
    "tetrahedra:24:3",
    *(f"{shape}:24:3:curved" for shape in ("tetrahedra", "prisms", "mixed")),
    *(
        f"{shape}:16:{order}{anti_aliased}"
        for shape in ("hexes", "tetrahedra", "prisms", "pyramids")
        for order in range(2, 6)
        for anti_aliased in ("", ":anti-aliased")
    ),
]


def pyfr_rate(mesh: Path, order: str, precision: str, steps: int, backend: str, anti_aliased: bool) -> float:
    """NaN where PyFR fails, as it does for want of a quadrature rule. It prints why."""
    command = [sys.executable, Path(__file__).with_name("pyfr_rate.py"), mesh, order, precision, steps, backend]
    command += ["--anti-aliased"] * anti_aliased
    outcome = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=False)
    if outcome.returncode == 0:
        return float(json.loads(outcome.stdout)["rate"])
    print("PyFR:", *re.findall(r"^\w+Error: .*", outcome.stderr, re.MULTILINE)[:1], file=sys.stderr)
    return math.nan


def main() -> None:
    parser = make_parser(__doc__)
    parser.add_argument("rows", nargs="*", default=ROWS, help="SHAPE:CELLS:ORDER[:curved][:anti-aliased][:single]")
    parser.add_argument("--seconds", type=float, default=2, help="about how long each of Yoke's runs steps")
    arguments = parser.parse_args()
    card = card_name()
    backend = "openmp" if card.startswith("no GPU") else "cuda"
    print(f"{card}. Rates are 10^6 points x right-hand sides a second.\n{'':36}    Yoke    PyFR  ratio")
    for row in arguments.rows:
        shape, cells, order, *flags = row.split(":")
        precision = "single" if "single" in flags else "double"
        with tempfile.TemporaryDirectory() as folder:
            mesh = Path(folder) / "mesh.msh"
            # PyFR takes no distorted pyramids, and so none of the mixed box.
            wave = 0 if shape == "pyramids" else 0.15
            mesh.write_text(gmsh_box(int(cells), wave, shape, 2 if "curved" in flags else 1))
            case: dict[str, object] = {
                "flow.mesh": {"file": str(mesh)},
                "flow.order": int(order),
                "flow.anti-alias": ["flux"] if "anti-aliased" in flags else [],
                "backend.precision": precision,
            }
            deck, settings = taylor_green(int(cells), 2)
            trial = run_yoke(arguments.build, deck, settings | case)
            steps = math.ceil(2 * arguments.seconds / trial["timing"]["solve-seconds"])
            deck, settings = taylor_green(int(cells), steps)
            # By turns, since a shared host's speed drifts.
            pairs = [
                (
                    run_yoke(arguments.build, deck, settings | case)["timing"]["point-rhs-per-second"],
                    pyfr_rate(mesh, order, precision, math.ceil(steps / 3), backend, "anti-aliased" in flags),
                )
                for _ in range(arguments.repeats)
            ]
        rate, peer = (statistics.median(rates) / 1e6 for rates in zip(*pairs, strict=True))
        ratios = sorted(own / other for own, other in pairs)
        spread = f"{statistics.median(ratios):7.2f}  ({ratios[0]:.2f} to {ratios[-1]:.2f})"
        print(f"{row:36}{rate:8.1f}{peer:8.1f}{spread}", flush=True)


if __name__ == "__main__":
    main()
