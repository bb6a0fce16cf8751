"""Compares gimmik-max-nnz: auto with fixed cutoffs, by shape, order and anti-aliasing, from an empty cache."""

import itertools
import os
import tempfile
from argparse import Namespace
from pathlib import Path

from harness import Summary, card_name, make_parser, run_yoke, taylor_green

CUTOFFS = [0, 512, 8192]
BLOCKS: dict[str, list[object]] = {"block-1d": [32, 512], "block-2d": [[8, 1], [32, 1], [128, 1], [32, 8], [512, 1]]}
# The points in one cell of the box, at order p.
SHAPES = {
    "triangles": lambda p: (p + 1) * (p + 2),
    "quads": lambda p: (p + 1) ** 2,
    "tetrahedra": lambda p: (p + 1) * (p + 2) * (p + 3),
    "prisms": lambda p: (p + 1) ** 2 * (p + 2),
    "pyramids": lambda p: (p + 1) * (p + 2) * (2 * p + 3),
    "hexes": lambda p: (p + 1) ** 3,
}


def rate(summary: Summary) -> float:
    return float(summary["timing"]["point-rhs-per-second"]) / 1e9


def make_case(arguments: Namespace, shape: str, order: int, anti_aliased: bool) -> tuple[Path, dict[str, object]]:
    dim = 2 if shape in ("triangles", "quads") else 3
    deck, settings = taylor_green(1, arguments.steps)
    cells = round((arguments.points / SHAPES[shape](order)) ** (1 / dim))
    box = {"cells": [cells] * dim, "upper": ["2*pi"] * dim, "periodic": list("xyz"[:dim]), "elements": shape}
    settings |= {
        "flow.mesh.box": box,
        "flow.order": order,
        "flow.anti-alias": ["flux", "surface-flux"] if anti_aliased else [],
        "flow.time": {"dt": 2.0**-17, "end": arguments.steps * 2.0**-17},
        "flow.probes": {"at": {"a": [1, 2, 3][:dim]}},
    }
    return deck, settings


def compare_blocks(arguments: Namespace) -> None:
    """On triangles between walls, by a kernel for each operator, since only then do both keys count."""
    deck, settings = make_case(arguments, "triangles", 3, False)
    walls = {f"y-{end}": {"type": "slip-wall"} for end in ("lower", "upper")}
    settings |= {"flow.mesh.box.periodic": ["x"], "flow.boundaries": walls, "backend.gimmik-max-nnz": 8192}
    auto = run_yoke(arguments.build, deck, settings)
    print(f"auto {rate(auto):.3f}")
    for key, blocks in BLOCKS.items():
        for block in blocks:
            run = run_yoke(arguments.build, deck, {**settings, f"backend.{key}": block})
            differ = run["results"]["a.u"] / auto["results"]["a.u"] - 1
            print(f"{key} {block} {rate(run):.3f}, results differ {differ:.0e}")


def main() -> None:
    parser = make_parser(__doc__)
    parser.add_argument("--shapes", nargs="+", default=list(SHAPES), choices=SHAPES)
    parser.add_argument("--orders", nargs="+", type=int, default=[2, 3, 4, 5])
    parser.add_argument("--no-anti-aliasing", action="store_true", help="leave out the anti-aliased rows")
    parser.add_argument("--points", type=float, default=1e6)
    parser.add_argument("--steps", type=int, default=20)
    parser.add_argument("--blocks", action="store_true", help="compare fixed block sizes instead")
    arguments = parser.parse_args()
    os.environ["CUDA_CACHE_DISABLE"] = "1"  # NVRTC keeps a cache of its own.
    print(f"{card_name()}. Rates are 10^9 points x right-hand sides a second.")
    if arguments.blocks:
        compare_blocks(arguments)
        return
    print("shape       order  anti-aliased   auto       0     512    8192  of best  cold s  warm s  results differ")
    schemes = [False] if arguments.no_anti_aliasing else [False, True]
    for shape, order, anti_aliased in itertools.product(arguments.shapes, arguments.orders, schemes):
        deck, settings = make_case(arguments, shape, order, anti_aliased)
        with tempfile.TemporaryDirectory() as os.environ["YOKE_CACHE_DIR"]:
            cold, warm, *fixed = (
                run_yoke(arguments.build, deck, {**settings, "backend.gimmik-max-nnz": cutoff})
                for cutoff in ["auto", "auto", *CUTOFFS]
            )
        differ = max(abs(run["results"]["a.u"] / warm["results"]["a.u"] - 1) for run in fixed)
        rates = " ".join(f"{rate(run):7.3f}" for run in [warm, *fixed])
        seconds = " ".join(f"{run['timing']['tuning-seconds']:7.3f}" for run in (cold, warm))
        of_best = rate(warm) / max(map(rate, fixed))
        print(f"{shape:11} {order:5}  {anti_aliased!s:11} {rates} {of_best:8.2f} {seconds}  {differ:.0e}", flush=True)


if __name__ == "__main__":
    main()
