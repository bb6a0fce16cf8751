"""Times flow on tetrahedra, the aerofoil and the small vortex, beside PyFR's recorded rates on that kind of card."""

import math
from pathlib import Path

from harness import ROOT, card_name, make_parser, median_timing, recorded_pyfr_rate, run_yoke, taylor_green


def main() -> None:
    parser = make_parser(__doc__)
    parser.add_argument("--pyfr-cases", type=Path, required=True, help="the folder of the PyFR developers' test cases")
    parser.add_argument("--work", type=float, default=2e9, help="points x right-hand sides in each large run")
    arguments = parser.parse_args()
    meshes = arguments.pyfr_cases.resolve()

    deck, tetrahedra = taylor_green(40, math.ceil(arguments.work / (4 * 7.68e6)))
    tetrahedra["flow.mesh.box.elements"] = "tetrahedra"
    aerofoil: dict[str, object] = {
        "flow.mesh.file": str(meshes / "triangular-aerofoil/triangular-aerofoil.msh.xz"),
        "flow.time.end": 6e-5 * arguments.work / (5 * 7.09e6),
    }
    vortex: dict[str, object] = {
        "flow.mesh": {"file": str(meshes / "euler-vortex/euler-vortex.msh")},
        "flow.order": 3,
        "flow.riemann": "rusanov",
        "flow.time": {"scheme": "rk4", "dt": 0.005, "end": 100},
        "flow.integrals": None,
        "flow.probes": None,
    }
    cases = {
        "tetrahedra": (deck, tetrahedra),
        "aerofoil": (ROOT / "tests/cases/triangular-aerofoil.yaml", aerofoil),
        "vortex": (ROOT / "inputs/vortex.yaml", vortex),
    }
    card = card_name()
    print(f"{card}. Rates are 10^9 points x right-hand sides a second.")
    for name, (path, settings) in cases.items():
        runs = [run_yoke(arguments.build, path, settings) for _ in range(arguments.repeats)]
        rate = median_timing(runs, "point-rhs-per-second")
        pyfr = recorded_pyfr_rate(card, name) or math.nan
        cold, warm = (run["timing"]["tuning-seconds"] for run in (runs[0], runs[-1]))
        print(f"{name:11} Yoke {rate / 1e9:.3f}, PyFR {pyfr / 1e9:.3f}: {rate / pyfr:.2f}x", end="; ")
        print(f"tuning {cold:.2f} s, then {warm:.3f} s", flush=True)


if __name__ == "__main__":
    main()
