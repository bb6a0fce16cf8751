#pragma once

#include <algorithm>
#include <any>
#include <functional>
#include <optional>
#include <yoke/context.hpp>
#include <yoke/element/line.hpp>
#include <yoke/element/reference.hpp>
#include <yoke/fr/pointwise/ldg.hpp>
#include <yoke/fr/scheme/inputs.hpp>
#include <yoke/fr/scheme/slope_layout.hpp>
#include <yoke/fr/system/types.hpp>
#include <yoke/mesh/partition.hpp>

namespace yoke::fr {

using namespace mesh;

template <class Real>
inline constexpr Precision precision_of = sizeof(Real) == sizeof(float) ? Precision::Single : Precision::Double;

/// A system with its parameters, compiled for one precision and dimension, in a form that code outside nvcc can carry.
/// See compile.hpp.
struct CompiledSystem {
  Precision precision = Precision::Double;
  int dim = 0;
  int variables = 0;
  int stored = 0;  ///< The variables, and then the fixed values.
  bool diffuses = false;
  unsigned fused_orders = 0;  ///< A bit for each order that has the fused kernels.
  /// On the host, from `stored` primitive values to conserved ones. Gives whether they are finite and admissible.
  std::function<bool(const double* primitives, double* conserved)> to_conserved;
  std::function<bool(const double* conserved, double* primitives)> to_primitive;  ///< Likewise.
  std::any kernels;  ///< A SystemKernels of that precision.
  std::optional<FluidLayout> fluid = {};
  // On the host, of conserved values: see `has_incoming_wave`, and the system's member. That one may be empty.
  std::function<bool(const double* conserved, const Point& normal)> has_incoming_wave = {};
  std::function<bool(const double* conserved)> needs_subcells = {};
  bool needs_gradient = false;        ///< For diffusion or for its source.
  bool has_derivative_terms = false;  ///< See `derivative_terms`.
  bool has_source = false;            ///< One of its own.
  bool has_stiff_source = false;
  bool has_loads = false;
  bool has_packs = false;  ///< Whether it has the processor's kernels with vector instructions.
  bool is_axisymmetric = false;
  SlopeLayout slopes = {};

  int fixed_count() const { return stored - variables; }
  /// Of a velocity or a force.
  int components() const { return is_axisymmetric ? 3 : dim; }
};

struct FilterSettings {
  Vector<double, max_variables> minima;  ///< Each primitive variable stays above its own, which may be minus infinity.
  double entropy_tolerance;
  int bisections;
};

/// Finite-volume subcells, blended into a split form: see kernels/subcell_indicator.hpp.
struct SubcellSettings {
  Vector<bool, max_variables> is_positive;  ///< Of each primitive variable.
  double max_blending;
};

/// Volume terms as sums of two-point fluxes, on Lobatto points: see pointwise/split_form.hpp.
struct SplitSettings {
  int two_point_flux = 0;      ///< Which of the system's.
  bool central_faces = false;  ///< It also takes the Riemann solver's place between elements.
  std::optional<SubcellSettings> subcells = {};
};

/// Writes a system's fixed values at a position in an element. Several threads may call it at once.
using FixedFields = std::function<void(const Element& element, const Point& position, double* values)>;

struct Boundary {
  int type;  ///< One of the system's own, or a CommonBoundary.
  Role role;
  Program values;               ///< Of the position, the time and the fixed values.
  std::any find_ghosts = {};    ///< For an ExtensionBoundary, its FindGhosts.
  bool has_added_flux = false;  ///< Whether a stage term gives a part of its flux.
  bool has_integrals = false;   ///< Whether a stage term finds those of the system's `boundary_integrands`.
  int perturbed_vector = -1;    ///< The first of the values to which a stage term adds a vector, if any.
  int wall_velocity = -1;       ///< The first of the values that are a sliding wall's velocity, if any.
  std::vector<std::pair<int, std::string>> positive_values = {};  ///< The place and the key of each.
  std::optional<double> free_stream_pressure = {};                ///< Of a far field, if that is constant.
};

/// All that defines the right-hand side on a mesh, and the initial state.
struct SchemeSettings {
  std::string name;  ///< Of the solver, for messages, checkpoints and the tuner.
  CompiledSystem system;
  int dim = 0;
  int order = 0;
  AntiAliasing anti_aliasing;
  bool general_kernels = false;  ///< For quads and hexes too.
  bool scalar_kernels = false;   ///< Those of a GPU, even on the processor.
  LdgSettings ldg;               ///< For a system that diffuses.
  std::optional<FilterSettings> filter;
  std::optional<SplitSettings> split;  ///< Needs the fused kernels for every element.
  Program initial;  ///< Writes the primitive variables. It may read the position, the time and the fixed values.
  FixedFields fixed;
  bool project_initial = false;
  Vector<bool, max_variables> is_positive = {};  ///< Of each primitive variable.
  double duration = 0;                           ///< Of the run, or 0 in a steady solve.
  std::vector<Boundary> boundaries;
  bool subgrid = false;               ///< Whether the system's eddy viscosity acts.
  bool artificial_viscosity = false;  ///< Never beside a subgrid model, and only if the compiled system diffuses.
  bool overlap = true;                ///< Whether interior elements are computed while faces travel.
  /// For each vector among the stored values, its first entry and its number of components.
  std::vector<std::array<int, 2>> vectors = {};

  PointSet point_set() const { return split ? PointSet::Lobatto : PointSet::Gauss; }
  bool has_subcells() const { return split && split->subcells; }
  bool has_filter_widths() const { return subgrid || artificial_viscosity; }
  /// Whether each element sends a number to its neighbours after a stage.
  bool captures_shocks() const { return filter || has_subcells(); }
  bool has_unsteady_boundary() const {
    return std::any_of(boundaries.begin(), boundaries.end(),
                       [](const Boundary& one) { return one.values.reads_input(InputTime); });
  }
  bool has_boundary_integrals() const {
    return std::any_of(boundaries.begin(), boundaries.end(), [](const Boundary& one) { return one.has_integrals; });
  }
  /// A gradient that only a source reads is central, since no side of it is upwind.
  LdgSettings ldg_in_use() const {
    return system.diffuses ? ldg : system.needs_gradient ? LdgSettings{0} : LdgSettings{};
  }
  /// Changes whenever the stable step would, on the same mesh.
  int resolution() const { return split ? -order : order; }
};

}  // namespace yoke::fr
