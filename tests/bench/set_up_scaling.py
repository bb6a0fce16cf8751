"""Prints the CPU time and peak memory of flow's set-up on a mesh and on one about ten times larger."""

import json
import os
import statistics
import subprocess
import tempfile
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from box_meshes import gmsh_box
from harness import ROOT, make_parser

Mesh = dict[str, object]


def write_gmsh_box(path: Path, cells: int) -> None:
    path.write_text(gmsh_box(cells))


def gmsh_file(cells: int, folder: Path) -> Mesh:
    path = folder / f"box-{cells}.msh"
    # A child's peak memory starts from its parent's, so this process must stay small.
    with ProcessPoolExecutor(1) as worker:
        worker.submit(write_gmsh_box, path, cells).result()
    return {"file": str(path)}


def periodic_box(elements: str) -> Callable[[int, Path], Mesh]:
    return lambda cells, _: {"box": {"cells": [cells] * 3, "periodic": ["x", "y", "z"], "elements": elements}}


def cost(command: list[str]) -> tuple[float, float]:
    """CPU seconds and peak MiB, on one thread so that no time is spent waiting for others."""
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, env={**os.environ, "OMP_NUM_THREADS": "1"})
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != 0:
        raise subprocess.CalledProcessError(process.returncode, command)
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def set_up_cost(build: Path, action: list[str], mesh: Mesh, repeats: int) -> tuple[float, float]:
    command = [str(build / "bin/yoke"), *action, str(ROOT / "inputs/taylor-green.yaml")]
    for key, value in {"mesh": mesh, "order": 1, "time.end": 0, "integrals": None}.items():
        command += ["--set", f"flow.{key}={json.dumps(value)}"]
    seconds, memory = zip(*(cost(command) for _ in range(repeats)), strict=True)
    return statistics.median(seconds), statistics.median(memory)


def main() -> None:
    parser = make_parser(__doc__)
    parser.add_argument("--cells", type=int, nargs=2, default=[40, 86], help="along each side of the two meshes; even")
    arguments = parser.parse_args()
    small, large = arguments.cells
    print(f"From {small}^3 to {large}^3 cubes: {(large / small) ** 3:.1f} times the elements.")
    print(f"{'mesh':16}{'command':8}{'CPU s':>16}{'ratio':>7}{'peak MiB':>16}{'ratio':>7}")
    meshes = {"Gmsh file": gmsh_file, "periodic hexes": periodic_box("hexes"), "mixed box": periodic_box("mixed")}
    for name, make_mesh in meshes.items():
        with tempfile.TemporaryDirectory() as folder:
            pair = [make_mesh(cells, Path(folder)) for cells in (small, large)]
            for action in (["check"], ["run", "--overwrite", "--output", f"{folder}/out"]):
                before, after = (set_up_cost(arguments.build, action, mesh, arguments.repeats) for mesh in pair)
                print(
                    f"{name:16}{action[0]:8}{before[0]:8.2f}{after[0]:8.2f}{after[0] / before[0]:7.1f}"
                    f"{before[1]:8.0f}{after[1]:8.0f}{after[1] / before[1]:7.1f}",
                    flush=True,
                )


if __name__ == "__main__":
    main()
