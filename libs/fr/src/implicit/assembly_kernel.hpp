#pragma once

#include <yoke/fr/implicit/tables.hpp>
#include <yoke/lanes.hpp>
#include <yoke/multigrid/linearisation.hpp>

namespace yoke::fr {

/// One shape's functions on one level: those of its points, or its linear ones.
struct BasisTables {
  int functions;
  int dim;
  int points;
  int flux_points;
  int face_starts[7];
  /// The values and then the slopes along each axis, as [function][point][1 + dim]. The flux points follow the others.
  const float* samples;
  /// A row for each output at each solution point, and then for each flux point: what it adds to each test function.
  SparseRows tests;
  /// A row for each axis at each solution point: what a jump at each flux point adds to the slope there.
  SparseRows lifts;
  /// As [flux point][axis]: what FaceSlopeKernel takes a unit of the jump there to add to the slope there.
  const float* face_lifts;

  KOKKOS_FORCEINLINE_FUNCTION const float* sample(int function, int point) const {
    return samples + (function * (points + flux_points) + point) * (1 + dim);
  }
};

/// What lies across a side.
struct SideLink {
  int shape;  ///< Of the neighbour, or -1 at a boundary.
  int face;
  int orientation;
  int rotation;  ///< As in Neighbour.
  int own_record;
  /// The neighbour's. A boundary's has the derivative of the state on the face first, and of its inflow last.
  int other_record;
  float weight;  ///< Of the jump, in this side's gradient.
};

/// Contracts the derivatives at points with the reference element's operators, into blocks of the Jacobian. A warp
/// takes one trial function in all of an element's blocks, and each lane a pair of variables.
struct AssemblyKernel {
  MeshTables<double> mesh;
  SlopeLayout layout;
  const BasisTables* bases;  ///< By shape.
  int shape;
  int max_functions;
  const SideLink* sides;
  const float* rotations;  ///< Of all the variables: each, and then its inverse.
  const float* in_volume;
  const float* on_faces;
  ElementRange batch;
  multigrid::Blocks blocks;  ///< From the block's first element and side on.
  double volume_unit;        ///< If it is not 0, rows are divided by the map's Jacobian in this unit.

  /// The column of one block that is being summed, and a term of it.
  struct Work {
    const Lanes& lanes;
    const BasisTables& basis;
    int element;
    int function;
    float* sums;   ///< As [test function][pair].
    float* terms;  ///< As [output][pair].
  };

  YOKE_HOST_DEVICE std::size_t scratch_bytes() const {
    return sizeof(float) * (max_functions + 1 + layout.dim) * layout.matrix();
  }
  ElementRange items() const { return {0, (batch.end - batch.first) * max_functions}; }

  KOKKOS_FUNCTION void operator()(const Lanes& lanes) const {
    const int item = element_of(lanes, ElementRange{0, 0});
    const int element = batch.first + item / max_functions;
    if (element >= batch.end) return;
    auto* scratch = lane_scratch<float>(lanes, scratch_bytes());
    const Work work{
        lanes, bases[shape], element, item % max_functions, scratch, scratch + max_functions * layout.matrix()};
    if (work.function < work.basis.functions) {
      clear(work, work.sums, work.basis.functions);
      add_own_volume_terms(work);
      add_own_face_terms(work);
      store(work, blocks.diagonals[element], work.basis.functions);
    }
    for (int face = 0; face < mesh.shape.faces; ++face) {
      const SideLink& side = side_of(work, face);
      const std::int64_t block = blocks.couplings[element * mesh.shape.faces + face];
      if (block < 0 || work.function >= bases[side.shape].functions) continue;
      clear(work, work.sums, work.basis.functions);
      add_neighbour_terms(work, face);
      store(work, block, bases[side.shape].functions);
    }
  }

 private:
  KOKKOS_FORCEINLINE_FUNCTION const SideLink& side_of(const Work& work, int face) const {
    return sides[work.element * mesh.shape.faces + face];
  }
  KOKKOS_FORCEINLINE_FUNCTION const float* volume_slopes(const Work& work, int point, int input) const {
    return in_volume + (std::int64_t{work.element - batch.first} * work.basis.points + point) * layout.volume_size() +
           input * (1 + layout.dim) * layout.matrix();
  }
  KOKKOS_FORCEINLINE_FUNCTION const float* face_slopes(std::int64_t record, int point, int input, bool enters) const {
    return on_faces + layout.face_offset(record, mesh.shape.trace_points, point, input, enters);
  }
  /// From this side's variables to the neighbour's, or back. Null if they are the same.
  KOKKOS_FORCEINLINE_FUNCTION const float* turn(const SideLink& side, bool back) const {
    return side.rotation == 0 ? nullptr : rotations + (2 * side.rotation - (back ? 1 : 2)) * layout.matrix();
  }

