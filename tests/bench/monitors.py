"""What monitors cost on a channel of hexes, and whether memory grows over a long run with them."""

import resource

from harness import card_name, make_parser, median_timing, run_yoke, taylor_green

WATCHED: dict[str, object] = {
    "flow.integrals": {
        "every-steps": 10,
        "of": {
            "energy": "rho*(u^2 + v^2 + w^2)",
            "enstrophy": "rho*((grad_w_y - grad_v_z)^2 + (grad_u_z - grad_w_x)^2 + (grad_v_x - grad_u_y)^2)",
        },
    },
    "flow.forces": {"y-lower": {"every-steps": 10}, "y-upper": {"every-steps": 10}},
    "flow.fields": {"every-steps": 1000},
}
WALLS: dict[str, object] = {
    "flow.mesh.box.periodic": ["x", "z"],
    "flow.boundaries": {"y-lower": {"type": "slip-wall"}, "y-upper": {"type": "slip-wall"}},
}


def main() -> None:
    parser = make_parser(__doc__)
    parser.add_argument("--cells", type=int, default=32)
    parser.add_argument("--steps", type=int, default=5000)
    parser.add_argument("--long-cells", type=int, default=8, help="for the long run, or 0 to leave it out")
    arguments = parser.parse_args()
    print(card_name())

    # These come first, since the system keeps only the largest peak of all children.
    for steps in (10_000, 100_000) if arguments.long_cells else ():
        deck, settings = taylor_green(arguments.long_cells, steps)
        run = run_yoke(arguments.build, deck, settings | WALLS | WATCHED | {"checkpoint": {"every": 0.5}})
        host = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 2**10
        print(f"{steps:7} steps: host {host:.1f} MiB, device {run['memory'].get('allocated-bytes', 0) / 2**20:.1f} MiB")

    deck, settings = taylor_green(arguments.cells, arguments.steps)
    seconds = []
    for name, monitors in (("plain", {}), ("watched", WATCHED)):
        runs = [run_yoke(arguments.build, deck, settings | WALLS | monitors) for _ in range(arguments.repeats)]
        seconds.append(median_timing(runs, "solve-seconds"))
        setup, output = (median_timing(runs, f"{part}-seconds") for part in ("setup", "output"))
        print(f"{name:8} {seconds[-1]:.3f} s, of which output {output:.3f} s, after {setup:.2f} s of set-up")
    print(f"Monitors cost {seconds[1] / seconds[0] - 1:.1%}.")


if __name__ == "__main__":
    main()
