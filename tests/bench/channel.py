"""Compares a run of inputs/turbulent-channel.yaml with Moser, Kim and Mansour's, and plots both."""

import argparse
import bisect
import csv
import json
import math
from pathlib import Path

VISCOSITY = 1 / 2800
REFERENCE_REYNOLDS = 178.12
Curve = list[float]


def reference(path: Path) -> list[Curve]:
    """The file's columns. Those from the third on are in wall units."""
    rows = [list(map(float, line.split())) for line in path.read_text().splitlines() if line.strip()[:1] not in "#"]
    return [list(column) for column in zip(*rows, strict=True)]


def folded_profiles(run: Path) -> dict[str, Curve]:
    """The mean of the channel's two halves, from the wall to the centre."""
    with (run / "profiles-mean.csv").open() as table:
        rows = list(csv.DictReader(table))
    pairs = list(zip(rows, reversed(rows), strict=True))[: (len(rows) + 1) // 2]
    signs = {"y": -1, "cov_u_v": -1, "rho": 1, "u": 1, "var_u": 1, "var_v": 1, "var_w": 1}
    return {key: [(float(a[key]) + sign * float(b[key])) / 2 for a, b in pairs] for key, sign in signs.items()}


def interpolate(xs: Curve, ys: Curve, x: float) -> float:
    k = min(bisect.bisect(xs, x), len(xs) - 1)
    return ys[k - 1] + (ys[k] - ys[k - 1]) * (x - xs[k - 1]) / (xs[k] - xs[k - 1])


def plot(path: Path, own: dict[str, Curve], theirs: dict[str, Curve]) -> None:
    import matplotlib.pyplot as plt

    figure, (left, right) = plt.subplots(1, 2, figsize=(9, 3.4), layout="constrained")
    left.semilogx(theirs["y"][1:], theirs["u"][1:], "k", label="Moser, Kim and Mansour (1999)")
    left.semilogx(own["y"][1:], own["u"][1:], "o", fillstyle="none", label="Yoke")
    left.set(xlabel="$y^+$", ylabel="mean $u^+$", xlim=(1, 200))
    for name in "uvw":
        right.plot(theirs["y"], theirs[f"rms {name}"], "k")
        right.plot(own["y"], own[f"rms {name}"], "o", fillstyle="none", label=f"${name}$")
    right.set(xlabel="$y^+$", ylabel="rms, in wall units")
    left.legend()
    right.legend()
    figure.savefig(path, dpi=90)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run", type=Path, help="the run's folder")
    parser.add_argument("reference", type=Path, help="the folder of chan180.means and chan180.reystress")
    parser.add_argument("--plot", type=Path, help="a picture to write, with matplotlib")
    arguments = parser.parse_args()

    profiles = folded_profiles(arguments.run)
    stress = json.loads((arguments.run / "summary.json").read_text())["results"]["forcing.mean-force"]
    friction = math.sqrt(stress / profiles["rho"][0])
    reynolds = profiles["rho"][0] * friction / VISCOSITY
    own = {"y": [(1 + y) * reynolds for y in profiles["y"]], "u": [u / friction for u in profiles["u"]]}
    means, stresses = (reference(arguments.reference / f"chan180.{name}") for name in ("means", "reystress"))
    theirs = {"y": means[1], "u": means[2]}
    for column, name in enumerate("uvw", 2):
        own[f"rms {name}"] = [math.sqrt(variance) / friction for variance in profiles[f"var_{name}"]]
        theirs[f"rms {name}"] = [math.sqrt(variance) for variance in stresses[column]]

    errors = [
        u / interpolate(theirs["y"], theirs["u"], y) - 1 for y, u in zip(own["y"], own["u"], strict=True) if y > 5
    ]
    print(f"friction Reynolds number: {reynolds:.1f}, {reynolds / REFERENCE_REYNOLDS - 1:+.1%}")
    print(f"mean velocity beyond y+ = 5: from {min(errors):+.1%} to {max(errors):+.1%}")
    print(f"peak of the streamwise rms: {max(own['rms u']):.3f}, {max(own['rms u']) / max(theirs['rms u']) - 1:+.1%}")
    if arguments.plot:
        plot(arguments.plot, own, theirs)


if __name__ == "__main__":
    main()
