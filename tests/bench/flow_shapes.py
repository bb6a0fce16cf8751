"""Runs Yoke and PyFR side by side on the same distorted boxes of each shape, on the GPU or else on the processor."""

import argparse
import math
import statistics
import tempfile
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from box_meshes import gmsh_box
from harness import card_name, make_parser, run_yoke, taylor_green
from pyfr_process import Pyfr

# PyFR takes no distorted pyramids, and so of the mixed boxes only the straight one.
ROWS = [
    "hexes:32:3",
    "tetrahedra:24:3",
    *(f"{shape}:24:3:curved" for shape in ("tetrahedra", "prisms", "mixed")),
    "mixed:24:3:straight",
    *(
        f"{shape}:16:{order}{':straight' * (shape == 'pyramids')}{anti_aliased}"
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
    wave: float
    curved: bool
    anti_aliased: bool
    precision: str


def parse_row(text: str) -> Row:
    shape, cells, order, *flags = text.split(":")
    if set(flags) - {"straight", "curved", "anti-aliased", "single"}:
        raise ValueError(text)
    precision = "single" if "single" in flags else "double"
    wave = 0 if "straight" in flags else 0.15
    return Row(text, shape, int(cells), int(order), wave, "curved" in flags, "anti-aliased" in flags, precision)


def write_mesh(row: Row, mesh: Path) -> None:
    mesh.write_text(gmsh_box(row.cells, row.wave, row.shape, 2 if row.curved else 1))


def start_pyfr(row: Row, mesh: Path) -> Pyfr:
    return Pyfr(mesh, row.order, row.precision, row.anti_aliased)


def compare(row: Row, mesh: Path, pyfr: Pyfr, arguments: argparse.Namespace) -> str:
    """The row's line of the table."""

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
    pairs = [(timing(steps)["point-rhs-per-second"], pyfr.rate(math.ceil(steps / 3))) for _ in range(arguments.repeats)]
    rate, peer = (statistics.median(rates) / 1e6 for rates in zip(*pairs, strict=True))
    ratios = sorted(own / other for own, other in pairs)
    return f"{row.name:38}{rate:8.1f}{peer:8.1f}{statistics.median(ratios):7.2f}  ({ratios[0]:.2f} to {ratios[-1]:.2f})"


def main() -> None:
    parser = make_parser(__doc__)
    parser.add_argument("rows", nargs="*", type=parse_row, default=list(map(parse_row, ROWS)),
                        help="SHAPE:CELLS:ORDER[:straight|:curved][:anti-aliased][:single]")  # fmt: skip
    parser.add_argument("--seconds", type=float, default=2, help="about how long each of Yoke's runs steps")
    parser.add_argument("--jobs", type=int, default=1, help="rows for which PyFR sets up at once, before any is timed")
    arguments = parser.parse_args()
    print(f"{card_name()}. Rates are 10^6 points x right-hand sides a second.\n{'':38}    Yoke    PyFR  ratio")
    for first in range(0, len(arguments.rows), arguments.jobs):
        rows = arguments.rows[first : first + arguments.jobs]
        with tempfile.TemporaryDirectory() as folder:
            meshes = [Path(folder) / f"{k}.msh" for k in range(len(rows))]
            with ProcessPoolExecutor(len(rows)) as writers:
                list(writers.map(write_mesh, rows, meshes))
            with ThreadPoolExecutor(len(rows)) as starters:
                peers = list(starters.map(start_pyfr, rows, meshes))
            for row, mesh, pyfr in zip(rows, meshes, peers, strict=True):
                with closing(pyfr):
                    print(compare(row, mesh, pyfr, arguments), flush=True)


if __name__ == "__main__":
    main()
