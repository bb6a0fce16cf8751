"""The periodic box [0, 2 pi]^3 as a Gmsh file of format 2.2, with PyFR's names for its sides."""

import itertools
import math
from collections.abc import Iterator

Place = tuple[int, ...]  # In quarters of a cube's side.
Piece = tuple[str, str]  # A shape, and its corners in Gmsh's order among those of a cube. 8 is the cube's centre.

# Gmsh's types of order 1 and 2, and the corners between which each further node of order 2 lies.
SHAPES = {
    "triangle": (2, 9, "01 12 20"),
    "quad": (3, 10, "01 12 23 30 0123"),
    "tetrahedron": (4, 11, "01 12 02 03 23 13"),
    "hex": (5, 12, "01 03 04 12 15 23 26 37 45 47 56 67 0123 0145 0347 1256 2367 4567 01234567"),
    "prism": (6, 13, "01 02 03 12 14 25 34 35 45 0134 0235 1245"),
    "pyramid": (7, 14, "01 03 04 12 14 23 24 34 0123"),
}
PYRAMIDS = [("pyramid", corners) for corners in ("02648", "15738", "04518", "23768", "01328", "46758")]
FILLINGS: dict[str, list[Piece]] = {
    "hexes": [("hex", "01324576")],
    "prisms": [("prism", "013457"), ("prism", "032476")],
    "tetrahedra": [("tetrahedron", corners) for corners in ("0137", "0517", "0327", "0267", "0457", "0647")],
    "pyramids": PYRAMIDS,
}
BETWEEN_PRISMS = PYRAMIDS[:4] + [("tetrahedron", corners) for corners in ("0138", "0328", "4758", "4678")]


def gmsh_file(sections: dict[str, list[str]]) -> str:
    return "$MeshFormat\n2.2 0 8\n$EndMeshFormat\n" + "".join(
        "\n".join([f"${name}", str(len(entries)), *entries, f"$End{name}\n"]) for name, entries in sections.items()
    )


def pieces_of(filling: str, cube: Place) -> list[Piece]:
    """As in Yoke's own boxes."""
    if filling != "mixed":
        return FILLINGS[filling]
    if (cube[0] + cube[1]) % 2 == 0:
        return FILLINGS["hexes"]
    return BETWEEN_PRISMS if cube[2] % 2 == 0 else FILLINGS["prisms"]


def place_of(cube: Place, corner: str) -> Place:
    return tuple(4 * cube[axis] + (2 if corner == "8" else 4 * (int(corner) >> axis & 1)) for axis in range(3))


def elements_of(n: int, filling: str) -> Iterator[tuple[str, int, list[Place]]]:
    """The shape, the physical group and the corners of each element, and of its faces on the box's sides."""
    for k, j, i in itertools.product(range(n), repeat=3):
        for shape, corners in pieces_of(filling, (i, j, k)):
            places = [place_of((i, j, k), corner) for corner in corners]
            yield shape, 1, places
            for axis, side in itertools.product(range(3), range(2)) if {i, j, k} & {0, n - 1} else ():
                face = sorted(place for place in places if place[axis] == 4 * n * side)
                if len(face) > 2:
                    yield "quad" if len(face) == 4 else "triangle", 2 + 2 * axis + side, face[:2] + face[:1:-1]


def gmsh_box(n: int, wave: float = 0, filling: str = "hexes", order: int = 1) -> str:
    """Of n^3 cubes, with `wave` sin x sin y sin z added to each coordinate of each node."""
    tags: dict[Place, int] = {}
    rows: list[str] = []
    for shape, group, places in sorted(elements_of(n, filling), key=lambda element: element[1] == 1):
        between = [[places[int(k)] for k in corners] for corners in SHAPES[shape][2].split()] if order == 2 else []
        nodes = places + [tuple(sum(values) // len(ends) for values in zip(*ends, strict=True)) for ends in between]
        numbers = [SHAPES[shape][order - 1], 2, group, group, *(tags.setdefault(node, len(tags) + 1) for node in nodes)]
        rows.append(" ".join(map(str, [len(rows) + 1, *numbers])))
    lines = []
    for place, tag in tags.items():
        position = [quarters * math.pi / (2 * n) for quarters in place]
        shift = wave * math.prod(map(math.sin, position))
        lines.append(" ".join(map(str, [tag, *(x + shift for x in position)])))
    sides = [f'2 {2 + side} "periodic_{side // 2}_{"lr"[side % 2]}"' for side in range(6)]
    return gmsh_file({"PhysicalNames": ['3 1 "fluid"', *sides], "Nodes": lines, "Elements": rows})
