"""Draws docs/speeds.png from the tables of docs/performance.md."""

from harness import ROOT
from matplotlib.figure import Figure

LINES = (ROOT / "docs/performance.md").read_text().splitlines()
SECONDS = {"s": 1, "ms": 1e-3}

# A bar has a label, the start of a table's row, and the columns that it divides. With one column, that is the ratio.
PANELS: dict[str, list[tuple[str, str, int, int | None]]] = {
    "flow on an H100, over PyFR": [
        ("hexes, order 3", "64^3 hexes, order 3, double", 3, None),
        ("hexes, order 5", "30^3 hexes, order 5", 3, None),
        ("hexes, single", "64^3 hexes, order 3, single", 3, None),
        ("aerofoil", "the triangular aerofoil", 3, None),
        ("wavy tetrahedra", "24^3 cubes of wavy", 3, None),
        ("curved prisms", "24^3 cubes of curved prisms", 3, None),
        ("prisms, single", "single precision: the curved prisms", 3, None),
        ("anti-aliased prisms, order 5", "anti-aliased prisms", 4, None),
    ],
    "flow on 2 CPU cores with AVX2, over PyFR": [
        ("hexes, order 3", "24^3 hexes, order 3", 3, None),
        ("hexes, single", "16^3 hexes, order 3, single", 3, None),
        ("curved prisms", "12^3 cubes of curved", 3, None),
        ("tetrahedra, order 3", "12^3 cubes of tetrahedra", 3, None),
        ("tetrahedra, order 5", "8^3 cubes of tetrahedra, order 5", 3, None),
        ("anti-aliased tetrahedra", "8^3 cubes of tetrahedra, order 3", 3, None),
    ],
    "linear's first run on an H100, over LIBLINEAR on 15 threads": [
        ("text", "text, 677", 4, 2),
        ("dense", "dense, 400", 4, 2),
        ("correlated", "correlated, 500", 4, 2),
    ],
    "linear on 1 CPU thread, over LIBLINEAR": [
        ("a9a, default", "1, the default", 1, 2),
        ("a9a, logistic", "0 |", 1, 2),
        ("sms, default", "1, the default", 4, 5),
        ("sms, L1", "5 |", 4, 5),
        ("digits, search for C", "`digits`", 4, 5),
    ],
}


def figure_in(row: str, column: int) -> float:
    line = next(line for line in LINES if line.startswith("| " + row))
    number, *unit = line.split("|")[1 + column].replace("*", "").split()
    return float(number) * (SECONDS.get(unit[0], 1) if unit else 1)


figure = Figure(figsize=(10, 5), layout="constrained")
for axes, (title, bars) in zip(figure.subplots(2, 2).flat, PANELS.items(), strict=True):
    ratios = [figure_in(row, top) / (figure_in(row, bottom) if bottom else 1) for _, row, top, bottom in bars]
    colours = ["tab:blue" if ratio >= 1 else "tab:orange" for ratio in ratios]
    axes.bar_label(axes.barh([bar[0] for bar in bars], ratios, color=colours), fmt="%.1f", padding=2)
    axes.axvline(1, color="black", linewidth=0.8)
    axes.set_title(title, fontsize=10)
    axes.set_xlim(0, 1.16 * max(ratios))
    axes.invert_yaxis()
figure.supxlabel("times as fast as the peer", fontsize=10)
figure.savefig(ROOT / "docs/speeds.png", dpi=100)
