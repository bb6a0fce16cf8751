"""The time and memory of a whole tomo command, beside a plain read and write of its bytes, and each step's cost."""

import importlib
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from harness import ROOT, Summary, card_name, make_parser
from tomo_scans import Keys

STEPS: Keys = {
    "outliers": {},
    "beam-decay": {},
    "bin": 2,
    "paganin": {"energy-kev": 20, "distance-mm": 50, "pixel-size-um": 1, "delta-beta": 100},
    "rings": {},
    "padding": 0.25,
    "format": "tiff",
}


@dataclass
class Run:
    seconds: float
    peak_bytes: int
    summary: Summary


def run_once(build: Path, folder: Path, keys: Keys) -> Run:
    deck, output = folder / "deck.yaml", folder / "out"
    deck.write_text(json.dumps({"solver": "tomo", "backend": {"precision": "single"}, "tomo": keys}))
    shutil.rmtree(output, ignore_errors=True)
    # A child's peak memory starts at its parent's, so GNU time stands between and measures.
    command = ["time", "-f", "%M", str(build / "bin/yoke"), "run", str(deck), "--output", str(output)]
    start = time.perf_counter()
    outcome = subprocess.run(command, check=True, capture_output=True, text=True)
    seconds = time.perf_counter() - start
    return Run(seconds, 1024 * int(outcome.stderr.split()[-1]), json.loads((output / "summary.json").read_text()))


def plain_seconds(scan: Path, slice_bytes: int, slices: int) -> float:
    """One thread reads the scan and writes as much as the slices, and waits for the disk as Yoke does."""
    block = bytearray(slice_bytes)
    copy = scan.with_name("plain")
    start = time.perf_counter()
    with scan.open("rb", buffering=0) as source, copy.open("wb", buffering=0) as target:
        while source.readinto(block):
            pass
        for _ in range(slices):
            target.write(block)
        os.fsync(target.fileno())
    seconds = time.perf_counter() - start
    copy.unlink()
    return seconds


def main() -> None:
    parser = make_parser(__doc__)
    parser.add_argument("--size", type=int, default=2048, help="the columns, and the angles")
    parser.add_argument("--rows", type=int, default=512)
    parser.add_argument("--few-rows", type=int, default=128, help="for the direct method and the steps")
    parser.add_argument("--folder", help="where the scan and the slices go")
    arguments = parser.parse_args()
    size, rows, few_rows = arguments.size, arguments.rows, arguments.few_rows
    sys.path.append(str(ROOT / "tools"))
    with tempfile.TemporaryDirectory(dir=arguments.folder) as name:
        folder = Path(name)
        importlib.import_module("make_phantom").write_scan(folder / "scan.h5", size, size, rows, size // 2)
        os.sync()

        def report(label: str, count: int, keys: Keys) -> None:
            keys = {"data": "scan.h5", "method": "fourier", "rows": {"first": 0, "last": count - 1}} | keys
            runs = [run_once(arguments.build, folder, keys) for _ in range(arguments.repeats)]
            middle = next(run for run in runs if run.seconds == statistics.median_low(run.seconds for run in runs))
            timing = middle.summary["timing"]
            print(
                f"{label:12} {count:5} {middle.seconds:8.2f} {1e3 * timing['seconds-per-slice']:9.2f} "
                f"{1e3 * timing['device-seconds-per-slice']:9.2f} {middle.peak_bytes / 2**20:8.0f}  {timing}",
                flush=True,
            )

        print(f"{card_name()}: {size}^2 from {size} angles, in single precision")
        plain = plain_seconds(folder / "scan.h5", 4 * size * size, rows)
        print(f"A plain read and write of {rows} rows takes {plain:.2f} s")
        print("              rows  command  ms/slice on device host MiB")
        report("fourier", rows, {})
        report("fourier", few_rows, {})
        report("direct", few_rows, {"method": "direct"})
        for key, value in STEPS.items():
            report(f"+ {key}", few_rows, {key: value})


if __name__ == "__main__":
    main()
