"""Times `yoke train` and `yoke predict` on a small file, and starts many processes at once."""

import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness import ROOT, make_parser

DATA = ROOT / "inputs/breast-cancer.libsvm"


def succeeds(command: list[str | Path]) -> bool:
    return subprocess.run(command, stdout=subprocess.DEVNULL, check=False).returncode == 0


def milliseconds(command: list[str | Path]) -> float:
    start = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return 1000 * (time.perf_counter() - start)


def main() -> None:
    parser = make_parser(__doc__)
    parser.set_defaults(repeats=21)
    parser.add_argument("--processes", type=int, default=500)
    arguments = parser.parse_args()
    yoke = arguments.build / "bin/yoke"
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        timed: dict[str, list[str | Path]] = {
            "train -s 0": [yoke, "train", "-s", "0", DATA, folder / "model"],
            "train": [yoke, "train", DATA, folder / "model"],
            "predict": [yoke, "predict", DATA, folder / "model", folder / "predictions"],
        }
        for label, command in timed.items():
            print(f"{label}: {statistics.median(milliseconds(command) for _ in range(arguments.repeats)):.0f} ms")

        def one_of_many(number: int) -> bool:
            # Every other one exchanges with itself, and so starts MPI.
            through_mpi = f"flow.halo.periodic-through-mpi={str(number % 2 == 1).lower()}"
            deck, output = ROOT / "tests/data/faults/channel.yaml", folder / str(number)
            return succeeds([yoke, "run", deck, "--output", output, "--set", "flow.time.end=0", "--set", through_mpi])

        with ThreadPoolExecutor(8) as pool:
            successes = sum(pool.map(one_of_many, range(arguments.processes)))
    print(f"{successes} of {arguments.processes} processes succeeded, 8 at a time")
    sys.exit(successes != arguments.processes)


if __name__ == "__main__":
    main()
