"""What tomo's benchmarks share: analytic scans, and running the plugin on them."""

import json
import subprocess
import tempfile
from pathlib import Path

import h5py
import numpy as np
from harness import Summary
from numpy.typing import NDArray

Array = NDArray[np.float64]
Keys = dict[str, object]


def disc_paths(radius: float, degrees: Array, columns: int, centre: float) -> Array:
    """The line integrals of a disc that holds three others. Its diameter attenuates by 0.8."""
    discs = [(0, 0, 1, 1), (0.4, 0.2, 0.2, 1), (-0.3, -0.5, 0.12, 2), (-0.2, 0.45, 0.2, -0.75)]
    angle = np.radians(degrees)[:, None, None]
    rays = (np.arange(columns)[:, None] + np.array([-1, 0, 1]) / 3 - centre) / radius
    total = np.zeros((len(degrees), columns))
    for x, y, size, density in discs:
        offset = rays - x * np.cos(angle) - y * np.sin(angle)
        total += 0.8 * density * np.sqrt(np.maximum(size**2 - offset**2, 0)).mean(axis=2)
    return total


def propagated(paths: Array, delta_beta: float, wavelength_times_distance: float) -> Array:
    """The transmission behind a sample of one material, by Fresnel's integral. Lengths are in pixels."""
    v, u = np.fft.fftfreq(paths.shape[-2])[:, None], np.fft.fftfreq(paths.shape[-1])
    spectrum = np.fft.fft2(np.exp(-paths / 2 * (1 + 1j * delta_beta)))
    wave = np.fft.ifft2(spectrum * np.exp(-1j * np.pi * wavelength_times_distance * (u * u + v * v)))
    return np.asarray(np.abs(wave) ** 2)


def run_tomo(build: Path, keys: Keys) -> tuple[Array, Summary]:
    """The slices or sinograms that these keys give, and the summary."""
    name = str(keys.get("write", "slices"))
    with tempfile.TemporaryDirectory() as folder:
        deck, output = Path(folder) / "deck.yaml", Path(folder) / "out"
        deck.write_text(json.dumps({"solver": "tomo", "tomo": keys}))
        subprocess.run([build / "bin/yoke", "run", deck, "--output", output], check=True, capture_output=True)
        with h5py.File(output / f"{name}.h5") as file:
            return file[name][:].astype(float), json.loads((output / "summary.json").read_text())


def reconstruct(build: Path, transmission: Array, degrees: Array, keys: Keys) -> Array:
    """`transmission` is laid out [angle][column] or [angle][row][column]."""
    with tempfile.TemporaryDirectory() as folder:
        with h5py.File(Path(folder) / "scan.h5", "w") as file:
            file["exchange/data"], file["exchange/theta"] = transmission, degrees
        return run_tomo(build, {"data": f"{folder}/scan.h5", "flats": 1} | keys)[0]
