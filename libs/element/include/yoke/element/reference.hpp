#pragma once

#include <yoke/element/basis.hpp>
#include <yoke/element/line.hpp>

namespace yoke::element {

struct AntiAliasing {
  bool flux = false;
  bool surface_flux = false;
};

/// The points and operators of flux reconstruction on one shape, in the variant that recovers nodal DG. Flux points lie
/// on the faces, and are numbered face by face.
struct ReferenceElement {
  ReferenceElement(Shape own_shape, int own_order, const AntiAliasing& anti_aliasing, PointSet set = PointSet::Gauss);

  int dim() const { return info(shape).dim; }
  int point_count() const { return static_cast<int>(points.size()); }
  int face_count() const { return static_cast<int>(face_starts.size()) - 1; }
  int flux_point_count() const { return face_starts.back(); }
  int quadrature_point_count() const { return static_cast<int>(quadrature_points.size()); }

  Shape shape;
  int order;
  PointSet point_set;  ///< With Lobatto's there is no anti-aliasing.
  std::vector<Point> points;
  NodalBasis basis;
  std::vector<double> weights;  ///< The integral of each basis function.

  std::vector<int> face_starts = {0};
  std::vector<Point> flux_points;
  std::vector<double> face_weights;
  /// By orientation and flux point: the neighbour's number for that point of the face.
  std::vector<int> across;

  /// Where volume fluxes are taken: the solution points, unless they are over-integrated.
  bool over_integrates;
  std::vector<Point> quadrature_points;

  Matrix to_faces;
  Matrix to_quadrature_points;
  /// From the outward fluxes at flux points, to what they add to the divergence.
  Matrix lift;
  /// From the solution and then the jumps at flux points, to the corrected derivatives along each axis in turn.
  Matrix gradient;
  /// From the outward fluxes at flux points and then the fluxes along each axis in turn, to the corrected divergence.
  Matrix divergence;
};

/// The most points that a face of this shape has.
int points_on_face(Shape face, int order, const AntiAliasing& anti_aliasing);

}  // namespace yoke::element
