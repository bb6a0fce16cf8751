"""Draws docs/divergence.png: build/bin/bench_divergence | python3 tests/bench/plot_divergence.py docs/divergence.png"""

import csv
import math
import sys
from itertools import groupby

from matplotlib.figure import Figure

rows = list(csv.DictReader(sys.stdin))
guarded = [row for row in rows if row["run"] == "guarded"]
optimum = float(guarded[-1]["dual"]) / (1 - float(guarded[-1]["gap"]))
TOP = 1e12


def errors(part: list[dict[str, str]]) -> list[float]:
    """Those that are off the chart, or not finite, lie just above it."""
    values = [1 - float(row["dual"]) / optimum for row in part]
    return [1, *(min(value, 100 * TOP) if math.isfinite(value) else 100 * TOP for value in values)]


figure = Figure(figsize=(9, 3.6), layout="constrained")
left, right = figure.subplots(1, 2, width_ratios=[3, 2])
for concurrency, part in groupby((row for row in rows if row["run"] == "plain"), lambda row: row["concurrency"]):
    left.semilogy(errors(list(part)), linestyle="--", label=f"plain, {int(concurrency):,} in flight")
left.semilogy(errors(guarded), color="black", label=f"Yoke, from {int(guarded[0]['concurrency']):,}")
left.set(xlabel="epoch", ylabel="(optimum - dual) / optimum", ylim=(1e-6, TOP), xlim=(0, 25))
left.legend(loc="upper right")
right.semilogy([int(row["epoch"]) for row in guarded], [int(row["concurrency"]) for row in guarded], "k.-")
right.set(xlabel="epoch", ylabel="Yoke's rows in flight", xlim=(0, 25))
figure.savefig(sys.argv[1], dpi=100)
