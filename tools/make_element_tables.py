"""Writes the libraries' two tables of outside figures. Needs `pip install pyfr==3.1 gmsh`."""

import textwrap
from importlib.resources import files
from pathlib import Path

import gmsh

LIBS = Path(__file__).parents[1] / "libs"
HEAD = "// Written by tools/make_element_tables.py.\n"


def point_set(folder: str, prefix: str, dim: int) -> str:
    path = next(file for file in (files("pyfr.quadrules") / folder).iterdir() if file.name.startswith(prefix))
    rows = [line.split() for line in path.read_text().splitlines() if line.strip()]
    numbers = ", ".join(repr(float(word)) for row in rows for word in row[:dim])
    return "{" + "\n ".join(textwrap.wrap(numbers, 116)) + "},\n"


def point_sets() -> str:
    """Only the face rules keep their weights, as a third number."""
    tables = {
        "williams_shunn": [point_set("tri", f"williams-shunn-n{n}-", 2) for n in (3, 6, 10, 15, 21, 28)],
        "shunn_ham": [point_set("tet", f"shunn-ham-n{n}-", 3) for n in (4, 10, 20, 35, 56, 84)],
        "witherden_vincent": [point_set("tri", f"witherden-vincent-n{n}-", 3) for n in (7, 15, 19, 28, 37, 49)],
    }
    return "".join(f"const PointSets {name} = {{\n{''.join(sets)}}};\n" for name, sets in tables.items())


def gmsh_types() -> str:
    """Each node is three digits: its place in the element's lattice."""
    gmsh.initialize()
    gmsh.option.setNumber("General.AbortOnError", 0)  # It lacks a part of its prisms that is not needed here.
    text = ""
    for shape in ("Line", "Triangle", "Quadrangle", "Tetrahedron", "Prism", "Pyramid", "Hexahedron"):
        for order in range(1, 5):
            number = gmsh.model.mesh.getElementType(shape, order)
            _, dim, _, count, flat, _ = gmsh.model.mesh.getElementProperties(number)
            from_zero = {"Triangle": 2, "Tetrahedron": 3, "Prism": 2}.get(shape, 0)
            digits = ""
            for node in range(count):
                at = list(flat[dim * node : dim * node + dim])
                if shape == "Pyramid":
                    unit = [(at[0] + 1 - at[2]) / 2, (at[1] + 1 - at[2]) / 2, at[2]]
                else:
                    unit = [x if axis < from_zero else (x + 1) / 2 for axis, x in enumerate(at)]
                digits += "".join(str(round(order * x)) for x in unit).ljust(3, "0")
            name = {"Quadrangle": "Quad", "Hexahedron": "Hex"}.get(shape, shape)
            text += f'{{{number}, Shape::{name}, {order}, "{digits}"}},\n'
    return text


(LIBS / "element/src/point_sets.inc").write_text(
    HEAD + "// For their sources and licence, see point_sets.credit.\n" + point_sets()
)
(LIBS / "mesh/src/gmsh_types.inc").write_text(HEAD + gmsh_types())
