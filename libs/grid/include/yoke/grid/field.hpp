#pragma once

#include <yoke/grid/grid.hpp>

namespace yoke::grid {

/// Values in a grid's cells, with layers of ghost cells round this rank's block. Declare it where it stays, as a member
/// of the solver. Like a Kokkos view, a copy is the same values, and is what a kernel captures. Two fields of one shape
/// can be exchanged by std::swap, and each keeps its name and its use.
template <int Dim, class Real = double>
class Field {
  static_assert(std::is_same_v<Real, double> || std::is_same_v<Real, float>, "a field holds double or float");
  using Memory = ExecutionSpace::memory_space;

 public:
  using View = Kokkos::View<Real****, Kokkos::LayoutStride, Memory, Kokkos::MemoryUnmanaged>;
  using Vector = Kokkos::View<Real*, Memory, Kokkos::MemoryUnmanaged>;

  Field(Grid<Dim>& grid, const std::string& name, int components = 1, int ghosts = 0, Use use = Use::State) {
    storage_.components = components;
    storage_.ghosts = ghosts;
    storage_.is_single = std::is_same_v<Real, float>;
    grid.declare(name, use, storage_);
    for (int axis = 0; axis < 3; ++axis) {
      const int width = axis < Dim && grid.own().count() > 0 ? ghosts : 0;
      first_[axis] = grid.own().first[axis] - width;
      extents_[axis] = grid.own().extent(axis) + 2 * width;
    }
  }

  /// Takes an index for each dimension, counted in the whole grid, and then the component if there are several.
  template <class... Indices>
  KOKKOS_FORCEINLINE_FUNCTION Real& operator()(Indices... indices) const {
    static_assert(sizeof...(indices) == Dim || sizeof...(indices) == Dim + 1,
                  "give an index for each dimension, and perhaps a component");
    const int at[4] = {indices...};
    return data()[storage_.offset(at[0], Dim > 1 ? at[1] : 0, Dim > 2 ? at[2] : 0, at[Dim])];
  }

  KOKKOS_FUNCTION int components() const { return storage_.components; }
  KOKKOS_FORCEINLINE_FUNCTION Real* data() const { return static_cast<Real*>(storage_.data); }

  /// Indexed (i, j, k, component) from this rank's first ghost cell, whatever the dimension.
  View view() const {
    return View(data() + storage_.offset(first_[0], first_[1], first_[2], 0),
                Kokkos::LayoutStride(extents_[0], 1, extents_[1], storage_.stride_y, extents_[2], storage_.stride_z,
                                     components(), storage_.stride_component));
  }
  /// All its memory as one vector, for Kokkos Kernels. That includes the ghost cells, and zeros between the rows.
  Vector flat() const { return Vector(data(), static_cast<std::size_t>(storage_.size)); }
  /// A field of this shape in other memory, which has `flat().size()` values.
  Field in(Real* memory) const {
    Field other = *this;
    other.storage_.data = memory;
    return other;
  }

  operator const Storage&() const { return storage_; }

 private:
  Storage storage_;
  int first_[3];
  int extents_[3];
};

}  // namespace yoke::grid