  KOKKOS_FORCEINLINE_FUNCTION void clear(const Work& work, float* matrices, int count) const {
    const int size = layout.matrix();
    for (int k = 0; k < count; ++k) each_lane(work.lanes, size, [&](int pair) { matrices[k * size + pair] = 0; });
  }

  /// sum += factor matrix
  KOKKOS_FORCEINLINE_FUNCTION void add(const Work& work, float* __restrict__ sum, float factor,
                                       const float* __restrict__ matrix) const {
    if (factor != 0) each_lane(work.lanes, layout.matrix(), [&](int pair) { sum[pair] += factor * matrix[pair]; });
  }

  /// sum += factor left matrix right, where null is the identity.
  KOKKOS_INLINE_FUNCTION void add(const Work& work, float* sum, float factor, const float* left, const float* matrix,
                                  const float* right) const {
    if (factor == 0 || (left == nullptr && right == nullptr)) return add(work, sum, factor, matrix);
    const int n = layout.variables;
    each_lane(work.lanes, n * n, [&](int pair) {
      const int row = pair % n, column = pair / n;
      float entry = 0;
      for (int j = right != nullptr ? 0 : column; j < (right != nullptr ? n : column + 1); ++j) {
        float turned = left != nullptr ? 0 : matrix[j * n + row];
        for (int i = 0; left != nullptr && i < n; ++i) turned += left[i * n + row] * matrix[j * n + i];
        entry += turned * (right != nullptr ? right[column * n + j] : 1);
      }
      sum[pair] += factor * entry;
    });
  }

  /// Adds a term to each test function that the row of `tests` reaches, and leaves it 0.
  KOKKOS_FORCEINLINE_FUNCTION void test(const Work& work, int row, float* term) const {
    work.basis.tests.for_each(row, [&](int function, double weight) {
      add(work, work.sums + function * layout.matrix(), static_cast<float>(weight), term);
    });
    clear(work, term, 1);
  }

  /// What the jumps at the flux points add to one row of `lifts`. On a simplex that has all of them.
  template <class Jump>
  KOKKOS_FORCEINLINE_FUNCTION float lifted(const Work& work, int row, const Jump& jump_at) const {
    const SparseRows& lifts = work.basis.lifts;
    return sum_over_lanes<float>(work.lanes, lifts.counts[row], [&](int k) {
      const int entry = k * lifts.rows + row;
      return static_cast<float>(lifts.values[entry]) * jump_at(lifts.columns[entry]);
    });
  }

  /// `find_inputs(add_input)` calls `add_input(input, factor, right)` for the trial function's share of each input.
  template <class FindInputs>
  KOKKOS_FORCEINLINE_FUNCTION void add_volume_terms(const Work& work, int point, const FindInputs& find_inputs) const {
    const int outputs = 1 + layout.dim, size = layout.matrix();
    bool has_terms = false;
    find_inputs([&](int input, float factor, const float* right) {
      if (factor == 0) return;
      if (!has_terms) clear(work, work.terms, outputs);
      has_terms = true;
      for (int output = 0; output < outputs; ++output)
        add(work, work.terms + output * size, factor, nullptr, volume_slopes(work, point, input) + output * size,
            right);
    });
    for (int output = 0; has_terms && output < outputs; ++output)
      test(work, point * outputs + output, work.terms + output * size);
  }

  KOKKOS_FORCEINLINE_FUNCTION void add_own_volume_terms(const Work& work) const {
    const BasisTables& basis = work.basis;
    bool has_boundary = false;
    for (int face = 0; face < mesh.shape.faces; ++face) has_boundary = has_boundary || side_of(work, face).shape < 0;
    for (int point = 0; point < basis.points; ++point) {
      add_volume_terms(work, point, [&](const auto& add_input) {
        const float* own = basis.sample(work.function, point);
        add_input(0, own[0], nullptr);
        for (int axis = 0; axis < layout.gradients; ++axis) {
          const int lifts = axis * basis.points + point;
          const auto jump_at = [&](int row) {
            return side_of(work, mesh.shape.flux_points[row].face).weight *
                   *basis.sample(work.function, basis.points + row);
          };
          if (has_boundary) {
            basis.lifts.for_each(lifts, [&](int row, double lift) {
              const FluxPoint& on = mesh.shape.flux_points[row];
              if (const SideLink& side = side_of(work, on.face); side.shape < 0)
                add_input(1 + axis, static_cast<float>(lift) * jump_at(row),
                          face_slopes(side.other_record, on.point, 0, false));
            });
          }
          const float corrected = own[1 + axis] - lifted(work, lifts, jump_at);
          add_input(1 + axis, corrected, nullptr);
        }
        for (int axis = 0; axis < layout.own_slopes; ++axis)
          add_input(1 + layout.gradients + axis, own[1 + axis], nullptr);
      });
    }
  }

