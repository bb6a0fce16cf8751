"""What one GPU pays for its halo: one rank sends all six sides of a periodic box to itself through MPI."""

from harness import card_name, make_parser, median_timing, run_yoke, taylor_green


def main() -> None:
    parser = make_parser(__doc__)
    parser.add_argument("--cells", type=int, default=64)
    parser.add_argument("--steps", type=int, default=100)
    arguments = parser.parse_args()

    deck, settings = taylor_green(arguments.cells, arguments.steps)
    settings["backend.mpi-type"] = "standard"
    variants = {
        "no exchange": {},
        "staged, overlapped": {"periodic-through-mpi": True},
        "staged, no overlap": {"periodic-through-mpi": True, "overlap": False},
    }
    print(f"{card_name()}: {arguments.cells}^3 hexes, order 3, double; 10^9 points x right-hand sides a second")
    rates = []
    for name, halo in variants.items():
        runs = [run_yoke(arguments.build, deck, settings | {"flow.halo": halo}) for _ in range(arguments.repeats)]
        rates.append(median_timing(runs, "point-rhs-per-second"))
        print(f"{name:20} {rates[-1] / 1e9:7.4g} {rates[-1] / rates[0]:7.1%}", flush=True)


if __name__ == "__main__":
    main()
