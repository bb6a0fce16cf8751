"""Meshes the ONERA M6 wing with straight tetrahedra, for the Euler equations. It needs Gmsh's Python module.

The geometry is the STEP file of NASA's Turbulence Modeling Resource, in millimetres, plain or compressed by xz.
The mesh is in metres, with x along the chord, y up and z along the span, so that `free-stream.degrees` is the angle of
attack. Its boundaries are wing, symmetry and farfield. Give `mesh.curve: [wing]` with it.
With Gmsh 5.0, the defaults give 209,000 tetrahedra.
"""

import argparse
import lzma
import math
import tempfile
from pathlib import Path

import gmsh

FAR_RADIUS = 12.0
ROOT_CHORD = 0.81


def import_wing(geometry: Path) -> list[tuple[int, int]]:
    gmsh.option.setString("Geometry.OCCTargetUnit", "M")
    with tempfile.NamedTemporaryFile(suffix=".stp") as plain:
        plain.write(lzma.decompress(geometry.read_bytes()) if geometry.suffix == ".xz" else geometry.read_bytes())
        plain.flush()
        wing: list[tuple[int, int]] = gmsh.model.occ.importShapes(plain.name)
    gmsh.model.occ.rotate(wing, 0, 0, 0, 1, 0, 0, math.pi / 2)
    return wing


def make_domain(geometry: Path) -> dict[str, list[int]]:
    """A half ball less the wing. Gives the surfaces of each boundary."""
    wing = import_wing(geometry)
    half_ball = gmsh.model.occ.addSphere(ROOT_CHORD / 2, 0, 0, FAR_RADIUS, angle1=0)
    fluid, _ = gmsh.model.occ.cut([(3, half_ball)], wing)
    gmsh.model.occ.synchronize()
    surfaces: dict[str, list[int]] = {"wing": [], "symmetry": [], "farfield": []}
    for _, surface in gmsh.model.getBoundary(fluid, oriented=False):
        _, _, _, x_max, _, z_max = gmsh.model.getBoundingBox(2, surface)
        name = "wing" if x_max < FAR_RADIUS / 2 else "farfield" if z_max > FAR_RADIUS / 2 else "symmetry"
        surfaces[name].append(surface)
    for name, tags in surfaces.items():
        gmsh.model.addPhysicalGroup(2, tags, name=name)
    gmsh.model.addPhysicalGroup(3, [tag for _, tag in fluid], name="fluid")
    return surfaces


def grow_from(kind: str, tags: list[int], size: float, growth: float) -> int:
    """A field of sizes that grow linearly with the distance from some curves or surfaces."""
    field = gmsh.model.mesh.field
    distance = field.add("Distance")
    field.setNumbers(distance, kind, tags)
    field.setNumber(distance, "Sampling", 1000 if kind == "CurvesList" else 150)
    sizes: int = field.add("MathEval")
    field.setString(sizes, "F", f"{size} + {growth} * F{distance}")
    return sizes


def set_sizes(wing: list[int], size: float, growth: float) -> None:
    """The smallest elements are at the nose and the round tip, whose radii are about a hundredth of the chord, and at
    the trailing edge, which sets the lift."""
    curves = {curve for _, curve in gmsh.model.getBoundary([(2, tag) for tag in wing], False, False)}
    boxes = {curve: gmsh.model.getBoundingBox(1, curve) for curve in curves}
    leading_edge = [curve for curve, box in boxes.items() if box[0] < 0.01 and box[5] > 1]
    trailing_edge = [curve for curve, box in boxes.items() if box[0] > 0.7 and box[5] - box[2] > 1]
    tip = [curve for curve, box in boxes.items() if box[2] > 1]
    fields = [
        grow_from("SurfacesList", wing, size, growth),
        grow_from("CurvesList", leading_edge + trailing_edge + tip, size / 4, growth),
    ]
    smallest = gmsh.model.mesh.field.add("Min")
    gmsh.model.mesh.field.setNumbers(smallest, "FieldsList", fields)
    gmsh.model.mesh.field.setAsBackgroundMesh(smallest)
    gmsh.option.setNumber("Mesh.MeshSizeMax", FAR_RADIUS / 4)
    gmsh.option.setNumber("Mesh.MeshSizeFromPoints", 0)
    gmsh.option.setNumber("Mesh.MeshSizeExtendFromBoundary", 0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("geometry", type=Path)
    parser.add_argument("output", type=Path, help="a .msh or .su2 file")
    parser.add_argument("--size", type=float, default=0.019, help="of the elements on the wing, in metres")
    parser.add_argument("--growth", type=float, default=0.2, help="of the size, for each metre from the wing")
    arguments = parser.parse_args()
    gmsh.initialize()
    gmsh.option.setNumber("General.Verbosity", 2)
    set_sizes(make_domain(arguments.geometry)["wing"], arguments.size, arguments.growth)
    gmsh.option.setNumber("Mesh.OptimizeThreshold", 0.4)
    gmsh.model.mesh.generate(3)
    gmsh.option.setNumber("Mesh.Binary", 1)
    gmsh.write(str(arguments.output))
    print(f"{len(gmsh.model.mesh.getElementsByType(4)[0])} tetrahedra")
    gmsh.finalize()


if __name__ == "__main__":
    main()
