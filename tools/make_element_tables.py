"""Writes the libraries' tables of outside figures. Needs `pip install pyfr==3.1 gmsh h5py`."""

import tempfile
import textwrap
from importlib.resources import files
from pathlib import Path

import gmsh
import h5py

LIBS = Path(__file__).parents[1] / "libs"
HEAD = "// Written by tools/make_element_tables.py.\n"


def point_set(folder: str, prefix: str, dim: int) -> str:
    path = next(file for file in (files("pyfr.quadrules") / folder).iterdir() if file.name.startswith(prefix))
    rows = [line.split() for line in path.read_text().splitlines() if line.strip()]
    numbers = ", ".join(repr(float(word)) for row in rows for word in row[:dim])
    return "{" + "\n ".join(textwrap.wrap(numbers, 116)) + "},\n"


def point_sets() -> str:
    """Only the rules for anti-aliasing keep their weights, after each point."""
    tables = {
        "williams_shunn": [point_set("tri", f"williams-shunn-n{n}-", 2) for n in (3, 6, 10, 15, 21, 28)],
        "shunn_ham": [point_set("tet", f"shunn-ham-n{n}-", 3) for n in (4, 10, 20, 35, 56, 84)],
        "witherden_vincent": [point_set("tri", f"witherden-vincent-n{n}-", 3) for n in (7, 15, 19, 28, 37, 49)],
        "witherden_vincent_tetrahedra": [
            *(point_set("tet", f"witherden-vincent-n{n}-", 4) for n in (14, 35, 59)),
            *(point_set("tet", f"witherden-n{n}-", 4) for n in (96, 145, 213)),
        ],
    }
    return "".join(f"const PointSets {name} = {{\n{''.join(sets)}}};\n" for name, sets in tables.items())


SHAPES = {
    "Line": "Line",
    "Triangle": "Triangle",
    "Quadrangle": "Quad",
    "Tetrahedron": "Tetrahedron",
    "Prism": "Prism",
    "Pyramid": "Pyramid",
    "Hexahedron": "Hex",
}


def nodes_of_type(number: int) -> list[list[float]]:
    _, dim, _, count, flat, _ = gmsh.model.mesh.getElementProperties(number)
    return [list(flat[dim * node : dim * node + dim]) for node in range(count)]


def digits_of(shape: str, order: int, nodes: list[list[float]]) -> str:
    """Each node is three digits: its place in the element's lattice."""
    from_zero = {"Triangle": 2, "Tetrahedron": 3, "Prism": 2}.get(shape, 0)
    digits = ""
    for at in nodes:
        if shape == "Pyramid":
            unit = [(at[0] + 1 - at[2]) / 2, (at[1] + 1 - at[2]) / 2, at[2]]
        else:
            unit = [x if axis < from_zero else (x + 1) / 2 for axis, x in enumerate(at)]
        digits += "".join(str(round(order * x)) for x in unit).ljust(3, "0")
    return digits


def gmsh_types() -> str:
    """An incomplete type has the first nodes of the complete one: those on its corners and edges."""
    text = ""
    for shape, name in SHAPES.items():
        for order in range(1, 7):
            complete, incomplete = (gmsh.model.mesh.getElementType(shape, order, bare) for bare in (False, True))
            digits = digits_of(shape, order, nodes_of_type(complete))
            text += f'{{{complete}, {incomplete}, Shape::{name}, {order}, "{digits}"}},\n'
    return text


def in_cgns_order(number: int) -> list[list[float]]:
    """Has Gmsh write its reference element as CGNS."""
    nodes = nodes_of_type(number)
    dim, tags = len(nodes[0]), list(range(1, len(nodes) + 1))
    gmsh.clear()
    entity = gmsh.model.addDiscreteEntity(dim)
    gmsh.model.mesh.addNodes(dim, entity, tags, [x for node in nodes for x in [*node, 0, 0][:3]])
    gmsh.model.mesh.addElementsByType(entity, number, [1], tags)
    with tempfile.TemporaryDirectory() as folder:
        gmsh.write(f"{folder}/element.cgns")
        with h5py.File(f"{folder}/element.cgns") as file:
            names: list[str] = []
            file.visit(names.append)
            found = {name.split("/")[-2]: file[name][:] for name in names if name.endswith("/ data")}
    return [[found["Coordinate" + axis][node - 1] for axis in "XYZ"[:dim]] for node in found["ElementConnectivity"]]


def cgns_orders() -> str:
    text = ""
    for shape, name in SHAPES.items():
        for order in range(1, 5):
            digits = digits_of(shape, order, in_cgns_order(gmsh.model.mesh.getElementType(shape, order)))
            text += f'{{Shape::{name}, {order}, "{digits}"}},\n'
    return text


gmsh.initialize()
gmsh.option.setNumber("General.Terminal", 0)
gmsh.option.setNumber("General.AbortOnError", 0)  # It lacks a part of its prisms that is not needed here.
(LIBS / "element/src/point_sets.inc").write_text(
    HEAD + "// For their sources and licence, see point_sets.credit.\n" + point_sets()
)
(LIBS / "mesh/src/gmsh_types.inc").write_text(HEAD + gmsh_types())
(LIBS / "mesh/src/cgns_orders.inc").write_text(HEAD + cgns_orders())
