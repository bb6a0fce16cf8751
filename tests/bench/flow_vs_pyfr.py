"""Runs Yoke and PyFR on the Taylor-Green vortex on one card, and prints the ratio of their speeds."""

import itertools
import json
import lzma
import math
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from harness import card_name, make_parser, median_timing, recorded_pyfr_rate, run_yoke, taylor_green

HERE = Path(__file__).resolve().parent


@dataclass(frozen=True)
class Case:
    cells: int
    order: int
    precision: str

    @property
    def points(self) -> int:
        return (self.cells * (self.order + 1)) ** 3

    @property
    def bytes_moved(self) -> float:
        """For a point in an RK4 stage: 5.25 passes over a register, and 4 over the traces of 3 faces an element."""
        return (5.25 + 12 / (self.order + 1)) * 5 * (8 if self.precision == "double" else 4)


def parse_case(text: str) -> Case:
    cells, order, precision = text.split(":")
    return Case(int(cells), int(order), precision)


def gmsh_box(n: int, wave: float = 0) -> str:
    """The periodic box [0, 2 pi]^3 in Gmsh's format 2.2, with PyFR's group names. A wave of this height distorts it."""

    def tag(index: list[int]) -> int:
        return 1 + index[0] + (n + 1) * (index[1] + (n + 1) * index[2])

    square = [(0, 0), (1, 0), (1, 1), (0, 1)]
    names = ['3 1 "fluid"']
    elements = []
    for axis, side in itertools.product(range(3), range(2)):
        group = 2 + 2 * axis + side
        names.append(f'2 {group} "periodic_{axis}_{"lr"[side]}"')
        for a, b in itertools.product(range(n), repeat=2):
            corners = [[a + da, b + db] for da, db in square]
            tags = [tag([*corner[:axis], side * n, *corner[axis:]]) for corner in corners]
            elements.append([3, 2, group, group, *tags])
    for k, j, i in itertools.product(range(n), repeat=3):
        elements.append([5, 2, 1, 1, *(tag([i + di, j + dj, k + dk]) for dk in range(2) for di, dj in square)])
    h = 2 * math.pi / n
    nodes = []
    for k, j, i in itertools.product(range(n + 1), repeat=3):
        shift = wave * math.sin(i * h) * math.sin(j * h) * math.sin(k * h)
        nodes.append(f"{tag([i, j, k])} {i * h + shift} {j * h + shift} {k * h + shift}")
    rows = [" ".join(map(str, [number, *element])) for number, element in enumerate(elements, 1)]
    sections = {"PhysicalNames": names, "Nodes": nodes, "Elements": rows}
    return "$MeshFormat\n2.2 0 8\n$EndMeshFormat\n" + "".join(
        "\n".join([f"${name}", str(len(lines)), *lines, f"$End{name}\n"]) for name, lines in sections.items()
    )


def main() -> None:
    parser = make_parser(__doc__)
    defaults = ["32:3:double", "64:3:double", "64:3:single", "52:4:double"]
    parser.add_argument("cases", nargs="*", type=parse_case, default=list(map(parse_case, defaults)),
                        help="CELLS:ORDER:PRECISION")  # fmt: skip
    parser.add_argument("--mesh-32", type=Path, help="PyFR's taylor-green.msh.xz, in place of a generated 32^3 mesh")
    parser.add_argument("--rerun-pyfr", action="store_true", help="even where pyfr_recorded.csv has this card")
    parser.add_argument(
        "--anti-aliased", action="store_true", help="on wavy hexes, with the volume flux over-integrated"
    )
    parser.add_argument("--work", type=float, default=8e9, help="points x right-hand sides in each run of Yoke")
    arguments = parser.parse_args()

    card = card_name()
    bandwidth = float(subprocess.check_output([arguments.build / "bin/bench_copy"]))
    print(f"{card}: a plain copy moves {bandwidth / 1e9:.0f} GB/s. Rates are 10^9 points x right-hand sides a second.")
    print("case              Yoke  PyFR           ratio  of copy  bytes/point  set-up s (PyFR)")
    for case in arguments.cases:
        steps = math.ceil(arguments.work / (4 * case.points))
        deck, settings = taylor_green(case.cells, steps)
        settings |= {"flow.order": case.order, "backend.precision": case.precision}
        with tempfile.TemporaryDirectory() as folder:
            mesh = Path(folder) / "mesh.msh"
            recorded = recorded_pyfr_rate(card, f"{case.cells}:{case.order}:{case.precision}")
            pyfr = {"rate": recorded} if recorded and not (arguments.rerun_pyfr or arguments.anti_aliased) else None
            if pyfr is None:
                given = case.cells == 32 and arguments.mesh_32
                wave = 0.15 if arguments.anti_aliased else 0
                mesh.write_bytes(lzma.decompress(given.read_bytes()) if given else gmsh_box(case.cells, wave).encode())
                settings["flow.mesh"] = {"file": str(mesh)}
                backend = "openmp" if card.startswith("no GPU") else "cuda"
                peer = [mesh, case.order, case.precision, case.points, math.ceil(steps / 8), backend]
                if arguments.anti_aliased:
                    settings["flow.anti-alias"] = ["flux"]
                    peer.append("--anti-aliased")
                pyfr = json.loads(subprocess.check_output([sys.executable, HERE / "pyfr_rate.py", *map(str, peer)]))
            runs = [run_yoke(arguments.build, deck, settings) for _ in range(arguments.repeats)]
        rate = median_timing(runs, "point-rhs-per-second")
        memory = runs[0]["memory"].get("allocated-bytes", runs[0]["memory"]["estimated-bytes"])
        origin, pyfr_setup = ("run", f"({pyfr['setup-seconds']:.1f})") if "setup-seconds" in pyfr else ("recorded", "")
        print(
            f"{case.cells}^3 p{case.order} {case.precision}  {rate / 1e9:6.4g}  {pyfr['rate'] / 1e9:.4g} {origin:8} "
            f"{rate / pyfr['rate']:5.2f}  {rate * case.bytes_moved / bandwidth:7.0%}  {memory / case.points:11.1f}  "
            f"{median_timing(runs, 'setup-seconds'):8.1f} {pyfr_setup}",
            flush=True,
        )


if __name__ == "__main__":
    main()
