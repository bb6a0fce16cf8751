"""Times the steady solve of the NACA 0012 beside explicit steps, or that of a cubic cavity with its memory."""

import csv
import math
import statistics
import tempfile
from pathlib import Path

from harness import ROOT, card_name, make_parser, run_yoke

TOLERANCE = 1e-10


def explicit_seconds(build: Path, end: float) -> float:
    """To the tolerance, at the rate at which the residual falls in the second half of a run to that time."""
    settings: dict[str, object] = {"flow.time": {"end": end}, "flow.residuals": {"every": end / 50}, "expect": None}
    with tempfile.TemporaryDirectory() as folder:
        summary = run_yoke(build, ROOT / "inputs/naca0012.yaml", settings, output=Path(folder))
        rows = list(csv.DictReader((Path(folder) / "residuals.csv").read_text().splitlines()))
    times = [float(row["t"]) for row in rows]
    logs = [math.log(float(row["energy"]) / float(rows[0]["energy"])) for row in rows]
    slope, intercept = statistics.linear_regression(times[len(rows) // 2 :], logs[len(rows) // 2 :])
    seconds = float(summary["timing"]["solve-seconds"])
    print(f"explicit steps: {seconds:.1f} s to t = {end}, where the residual has fallen by {math.exp(logs[-1]):.1e}")
    return (math.log(TOLERANCE) - intercept) / slope * seconds / end if slope < 0 else math.inf


def main() -> None:
    parser = make_parser(__doc__)
    parser.add_argument("--end", type=float, default=10, help="of the explicit run, in chords that the flow travels")
    parser.add_argument("--cube", type=int, metavar="CELLS", help="a cavity of CELLS^3 hexes of order 2, at Re 100")
    arguments = parser.parse_args()
    print(card_name())
    if arguments.cube:
        deck = ROOT / "tests/cases/cubic-cavity.yaml"
        summary = run_yoke(arguments.build, deck, {"flow.mesh.box.cells": [arguments.cube] * 3})
    else:
        summary = run_yoke(arguments.build, ROOT / "inputs/naca0012.yaml", {"flow.time.steady.tolerance": TOLERANCE})
    seconds = summary["timing"]["solve-seconds"]
    print(f"Newton-Krylov: {seconds:.1f} s, {summary['results']}, memory {summary['memory']}")
    if not arguments.cube:
        explicit = explicit_seconds(arguments.build, arguments.end)
        print(f"extrapolated to {TOLERANCE}: {explicit:.0f} s, which is {explicit / seconds:.1f} times as long")


if __name__ == "__main__":
    main()
