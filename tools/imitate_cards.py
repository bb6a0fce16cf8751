"""Runs flow on every shape, order and precision under the limits of smaller GPUs, and compares with this GPU's own."""

import argparse
import csv
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

# Shared memory in KB, and threads, of a multiprocessor.
CARDS = {"A100": (164, 2048), "RTX": (100, 1536), "T4": (64, 1024)}
SHAPES = {"quads": 2, "triangles": 2, "hexes": 3, "tetrahedra": 3, "prisms": 3, "pyramids": 3}
ROUND_OFF = {"double": 1e-11, "single": 1e-4}
# The filter is launched, and has too wide a tolerance to act on a difference in the last bit.
DECK = """
solver: flow
flow:
  mesh:
    box: {{cells: {cells}, periodic: {periodic}, elements: {shape}, map: {{x: x + 0.03*sin(2*pi*y)*sin(2*pi*x)}}}}
  equations: euler
  gas: {{viscosity: 0.002}}
  shock-capturing: entropy-filter
  entropy-filter: {{tolerance: 9}}
  initial: {{rho: 1 + 0.1*sin(2*pi*(x + z)), u: 0.3 + 0.1*cos(2*pi*y), v: 0.1*sin(2*pi*x), p: 1}}
  boundaries: {{y-lower: {{type: slip-wall}}, y-upper: {{type: far-field, rho: 1, u: 0.4, p: 1}}}}
  time: {{dt: 1e-4, end: 2e-3}}
  integrals: {{of: {{energy: p + rho*(u^2 + v^2), shear: grad_u_y^2}}}}
  probes: {{at: {{a: {probe}}}}}
  forces: {{y-lower: {{}}}}
"""
SWEEPS = ["flow.order=1,2,3,4,5,6", "backend.precision=double,single", "flow.equations=euler,navier-stokes"]
Rows = list[dict[str, str]]


def run(build: Path, preload: Path, scratch: Path, card: str, shape: str) -> Rows:
    dim = SHAPES[shape]
    deck = scratch / f"{card}-{shape}.yaml"
    periodic = "[x, z]" if dim == 3 else "[x]"
    deck.write_text(DECK.format(cells=[3] * dim, periodic=periodic, shape=shape, probe=[0.3, 0.4, 0.6][:dim]))
    # Each card tunes for itself, so that every candidate meets its limits.
    environment = os.environ | {"YOKE_CACHE_DIR": str(scratch / card), "OMP_NUM_THREADS": "1"}
    if card in CARDS:
        kilobytes, threads = CARDS[card]
        environment |= {"LD_PRELOAD": str(preload), "CARD_KB": str(kilobytes), "CARD_THREADS": str(threads)}
    output = deck.with_suffix(".out")
    command = [build / "bin/yoke", "run", deck, "--output", output, *(f"--sweep={sweep}" for sweep in SWEEPS)]
    outcome = subprocess.run(list(map(str, command)), env=environment, capture_output=True, text=True, check=False)
    if outcome.returncode != 0:
        sys.exit(f"{shape} failed on the {card}:\n{outcome.stderr}")
    with (output / "sweep.csv").open() as table:
        return list(csv.DictReader(table))


def largest_difference(found: Rows, expected: Rows, precision: str) -> float:
    return max(
        abs(float(row[name]) - float(own[name])) / max(1, abs(float(own[name])))
        for row, own in zip(found, expected, strict=True)
        if row["backend.precision"] == precision
        for name in ("energy", "shear", "a.rho", "a.u", "a.v", "a.p", "y-lower.fy")
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a CUDA build of Yoke, with its tests")
    parser.add_argument("--preload", type=Path, help="the library that imitates a card")
    arguments = parser.parse_args()
    preload = (arguments.preload or arguments.build / "lib/libcard_limits.so").resolve(strict=True)
    jobs = [(card, shape) for shape in reversed(SHAPES) for card in ["own", *CARDS]]
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(os.cpu_count()) as pool:
        tables = pool.map(lambda job: run(arguments.build, preload, Path(scratch), *job), jobs)
        rows = dict(zip(jobs, tables, strict=True))
    agree = True
    for card in CARDS:
        for precision, limit in ROUND_OFF.items():
            worst = max(largest_difference(rows[card, shape], rows["own", shape], precision) for shape in SHAPES)
            print(f"{card}, {precision}: every shape and order runs, and differs by at most {worst:.1e}")
            agree = agree and worst <= limit
    sys.exit(0 if agree else "That is more than round-off.")


if __name__ == "__main__":
    main()
