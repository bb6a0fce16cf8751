#pragma once

#include <numeric>
#include <yoke/fr/packed/element_pack.hpp>
#include <yoke/fr/scheme/workspace_layout.hpp>

namespace yoke::fr {

/// One thread's copy of a pack of elements, and the moves between it and the registers, metrics and traces. These are
/// the same for every system of V variables.
template <class Real, int Dim, int V>
class PackWorkspace {
 public:
  using Number = Pack<Real>;
  using Values = Vector<Number, V>;
  static constexpr int lanes = Number::lanes;

  PackWorkspace(const Block& block, int row_count)
      : rows(row_count),
        across(block.reference.flux_point_count()),
        input(block.reference.point_count()),
        metrics(block.layout.size()),
        rates(static_cast<std::size_t>(lanes) * V * block.reference.point_count()),
        element_(block.reference),
        in_order_(block.layout.size()),
        expanded_(static_cast<std::size_t>(lanes) * block.layout.size()) {
    std::iota(in_order_.begin(), in_order_.end(), 0);
    for (int v = 0; v < V; ++v) {
      for (int point = 0; point < element_.point_count(); ++point) by_points_.push_back(point * V + v);
    }
  }

  std::vector<Values> rows;    ///< See WorkspaceLayout.
  std::vector<Values> across;  ///< See PackReader.
  std::vector<Values> input;   ///< For the terms that need it once the divergence has taken its rows.
  std::vector<Number> metrics;
  bool has_records = false;
  std::vector<Real> rates;  ///< As in a register.

  int register_size() const { return static_cast<int>(by_points_.size()); }

  void load(const Real* values, const ElementPack<Real>& elements, Values* to) const {
    to_packs(elements.in(values, register_size()), register_size(), by_points_.data(), to->entries);
  }
  void store(const Values* from, const ElementPack<Real>& elements, Real* values) const {
    from_packs(from->entries, by_points_.data(), register_size(), elements.in(values, register_size()));
  }

  /// Of curved elements, only the entries from `first` to `end` of their records.
  [[gnu::noinline]] void load_metrics(const MeshTables<Real>& mesh, const ElementPack<Real>& elements, int first,
                                      int end) {
    has_records =
        mesh.any_curved && std::any_of(mesh.curved + elements.first, mesh.curved + elements.first + elements.count,
                                       [](int place) { return place >= 0; });
    if (!has_records)
      return to_packs(elements.in(mesh.affine_metrics, metric_size(Dim)), metric_size(Dim), in_order_.data(),
                      metrics.data());
    std::array<const Real*, lanes> records{};
    for (int lane = 0; lane < lanes; ++lane) {
      const std::int64_t place = mesh.curved[elements[lane]];
      records[lane] = first + (place >= 0 ? mesh.curved_metrics + place * mesh.layout.size()
                                          : as_record(mesh, elements[lane], lane));
    }
    to_packs(records, end - first, in_order_.data() + first, metrics.data());
  }

  /// From the traces that `links` name to rows by flux point, with 0 where there is none. `Turned` ones are in the
  /// neighbours' numbering.
  template <bool Turned>
  [[gnu::noinline]] void read_traces(const MeshTables<Real>& mesh, const Link* links, const Real* traces,
                                     const ElementPack<Real>& elements, Values* to) const {
    std::fill_n(to, element_.flux_point_count(), Values{});
    for_each_trace_value<Turned>(mesh, links, traces, elements, to,
                                 [](const Real& in_trace, Real& in_pack) { in_pack = in_trace; });
  }

  template <bool Turned>
  [[gnu::noinline]] void write_traces(const MeshTables<Real>& mesh, const Link* links, Real* traces,
                                      const ElementPack<Real>& elements, Values* from) const {
    for_each_trace_value<Turned>(mesh, links, traces, elements, from,
                                 [](Real& in_trace, const Real& in_pack) { in_trace = in_pack; });
  }

 private:
  template <bool Turned, class Pointer, class Move>
  YOKE_INLINE void for_each_trace_value(const MeshTables<Real>& mesh, const Link* links, Pointer traces,
                                        const ElementPack<Real>& elements, Values* packs, const Move& move) const {
    const int stride = mesh.shape.trace_points;
    for (int face = 0; face < element_.face_count(); ++face) {
      const int first = element_.face_starts[face];
      const int end = element_.face_starts[face + 1];
      for (int lane = 0; lane < lanes; ++lane) {
        const Link link = links[elements[lane] * mesh.shape.faces + face];
        if (!link.exists()) continue;
        const Pointer trace = traces + TracePoint{link, 0, stride}.offset(V);
        const int* turned = element_.across.data() + link.orientation() * element_.flux_point_count();
        for (int row = first; row < end; ++row) {
          const int point = Turned ? turned[row] : row - first;
          _Pragma("GCC unroll 16") for (int v = 0; v < V; ++v)
              move(trace[v * stride + point], packs[row][v].data()[lane]);
        }
      }
    }
  }

  /// An affine element's metric, in the layout of a curved one's.
  const Real* as_record(const MeshTables<Real>& mesh, std::int64_t element, int lane) {
    const CurvedLayout& layout = mesh.layout;
    Real* record = expanded_.data() + lane * layout.size();
    const Real* metric = mesh.affine_metrics + element * metric_size(Dim);
    for (int entry = 0; entry < metric_size(Dim); ++entry) {
      std::fill_n(record + entry * layout.points, layout.points, metric[entry]);
      if (entry < Dim * Dim)
        std::fill_n(record + layout.flux_areas() + entry * layout.extra_points, layout.extra_points, metric[entry]);
    }
    const ElementReader<Real, Dim, V, Real> reader(mesh, element);
    for (int face = 0; face < layout.faces; ++face) {
      const Vector<Real, Dim> area = reader.outward_area(element_.face_starts[face]);
      for (int axis = 0; axis < Dim; ++axis)
        std::fill_n(record + layout.face_area(face) + axis * layout.trace_points, layout.trace_points, area[axis]);
    }
    return record;
  }

  const ReferenceElement& element_;
  std::vector<int> by_points_;  ///< For each entry of an element's register, its pack among the rows.
  std::vector<int> in_order_;
  std::vector<Real> expanded_;
};

}  // namespace yoke::fr