  KOKKOS_FORCEINLINE_FUNCTION void add_own_face_terms(const Work& work) const {
    const BasisTables& basis = work.basis;
    clear(work, work.terms, 1);
    for (int row = 0; row < basis.flux_points; ++row) {
      const FluxPoint& on = mesh.shape.flux_points[row];
      const SideLink& side = side_of(work, on.face);
      const float* own = basis.sample(work.function, basis.points + row);
      bool has_terms = false;
      for (int input = 0; input < layout.across(); ++input) {
        has_terms = has_terms || own[input] != 0;
        add(work, work.terms, own[input], face_slopes(side.own_record, on.point, input, false));
      }
      if (!has_terms) continue;
      if (side.shape < 0) {
        add(work, work.terms, own[0], nullptr, face_slopes(side.own_record, on.point, layout.across(), false),
            face_slopes(side.other_record, on.point, 0, false));
      }
      const int there = side.shape < 0 ? on.point : on.across[side.orientation];
      add(work, work.terms, -own[0], turn(side, true), face_slopes(side.other_record, there, layout.across(), true),
          turn(side, false));
      test(work, basis.points * (1 + layout.dim) + row, work.terms);
    }
  }

  KOKKOS_FORCEINLINE_FUNCTION void add_neighbour_terms(const Work& work, int face) const {
    const BasisTables& basis = work.basis;
    const SideLink& side = side_of(work, face);
    const BasisTables& other = bases[side.shape];
    const auto point_across = [&](int row) { return mesh.shape.flux_points[row].across[side.orientation]; };
    const auto sample_across = [&](int row) {
      return other.sample(work.function, other.points + other.face_starts[side.face] + point_across(row));
    };
    const int first = basis.face_starts[face], end = basis.face_starts[face + 1];
    for (int point = 0; side.weight != 0 && point < basis.points; ++point) {
      add_volume_terms(work, point, [&](const auto& add_input) {
        for (int axis = 0; axis < layout.gradients; ++axis) {
          const float slope = lifted(work, axis * basis.points + point,
                                     [&](int row) { return row >= first && row < end ? *sample_across(row) : 0; });
          add_input(1 + axis, side.weight * slope, turn(side, true));
        }
      });
    }
    clear(work, work.terms, 1);
    for (int row = first; row < end; ++row) {
      const float* theirs = sample_across(row);
      add(work, work.terms, theirs[0], nullptr, face_slopes(side.own_record, row - first, layout.across(), false),
          turn(side, true));
      bool has_terms = false;
      for (int input = 0; input < layout.across(); ++input) {
        has_terms = has_terms || theirs[input] != 0;
        add(work, work.terms, -theirs[input], turn(side, true),
            face_slopes(side.other_record, point_across(row), input, true), nullptr);
      }
      if (has_terms) test(work, basis.points * (1 + layout.dim) + row, work.terms);
    }
  }

  /// Into a block whose columns have this many functions.
  KOKKOS_FORCEINLINE_FUNCTION void store(const Work& work, std::int64_t block, int columns) const {
    const int n = layout.variables, functions = work.basis.functions;
    if constexpr (on_gpu) wait_for_warp();
    float* first = blocks.values + block + work.function * functions * n;
    each_lane(work.lanes, functions * n, [&](int row) {
      const int i = row % functions;
      const auto factor =
          static_cast<float>(volume_unit == 0 ? 1 : volume_unit * mesh.shape.weights[i] / mesh.volume(work.element, i));
      for (int v = 0; v < n; ++v)
        first[v * columns * functions * n + row] += factor * work.sums[(i * n + v) * n + row / functions];
    });
    if constexpr (on_gpu) wait_for_warp();
  }
};

}  // namespace yoke::fr
