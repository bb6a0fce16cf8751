"""Times `yoke train` and `liblinear-train` from a file to a model, and their searches for C, on the processor.

Yoke is asked to prove the accuracy at which LIBLINEAR's defaults end. The searches use each program's defaults.
"""

import os
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np
from harness import make_parser
from sklearn.datasets import load_svmlight_file


def median_seconds(commands: list[list[str | Path]], threads: list[int], repeats: int) -> list[float]:
    """The commands take turns, so that a busy spell of the machine falls on all."""
    times: list[list[float]] = [[] for _ in commands]
    for _ in range(repeats):
        for command, count, seconds in zip(commands, threads, times, strict=True):
            start = time.perf_counter()
            subprocess.run(command, env={**os.environ, "OMP_NUM_THREADS": str(count)}, capture_output=True, check=True)
            seconds.append(time.perf_counter() - start)
    return [statistics.median(seconds) for seconds in times]


def objective(data: Path, model: Path, solver: str) -> float:
    rows, labels = load_svmlight_file(str(data), zero_based=False)
    header, _, table = model.read_text().partition("\nw\n")
    weights = np.array(table.split(), dtype=float)
    margins = np.where(labels == float(header.split("label")[1].split()[0]), 1, -1) * (rows @ weights)
    hinges = np.maximum(0, 1 - margins)
    losses = np.logaddexp(0, -margins) if solver in "06" else hinges if solver == "3" else hinges**2
    return float(losses.sum() + (abs(weights).sum() if solver in "56" else weights @ weights / 2))


def main() -> None:
    parser = make_parser(__doc__)
    parser.add_argument("--program", default="liblinear-train")
    parser.add_argument("--train", type=Path, nargs="*", default=[], help="plain files of two classes")
    parser.add_argument("--search", type=Path, nargs="*", default=[], help="plain files")
    arguments = parser.parse_args()
    programs: list[list[str | Path]] = [[arguments.program], *2 * [[arguments.build / "bin/yoke", "train"]]]

    def report(data: Path, what: str, commands: list[list[str | Path]], repeats: int) -> None:
        seconds = median_seconds(commands, [1, 1, 2], repeats)
        print(f"| `{data.name}` | {what} | " + " | ".join(f"{1e3 * each:.0f}" for each in seconds) + " |", flush=True)

    print("| set | options | LIBLINEAR, ms | Yoke, 1 thread | 2 threads |")
    with tempfile.TemporaryDirectory() as folder:
        model = Path(folder) / "model"
        for data in arguments.train:
            for solver in "012356":
                found = []
                for command in programs[0], [*programs[1], "-e", "1e-10"]:
                    subprocess.run([*command, "-s", solver, data, model], capture_output=True, check=True)
                    found.append(objective(data, model, solver))
                gap = f"{max(1 - found[1] / found[0], 1e-10):.1e}"
                commands = [programs[0], *([*program, "-e", gap] for program in programs[1:])]
                commands = [[*command, "-q", "-s", solver, data, model] for command in commands]
                report(data, f"`-s {solver}`, to {gap}", commands, 5 * arguments.repeats)
    for data in arguments.search:
        for solver in "20":
            commands = [[*program, "-C", "-s", solver, data] for program in programs]
            report(data, f"`-C -s {solver}`", commands, arguments.repeats)


if __name__ == "__main__":
    main()
