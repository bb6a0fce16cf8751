#pragma once

#include "kernels/element_reader.hpp"
#include "physics/boundary/conditions.hpp"

namespace yoke::flow {

struct BoundaryEntry {
  BoundaryType type;
  int program;  ///< Where its values' bytecode starts.
};

/// Plays the other side of each boundary face, one point a thread: gives the element the state on the face, and
/// leaves the flux that needs no gradient as its own share.
template <class Real, int Dim>
struct BoundaryKernel {
  MeshTables<Real> mesh;
  Physics<double> physics;
  const BoundaryFace* faces;
  const BoundaryEntry* boundaries;
  const Instruction* code;
  double time;
  bool with_flux;  ///< Without it the element's values stay in the slot, as monitors need.

  KOKKOS_FUNCTION void operator()(std::int64_t index) const {
    const int face_points = power(mesh.line->points, Dim - 1);
    const BoundaryFace& face = faces[index / face_points];
    const int point = static_cast<int>(index % face_points);
    const BoundaryEntry& boundary = boundaries[face.boundary];
    const ElementReader<Real, Dim> element(mesh, face.element);

    double inputs[InputState];
    element.locate(line_start(mesh.line->points, face.face / 2, point), face.face, inputs);
    inputs[InputTime] = time;
    double values[GivenCount] = {};
    evaluate(code + boundary.program, inputs, values);
    const Given<double, Dim> given{values[GivenRho], gather<double, Dim>(values + GivenU, 1), values[GivenP],
                                   values[GivenTemperature]};

    const std::int64_t side = std::int64_t{face.element} * 2 * Dim + face.face;
    Real* slot = element.slot(mesh.other[side], point);
    const Fluid<double, Dim> inside(physics.gas, gather<double, Dim + 2>(slot, face_points));
    const Vector<double, Dim> area = element.outward_area(face.face, point);
    const double size = std::sqrt(dot(area, area));
    const Vector<double, Dim> normal = 1 / size * area;

    const Ghost<double, Dim> ghost = make_ghost(boundary.type, physics.gas, inside, given, normal);
    if (mesh.own[side].exists()) scatter(ghost.on_face, element.slot(mesh.own[side], point), face_points);
    if (with_flux) scatter(-size * boundary_flux(physics, inside, ghost, given, normal), slot, face_points);
  }
};

}  // namespace yoke::flow
