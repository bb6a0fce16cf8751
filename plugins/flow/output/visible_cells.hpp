#pragma once

#include <yoke/field_series.hpp>

#include "survey/site_set.hpp"

namespace yoke::flow {

/// A part of the mesh as VTK's cells, with a site for each of their points. Neighbours share none, since the solution
/// jumps between them. The order is the greater of the solution's and the geometry's.
struct VisibleCells {
  SiteSet sites;
  VtkCells cells;
};

/// Each block has one pattern.
VisibleCells domain_cells(const Discretisation& scheme);
/// The faces look out of the fluid.
VisibleCells boundary_cells(const Discretisation& scheme, int boundary);

}  // namespace yoke::flow
