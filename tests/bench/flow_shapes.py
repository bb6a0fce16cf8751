"""Runs Yoke and PyFR side by side on the same distorted boxes of each shape, on the GPU or else on the processor."""

import argparse
import json
import math
import re
import statistics
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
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


@dataclass(frozen=True)
class Row:
    name: str
    shape: str
    cells: int
    order: int
    curved: bool
    anti_aliased: bool
    precision: str


def parse_row(text: str) -> Row:
    shape, cells, order, *flags = text.split(":")
    if set(flags) - {"curved", "anti-aliased", "single"}:
        raise ValueError(text)
    precision = "single" if "single" in flags else "double"
    return Row(text, shape, int(cells), int(order), "curved" in flags, "anti-aliased" in flags, precision)


def pyfr_rate(row: Row, mesh: Path, steps: int, backend: str) -> float:
    """NaN where PyFR fails, as it does for want of a quadrature rule. It prints why."""
    command = [sys.executable, Path(__file__).with_name("pyfr_rate.py"), mesh, row.order, row.precision, steps, backend]
    command += ["--anti-aliased"] * row.anti_aliased
    outcome = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=False)
    if outcome.returncode == 0:
        return float(json.loads(outcome.stdout)["rate"])
    print(f"PyFR, {row.name}:", *re.findall(r"^\w+Error: .*", outcome.stderr, re.MULTILINE)[:1], file=sys.stderr)
    return math.nan


def prepare(row: Row, mesh: Path, backend: str) -> bool:
    """Writes the mesh, and has PyFR import it and compile its kernels. Says whether PyFR can run the row.

    PyFR keeps no timings, so rows that are prepared together do not sway its choice of kernels in the timed run.
    """
    # PyFR takes no distorted pyramids, and so none of the mixed box.
    wave = 0 if row.shape == "pyramids" else 0.15
    mesh.write_text(gmsh_box(row.cells, wave, row.shape, 2 if row.curved else 1))
    return not math.isnan(pyfr_rate(row, mesh, 1, backend))


def compare(row: Row, mesh: Path, backend: str | None, arguments: argparse.Namespace) -> str:
    """The row's line of the table. With no backend, Yoke runs alone."""

    def timing(steps: int) -> dict[str, float]:
        deck, settings = taylor_green(row.cells, steps)
        settings |= {
            "flow.mesh": {"file": str(mesh)},
            "flow.order": row.order,
            "flow.anti-alias": ["flux"] * row.anti_aliased,
            "backend.precision": row.precision,
        }
        return dict(run_yoke(arguments.build, deck, settings)["timing"])

    steps = math.ceil(2 * arguments.seconds / timing(2)["solve-seconds"])
    # By turns, since a shared host's speed drifts.
    pairs = [
        (
            timing(steps)["point-rhs-per-second"],
            pyfr_rate(row, mesh, math.ceil(steps / 3), backend) if backend else math.nan,
        )
        for _ in range(arguments.repeats)
    ]
    rate, peer = (statistics.median(rates) / 1e6 for rates in zip(*pairs, strict=True))
    ratios = sorted(own / other for own, other in pairs)
    return f"{row.name:36}{rate:8.1f}{peer:8.1f}{statistics.median(ratios):7.2f}  ({ratios[0]:.2f} to {ratios[-1]:.2f})"


def main() -> None:
    parser = make_parser(__doc__)
    parser.add_argument("rows", nargs="*", type=parse_row, default=list(map(parse_row, ROWS)),
                        help="SHAPE:CELLS:ORDER[:curved][:anti-aliased][:single]")  # fmt: skip
    parser.add_argument("--seconds", type=float, default=2, help="about how long each of Yoke's runs steps")
    parser.add_argument("--jobs", type=int, default=1, help="rows to prepare at once, before any is timed")
    arguments = parser.parse_args()
    card = card_name()
    backend = "openmp" if card.startswith("no GPU") else "cuda"
    with tempfile.TemporaryDirectory() as folder:
        meshes = [Path(folder) / f"{k}.msh" for k in range(len(arguments.rows))]
        with ProcessPoolExecutor(arguments.jobs) as pool:
            has_peer = list(pool.map(partial(prepare, backend=backend), arguments.rows, meshes))
        print(f"{card}. Rates are 10^6 points x right-hand sides a second.\n{'':36}    Yoke    PyFR  ratio")
        for row, mesh, with_peer in zip(arguments.rows, meshes, has_peer, strict=True):
            print(compare(row, mesh, backend if with_peer else None, arguments), flush=True)


if __name__ == "__main__":
    main()
