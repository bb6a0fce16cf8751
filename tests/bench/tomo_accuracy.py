"""Compares tomo's ring removal and phase retrieval with Algotom's, and its slices of real scans with scikit-image's.

It needs algotom and scikit-image from PyPI, and fails if a difference is over its bound.
"""

import os
import sys
from pathlib import Path

import h5py
import numpy as np
from algotom.prep.filtering import fresnel_filter
from algotom.prep.removal import remove_stripe_based_sorting
from harness import ROOT, make_parser
from scipy.ndimage import gaussian_filter
from skimage.transform import iradon
from tomo_scans import Array, Keys, disc_paths, propagated, reconstruct, run_tomo

HALF_TURN = np.arange(360) / 2
DATA = Path(os.environ.get("YOKE_OUTSIDE_DATA", ROOT.parent / "shared")) / "data"
Row = tuple[str, float, float]  # What was compared, the relative L2 difference, and its bound.


def difference(values: Array, reference: Array) -> float:
    return float(np.linalg.norm(values - reference) / np.linalg.norm(reference))


def rings(build: Path) -> list[Row]:
    rows = []
    for columns in (256, 1024):
        random = np.random.default_rng(0)
        clean = disc_paths(0.39 * columns, HALF_TURN, columns, columns / 2)

        def image(paths: Array, keys: Keys) -> Array:
            return np.asarray(reconstruct(build, np.exp(-paths), HALF_TURN, {"centre": paths.shape[1] / 2} | keys)[0])

        removal: Keys = {"rings": {"window": 21}}
        as_sinogram: Keys = {"write": "sinograms"}
        rows.append(
            (
                f"rings, {columns} columns: a clean sinogram moves",
                difference(image(clean, removal | as_sinogram), clean),
                0.015,
            )
        )
        for share, least, most in ((0.1, 0.1, 0.3), (0.1, 0.03, 0.1), (1, 0, 0.05)):
            sizes = random.uniform(least, most, columns) * random.choice([-1, 1], columns)
            striped = clean + sizes * (random.random(columns) < share)
            gains = [
                difference(image(striped, kind), image(clean, kind))
                / difference(image(striped, kind | removal), image(clean, kind))
                for kind in ({}, as_sinogram)
            ]
            print(
                f"{columns} columns, {share:.0%} of them off by {least:.0%} to {most:.0%}: the error falls "
                f"{gains[0]:.1f}-fold in the slice and {gains[1]:.1f}-fold in the sinogram"
            )
        # Noise parts equal values, whose order after sorting is each program's own.
        noisy = image(striped + random.normal(0, 0.01, striped.shape), as_sinogram)
        theirs = remove_stripe_based_sorting(noisy, size=21)
        rows.append(
            (
                f"rings, {columns} columns: against Algotom",
                difference(image(noisy, removal | as_sinogram), theirs),
                1e-3,
            )
        )
    return rows


def phase(build: Path) -> list[Row]:
    size, delta_beta, wavelength_times_distance = 256, 300, 1.239842e-3 / 20 * 50e3
    y, x = np.mgrid[:size, :size] - size // 2
    paths = 0.0005 * 2 * np.sqrt(np.maximum(60**2 - x * x - y * y, 0))
    measured = propagated(paths, delta_beta, wavelength_times_distance)
    keys: Keys = {
        "centre": size // 2,
        "write": "sinograms",
        "paganin": {"energy-kev": 20, "distance-mm": 50, "pixel-size-um": 1, "delta-beta": delta_beta},
    }
    ours = reconstruct(build, np.stack([measured] * 2), np.array([0.0, 90.0]), keys)[:, 0]
    ratio = np.pi * delta_beta * wavelength_times_distance  # Algotom's frequencies are in cycles a pixel.
    theirs = -np.log(
        fresnel_filter(measured, ratio, dim=2, pad=0, apply_log=False)
    )  # Its padding would stretch the frequencies.
    return [
        ("phase: against the sphere's thickness", difference(ours, paths), 0.05),
        ("phase: Algotom against the same", difference(theirs, paths), 0.05),
        ("phase: against Algotom", difference(ours, theirs), 0.01),
    ]


def by_scikit_image(sinogram: Array, degrees: Array, centre: int) -> Array:
    """It takes the middle column for the axis, so the sinogram is moved there."""
    size = sinogram.shape[1]
    moved = np.pad(sinogram, ((0, 0), (size - centre, centre)))
    y, x = np.mgrid[:size, :size] - size // 2
    return np.asarray(iradon(moved.T, degrees, size, circle=False) * (x * x + y * y <= (size // 2) ** 2))


def real_scans(build: Path) -> list[Row]:
    """scikit-image weights all angles alike, so each scan's last projection, which repeats its first, is left out."""
    names = {
        "projections": "/entry/imaging/data",
        "angles": "/entry/imaging/gts_theta_value",
        "image-key": "/entry/instrument/imaging/image_key",
    }
    with h5py.File(DATA / "beamline/k11-18014.nxs") as file:
        diad_degrees = file[names["angles"]][100:3100]
    diad: Keys = {"data": str(DATA / "beamline/k11-18014.nxs"), "datasets": names, "exclude": {"projections": [3100]}}
    neutron: Keys = {
        "data": str(DATA / "beamline/neutron-360.tif"),
        "flats": "none",
        "angles": {"first": 0, "last": 360},
        "exclude": {"projections": [458]},
    }
    rows = []
    for name, keys, degrees in (("DIAD", diad, diad_degrees), ("neutron", neutron, np.arange(458) * 360 / 458)):
        sinograms, summary = run_tomo(build, keys | {"write": "sinograms"})
        found = summary["results"]
        print(f"{name}: the axis is at {found['centre']:.2f}, with a confidence of {found['centre-confidence']:.2f}")
        centre = round(found["centre"])
        theirs = np.array([by_scikit_image(sinogram, degrees, centre) for sinogram in sinograms])
        rows.append(
            (f"{name}: against scikit-image", difference(run_tomo(build, keys | {"centre": centre})[0], theirs), 1e-3)
        )
    tooth: Keys = {"data": str(DATA / "tomo/tooth.h5"), "rows": [0]}
    direct, fourier = (run_tomo(build, tooth | {"method": method})[0][0] for method in ("direct", "fourier"))
    inside = np.hypot(*(np.mgrid[:640, :640] - 320)) <= 290
    for blur, bound in ((0, 0.12), (2, 0.01)):
        apart = difference(gaussian_filter(fourier, blur)[inside], gaussian_filter(direct, blur)[inside])
        rows.append((f"tooth: fourier against direct, blurred by {blur}", apart, bound))
    return rows


def main() -> None:
    build = make_parser(__doc__).parse_args().build
    rows = rings(build) + phase(build)
    if (DATA / "beamline").exists():
        rows += real_scans(build)
    else:
        print(f"The real scans are skipped: there is no {DATA / 'beamline'}")
    for name, value, bound in rows:
        print(f"{name:50} {value:9.2e}  (at most {bound:g})")
    sys.exit(any(not value <= bound for _, value, bound in rows))


if __name__ == "__main__":
    main()
