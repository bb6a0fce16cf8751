"""Times `linear` and LIBLINEAR to within 1e-4 of the optimum: squared hinge, C = 1.

pip install --target DIR gives each peer a folder: liblinear-official for --serial, liblinear-multicore for --multicore.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from harness import Summary, card_name, make_parser
from liblinear_time import SOLVERS, TOLERANCE, Rows


def time_yoke(build: Path, name: str, scale: float, folder: Path) -> Summary:
    output = subprocess.check_output([build / "bin/bench_linear"], input=f"time {name} {scale} {folder}\n", text=True)
    summary: Summary = json.loads(output)
    return summary


def time_peer(package: Path, folder: Path, yoke: Summary, *more: str) -> Summary:
    """By solver, for those that were not stopped for being slower than the primal one."""
    command = [sys.executable, str(Path(__file__).with_name("liblinear_time.py")), str(folder), *more]
    command += [f"--features={yoke['features']}", f"--optimum={yoke['optimum']}"]
    found: Summary = json.loads(subprocess.check_output(command, env={**os.environ, "PYTHONPATH": str(package)}))
    return found


def fastest(found: Summary) -> tuple[str, float, float]:
    name = min(found, key=lambda solver: found[solver]["seconds"])
    return name, found[name]["seconds"], found[name]["epsilon"]


def time_file_to_model(command: list[str], folder: Path, yoke: Summary) -> tuple[float, float]:
    """Seconds, and how far the model is above the optimum."""
    start = time.perf_counter()
    subprocess.run([*command, "-q", folder / "text", folder / "model"], check=True)
    seconds = time.perf_counter() - start
    weights = np.loadtxt(folder / "model", skiprows=6)
    return seconds, Rows(folder, yoke["features"]).objective(weights) / yoke["optimum"] - 1


def compare_programs(arguments: argparse.Namespace, folder: Path, yoke: Summary, serial: Summary) -> None:
    command = [str(arguments.build / "bin/yoke"), "train", "-e", str(TOLERANCE)]
    own = sorted(time_file_to_model(command, folder, yoke) for _ in range(arguments.repeats))[arguments.repeats // 2]
    print(f"  file to model file: yoke train {own[0]:.2f} s, {own[1]:.1e} above the optimum")
    for solver, number in SOLVERS.items():
        options = ["-s", str(number), "-e", str(serial[solver]["epsilon"] if solver in serial else 0.1)]
        seconds, error = time_file_to_model([arguments.program, *options], folder, yoke)
        print(f"    liblinear-train {' '.join(options)}: {seconds:.2f} s, {error:.1e} above: {seconds / own[0]:.1f}x")


def main() -> None:
    parser = make_parser(__doc__)
    parser.add_argument("--serial", type=Path, required=True)
    parser.add_argument("--multicore", type=Path, required=True)
    parser.add_argument("--program", default="liblinear-train")
    parser.add_argument("--threads", type=int, default=os.cpu_count())
    parser.add_argument("--scale", type=float, default=1, help="of the rows, for a trial")
    parser.add_argument(
        "--sets", nargs="+", default=["text", "dense", "correlated"], help="or files with labels of 1, -1"
    )
    arguments = parser.parse_args()
    print(card_name())
    ratios: dict[str, list[float]] = {"one thread": [], f"{arguments.threads} threads": []}
    for name in arguments.sets:
        with tempfile.TemporaryDirectory() as temporary:
            folder = Path(temporary)
            yoke = time_yoke(arguments.build, name, arguments.scale, folder)
            print(f"{name}: Yoke {yoke['seconds']:.4f} s (first run {yoke['first']:.3f}), {yoke['epochs']} epochs,")
            print(f"  {yoke['copies']:.2f} copies; hinge {yoke['hinge']:.4f} s, logistic {yoke['logistic']:.4f} s")
            multicore = time_peer(arguments.multicore, folder, yoke, f"--threads={arguments.threads}")
            # Both packages have the same primal method, so its -e need not be searched for twice.
            serial = time_peer(arguments.serial, folder, yoke, f"--loosest={multicore['primal']['epsilon']}")
            for peer, found in zip(ratios, (serial, multicore), strict=True):
                solver, seconds, epsilon = fastest(found)
                ratios[peer].append(seconds / yoke["seconds"])
                print(f"  LIBLINEAR, {peer}: {seconds:.3f} s ({solver}, -e {epsilon}): {ratios[peer][-1]:.1f}x")
            if name == "text":
                compare_programs(arguments, folder, yoke, serial)
    for peer, values in ratios.items():
        print(f"Geometric mean against {peer}: {statistics.geometric_mean(values):.1f}x")


if __name__ == "__main__":
    main()
