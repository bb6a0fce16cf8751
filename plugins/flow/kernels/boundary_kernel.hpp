#pragma once

#include "kernels/element_reader.hpp"
#include "physics/boundary/conditions.hpp"

namespace yoke::flow {

struct BoundaryEntry {
  BoundaryType type;
  int program;  ///< Where its values' bytecode starts.
};

struct BoundaryPoint {
  int element;
  std::int32_t boundary : 20;
  std::int32_t row : 12;
};

/// Plays the other side of each boundary face, one point a thread: gives the element the state on the face, and
/// leaves the flux that needs no gradient as its own share.
template <class Real, int Dim>
struct BoundaryKernel {
  MeshTables<Real> mesh;
  Physics<double> physics;
  const BoundaryPoint* points;
  const BoundaryEntry* boundaries;
  const Instruction* code;
  double time;
  bool with_flux;  ///< Without it the element's values stay in the slot, as monitors need.

  KOKKOS_FUNCTION void operator()(std::int64_t index) const {
    const int row = points[index].row;
    const int stride = mesh.shape.slot_points;
    const BoundaryEntry& boundary = boundaries[points[index].boundary];
    const ElementReader<Real, Dim> element(mesh, points[index].element);

    double inputs[InputState];
    element.locate(mesh.shape.points + row, inputs);
    inputs[InputTime] = time;
    double values[GivenCount] = {};
    evaluate(code + boundary.program, inputs, values);
    const Given<double, Dim> given{values[GivenRho], gather<double, Dim>(values + GivenU, 1), values[GivenP],
                                   values[GivenTemperature]};

    Real* slot = element.own_slot(element.other(row), row);
    const Fluid<double, Dim> inside(physics.gas, gather<double, Dim + 2>(slot, stride));
    const Vector<double, Dim> area = element.outward_area(row);
    const double size = std::sqrt(dot(area, area));
    const Vector<double, Dim> normal = 1 / size * area;

    const Ghost<double, Dim> ghost = make_ghost(boundary.type, physics.gas, inside, given, normal);
    if (element.own(row).exists()) scatter(ghost.on_face, element.own_slot(element.own(row), row), stride);
    if (!with_flux) return;
    scatter(-size * boundary_flux(physics, inside, ghost, given, normal), slot, stride);
    if (mesh.mail == nullptr) return;
    Kokkos::atomic_fetch_min(mesh.mail + mesh.inboxes[element.side(mesh.shape.face_rows[row].face)],
                             static_cast<Real>(Fluid<double, Dim>(physics.gas, ghost.outside).entropy(physics.gas)));
  }
};

}  // namespace yoke::flow
