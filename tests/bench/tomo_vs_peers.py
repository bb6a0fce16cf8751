"""Pixel updates a second of filtered back-projection: Yoke, scikit-image and, if it is installed, ASTRA on the GPU."""

import importlib
import importlib.util
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
from harness import ROOT, card_name, make_parser, median_timing, run_yoke
from numpy.typing import NDArray
from skimage.transform import iradon


def seconds_of(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def astra_seconds(sinogram: NDArray[np.float64], degrees: NDArray[np.float64]) -> float:
    """From a sinogram in host memory to a slice there, at best of five."""
    astra = importlib.import_module("astra")
    size = sinogram.shape[1]
    data = astra.data2d.create("-sino", astra.create_proj_geom("parallel", 1, size, np.radians(degrees)), sinogram)
    image = astra.data2d.create("-vol", astra.create_vol_geom(size, size))
    algorithm = astra.algorithm.create({"type": "FBP_CUDA", "ProjectionDataId": data, "ReconstructionDataId": image})
    return min(seconds_of(lambda: astra.algorithm.run(algorithm)) for _ in range(5))


def main() -> None:
    parser = make_parser(__doc__)
    parser.add_argument("--size", type=int, default=2048)
    parser.add_argument("--angles", type=int, default=1800)
    parser.add_argument("--rows", type=int, default=32, help="slices in Yoke's run; a peer does one")
    arguments = parser.parse_args()
    sys.path.append(str(ROOT / "tools"))
    phantom = importlib.import_module("make_phantom")

    def report(name: str, rate: float) -> None:
        print(f"{name:34} {rate / 1e9:8.4g} {1e3 * updates / rate:10.1f}", flush=True)

    size = arguments.size
    updates = size * size * arguments.angles
    print(f"{card_name()}: {size}^2 from {arguments.angles} angles; 10^9 updates a second, and ms a slice")
    with tempfile.TemporaryDirectory() as folder:
        scan = Path(folder) / "scan.h5"
        phantom.write_scan(scan, size, arguments.angles, arguments.rows, size // 2)
        for precision in ("single", "double"):
            settings: dict[str, object] = {"tomo.data": str(scan), "backend.precision": precision}
            runs = [run_yoke(arguments.build, ROOT / "inputs/phantom.yaml", settings) for _ in range(arguments.repeats)]
            report(f"Yoke, {precision}, from the file", median_timing(runs, "updates-per-second"))

    degrees = np.arange(arguments.angles) * 180 / arguments.angles
    sinogram = phantom.sinogram(degrees, size, size // 2)
    if importlib.util.find_spec("astra"):
        report("ASTRA, single, from memory", updates / astra_seconds(sinogram, degrees))
    report("scikit-image, double, from memory", updates / seconds_of(lambda: iradon(sinogram.T, degrees)))


if __name__ == "__main__":
    main()
