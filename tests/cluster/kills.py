"""Kills runs of flow, steady flow, linear and tomo at seeded moments, and checks that each restart ends right."""

import argparse
import json
import math
import os
import random
import subprocess
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import h5py

ROOT = Path(__file__).resolve().parents[2]
#: They say how a solve went, and not what it found.
NOT_COMPARED = {"iterations", "residual"}


@dataclass
class Case:
    deck: str
    settings: list[str]
    same_bytes: list[str]
    tolerance: float = 0


CASES = {
    "flow": Case(
        "vortex",
        [
            "flow.mesh.box.cells=[8, 8]",
            "flow.time.end=4",
            "flow.picture=null",
            "flow.fields={every: 1}",
            "checkpoint={every: 0.25}",
        ],
        ["integrals.csv", "probes.csv"],
    ),
    "steady flow": Case(
        "cavity",
        ["flow.mesh.box.cells=[3, 3]", "flow.order=2", "flow.gas.viscosity=0.1", "checkpoint={every: 1}"],
        [],
        1e-6,
    ),
    "linear": Case(
        "breast-cancer",
        ["linear.repeatable=true", "linear.C=[0.1, 1]", "linear.folds=3", "checkpoint={every: 8}"],
        ["model", "cross-validation.csv"],
    ),
    "tomo": Case("phantom", ["tomo.batch-rows=1", "checkpoint={every: 1}"], ["slices.h5"]),
}


def command(yoke: Path, case: Case, output: Path) -> list[str | Path]:
    settings = [word for setting in case.settings for word in ("--set", setting)]
    return [yoke, "run", ROOT / f"inputs/{case.deck}.yaml", "--output", output, "--restart", *settings]


def summary_of(folder: Path) -> dict[str, dict[str, float]]:
    summary: dict[str, dict[str, float]] = json.loads((folder / "summary.json").read_text())
    return summary


def contents_of(path: Path) -> list[bytes]:
    """An HDF5 file also holds the time at which it was made, so only its data sets count."""
    if path.suffix != ".h5":
        return [path.read_bytes()]
    with h5py.File(path) as file:
        names: list[str] = []
        file.visit(names.append)
        return [file[name][()].tobytes() for name in names if isinstance(file[name], h5py.Dataset)]


def kill_and_restart(yoke: Path, case: Case, unbroken: Path, seconds: float, seed: int) -> str:
    """Gives what the kill left behind. A run that ends before its kill is started again."""
    draws = random.Random(seed)
    while True:
        with tempfile.TemporaryDirectory() as folder:
            output = Path(folder) / "out"
            victim = subprocess.Popen(command(yoke, case, output), stdout=subprocess.DEVNULL)
            while not output.exists() and victim.poll() is None:
                time.sleep(0.001)
            time.sleep(draws.uniform(0, seconds))
            victim.kill()
            if victim.wait() == 0:
                continue
            left = (
                "a file half written"
                if any(output.glob("*.part"))
                else "a checkpoint"
                if any(output.glob("checkpoint-*"))
                else "no checkpoint"
            )
            restart = subprocess.run(command(yoke, case, output), capture_output=True, text=True)
            assert restart.returncode == 0, (case.deck, seed, restart.stderr)
            found, expected = summary_of(output)["results"], summary_of(unbroken)["results"]
            for name in expected.keys() - NOT_COMPARED:
                assert math.isclose(found[name], expected[name], rel_tol=case.tolerance, abs_tol=case.tolerance), (
                    seed,
                    name,
                )
            for name in case.same_bytes:
                assert contents_of(output / name) == contents_of(unbroken / name), (seed, name)
            return left


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build")
    parser.add_argument("--kills", type=int, default=250, help="for each case")
    parser.add_argument("--cases", nargs="+", default=list(CASES), choices=CASES)
    arguments = parser.parse_args()
    yoke = arguments.build / "bin/yoke"
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(os.cpu_count()) as pool:
        os.environ.update(OMP_NUM_THREADS="1", YOKE_CACHE_DIR=folder)
        for name in arguments.cases:
            case = CASES[name]
            unbroken = Path(folder) / case.deck
            subprocess.run(command(yoke, case, unbroken), stdout=subprocess.DEVNULL, check=True)
            seconds = summary_of(unbroken)["timing"]["solve-seconds"]
            seeds = range(arguments.kills)
            trials = [pool.submit(kill_and_restart, yoke, case, unbroken, seconds, seed) for seed in seeds]
            counts = Counter(trial.result() for trial in trials)
            print(f"{name}: all {len(trials)} restarts are right. The kills left", dict(counts), flush=True)


if __name__ == "__main__":
    main()
