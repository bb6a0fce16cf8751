"""Runs Yoke and PyFR on the Taylor-Green vortex on one card, and prints the ratio of their speeds."""

import lzma
import math
import subprocess
import tempfile
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from box_meshes import gmsh_box
from harness import card_name, make_parser, median_timing, recorded_pyfr_rate, run_yoke, taylor_green
from pyfr_process import Pyfr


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
                settings["flow.anti-alias"] = ["flux"] * arguments.anti_aliased
                with closing(Pyfr(mesh, case.order, case.precision, arguments.anti_aliased)) as peer:
                    pyfr = {"rate": peer.rate(math.ceil(steps / 8)), "setup-seconds": peer.setup_seconds}
                if math.isnan(pyfr["rate"]):
                    raise SystemExit("PyFR failed, so there is nothing to compare with.")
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
