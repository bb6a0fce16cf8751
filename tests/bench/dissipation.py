"""Finds how long each scheme takes to bring the Taylor-Green vortex's peak enstrophy within 10% of the spectral one.

The vortex keeps its mirror symmetries, so this solves the eighth of the box between them, with slip walls.
"""

import csv
import json
import subprocess
import tempfile
from pathlib import Path

from harness import ROOT, card_name, make_parser

SPECTRAL_PEAK = 10.29  # van Rees, Leonard, Pullin and Koumoutsakos, J. Comput. Phys. 230, 2011.
COMMON = [
    "expect=null",
    "flow.mesh.box.upper=[pi, pi, pi]",
    "flow.mesh.box.periodic=[]",
    "flow.boundaries=" + json.dumps({f"{a}-{end}": {"type": "slip-wall"} for a in "xyz" for end in ("lower", "upper")}),
    "flow.define.volume=pi^3",
    "flow.define.p0=1/(1.4*0.1^2)",
    "flow.riemann=roe",
    "flow.time={scheme: rk45, cfl: 0.95, end: 9.5}",
    "flow.integrals.every=0.1",
]
SCHEMES = {
    "standard": [],
    "kinetic-energy": ["flow.volume-flux=kinetic-energy"],
    "entropy-conservative": ["flow.volume-flux=entropy-conservative"],
    "subcell": ["flow.shock-capturing=subcell"],
    "anti-aliased": ["flow.anti-alias=[flux]"],
}


def peak_and_seconds(build: Path, settings: list[str]) -> tuple[float, float] | None:
    """None if the run blows up."""
    with tempfile.TemporaryDirectory() as folder:
        command = [str(build / "bin/yoke"), "run", str(ROOT / "inputs/taylor-green.yaml"), "--output", folder]
        for setting in COMMON + settings:
            command += ["--set", setting]
        status = subprocess.run(command, check=False, stdout=subprocess.DEVNULL).returncode
        if status == 3:
            return None
        with (Path(folder) / "integrals.csv").open() as table:
            peak = max(float(row["enstrophy"]) for row in csv.DictReader(table))
        return peak, json.loads((Path(folder) / "summary.json").read_text())["timing"]["solve-seconds"]


def main() -> None:
    parser = make_parser(__doc__)
    parser.add_argument("schemes", nargs="*", default=list(SCHEMES), help=", ".join(SCHEMES))
    parser.add_argument("--order", type=int, default=5)
    parser.add_argument("--precision", choices=["single", "double"], default="single")
    parser.add_argument("--cells", type=int, nargs="+", default=[8, 10, 12, 14, 16], help="along a side, rising")
    arguments = parser.parse_args()
    print(f"{card_name()}. Order {arguments.order} in {arguments.precision}, Mach 0.1, Roe's flux, to t = 9.5.")
    for scheme in arguments.schemes:
        for cells in arguments.cells:
            case = [f"flow.order={arguments.order}", f"flow.mesh.box.cells={[cells] * 3}"]
            case.append(f"backend.precision={arguments.precision}")
            found = peak_and_seconds(arguments.build, case + SCHEMES[scheme])
            print(f"{scheme:21} {cells}^3", f"{found[0]:.3f} in {found[1]:.1f} s" if found else "blows up", flush=True)
            if found and abs(found[0] / SPECTRAL_PEAK - 1) < 0.1:
                break


if __name__ == "__main__":
    main()
