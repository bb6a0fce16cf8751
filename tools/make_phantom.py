"""Writes a Data Exchange scan of a head phantom, in 16-bit counts with uneven flat fields and two dead columns."""

import argparse
from pathlib import Path

import h5py
import numpy as np
from numpy.typing import NDArray

# Shepp and Logan's ellipses with Toft's contrast: density, half-axes, centre, and tilt in degrees.
ELLIPSES = [
    (1.0, 0.69, 0.92, 0.0, 0.0, 0),
    (-0.8, 0.6624, 0.874, 0.0, -0.0184, 0),
    (-0.2, 0.11, 0.31, 0.22, 0.0, -18),
    (-0.2, 0.16, 0.41, -0.22, 0.0, 18),
    (0.1, 0.21, 0.25, 0.0, 0.35, 0),
    (0.1, 0.046, 0.046, 0.0, 0.1, 0),
    (0.1, 0.046, 0.046, 0.0, -0.1, 0),
    (0.1, 0.046, 0.023, -0.08, -0.605, 0),
    (0.1, 0.023, 0.023, 0.0, -0.605, 0),
    (0.1, 0.023, 0.046, 0.06, -0.605, 0),
]


def sinogram(degrees: NDArray[np.float64], columns: int, centre: float) -> NDArray[np.float64]:
    """Exact line integrals, in units of the phantom's radius, which is 0.45 of the detector."""
    theta = np.radians(degrees)[:, None]
    s = (np.arange(columns) - centre) / (0.45 * columns)
    total = np.zeros((len(degrees), columns))
    for density, a, b, x, y, tilt in ELLIPSES:
        reach = (a * np.cos(theta - np.radians(tilt))) ** 2 + (b * np.sin(theta - np.radians(tilt))) ** 2
        offset = s - x * np.cos(theta) - y * np.sin(theta)
        total += 2 * density * a * b * np.sqrt(np.maximum(reach - offset**2, 0)) / reach
    return total


def write_scan(path: Path, columns: int, angles: int, rows: int, centre: float) -> None:
    degrees = np.arange(angles) * 180 / angles
    dark = np.full((1, rows, columns), 100)
    beam = np.round(40000 + 8000 * np.cos(np.arange(columns) * 9 / columns))
    beam[[1, columns - 3]] = 0
    light = np.round(beam * np.exp(-sinogram(degrees, columns, centre))).astype(np.uint16)
    counts = dark.astype(np.uint16) + light[:, None, :]
    with h5py.File(path, "w") as file:
        for name, frames in {"data": counts, "data_white": dark + beam, "data_dark": dark}.items():
            file.create_dataset(f"exchange/{name}", data=frames.astype(np.uint16, copy=False), track_times=False)
        file.create_dataset("exchange/theta", data=degrees, track_times=False)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", type=Path)
    write_scan(parser.parse_args().path, columns=160, angles=180, rows=1, centre=83)
