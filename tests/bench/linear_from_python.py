"""Times `fit` from arrays in host memory to within 1e-4 of the optimum, beside scikit-learn, skglm and PyTorch.

Each contender has a process of its own. Yoke's first call includes starting the GPU, and not the import.
"""

import json
import os
import signal
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from harness import card_name, make_parser
from linear_contenders import CONTENDERS, ON_THE_GPU
from linear_problems import KINDS


def time_contenders(build: Path, folder: str, kind: str, limit: float) -> dict[str, float]:
    """The seconds of a later call, for those that reached the accuracy within the limit."""
    seconds: dict[str, float] = {}
    for name in (name for name, (_, kinds) in CONTENDERS.items() if kind in kinds):
        # Only the fastest of the peers on the processor counts.
        to_beat = min([limit, *(taken for other, taken in seconds.items() if not {name, other} & ON_THE_GPU)])
        command = [sys.executable, str(Path(__file__).with_name("linear_contenders.py")), folder, kind, name]
        environment = {**os.environ, "PYTHONPATH": str(build / "python")}
        outcome = subprocess.run([*command, str(to_beat)], env=environment, stdout=subprocess.PIPE, check=False)
        # A peer that crashes must not pass for a slow one.
        if outcome.returncode != -signal.SIGALRM:
            outcome.check_returncode()
        if not outcome.stdout:
            print(f"  {name}: no result in {to_beat:.1f} s", flush=True)
            continue
        found = json.loads(outcome.stdout)
        print(f"  {name}: {found['later']:.3f} s at tol={found['tol']:g}", flush=True)
        if name == "yoke":
            print(f"    its first call: {found['first']:.3f} s", flush=True)
        seconds[name] = found["later"]
    return seconds


def main() -> None:
    parser = make_parser(__doc__)
    parser.add_argument("--scale", type=float, default=1, help="of the rows, for a trial")
    parser.add_argument("--sets", nargs="+", default=["text", "dense", "correlated"])
    parser.add_argument("--kinds", nargs="+", default=KINDS, choices=KINDS)
    parser.add_argument("--limit", type=float, default=600, help="seconds for one fit")
    arguments = parser.parse_args()
    print(card_name())
    ratios = defaultdict(list)
    for name in arguments.sets:
        with tempfile.TemporaryDirectory() as folder:
            request = f"save {name} {arguments.scale} {folder}\n"
            subprocess.run([arguments.build / "bin/bench_linear"], input=request, text=True, check=True)
            for kind in arguments.kinds:
                print(f"{name}, {kind}:")
                seconds = time_contenders(arguments.build, folder, kind, arguments.limit)
                own = seconds.pop("yoke")
                if "pytorch" in seconds:
                    ratios[kind, "PyTorch"].append(seconds.pop("pytorch") / own)
                if seconds:
                    ratios[kind, "the faster of scikit-learn and skglm"].append(min(seconds.values()) / own)
    for (kind, peer), values in ratios.items():
        print(f"{kind}: {statistics.geometric_mean(values):.1f} times {peer}, over {len(values)} sets")


if __name__ == "__main__":
    main()
