#pragma once

#include <yoke/fr/packed/pack_products.hpp>
#include <yoke/fr/packed/pack_workspace.hpp>

namespace yoke::fr {

/// Takes one pack of elements through the first half of a stage. `Packed` is `Pde` with packs for numbers.
template <class Packed, class Pde>
struct PackFluxes {
  using Real = typename Pde::Real;
  static constexpr int Dim = Pde::dim;
  static constexpr int V = Pde::evolved;
  using Number = Pack<Real>;
  using Values = typename Packed::Values;
  using Workspace = PackWorkspace<Real, Dim, V, Pde::fixed>;
  using Reader = PackReader<Real, Dim, Pde::stored>;
  using Stage = GeneralStage<Packed, Reader>;

  const Pde& pde;
  const ReferenceElement& reference;
  const PackProducts<Real, Pde::stored>& products;
  const Stage& stage;
  const MeshTables<Real>& mesh;
  Workspace& work;
  ElementPack<Real> elements;
  ElementPack<Real> next;

  void apply(Product which, int from, int to) const { products.apply(which, from, to, work); }

  template <Phase Which>
  [[gnu::noinline]] void run([[maybe_unused]] int rows) const {
    [[maybe_unused]] const typename Stage::Column column{work.rows.data()->entries, Pde::stored, 1};
    [[maybe_unused]] const Reader element = reader();
    if constexpr (Which == Phase::Load) {
      load();
    } else if constexpr (Which == Phase::Jump) {
      for_each_role<false>([&](const Reader& side, int row) { stage.find_jump(column, side, row); });
    } else if constexpr (Which == Phase::Transform) {
      for (int row = 0; row < rows; ++row, work.ahead.step()) stage.transform_gradient(column, element, row);
    } else if constexpr (Which == Phase::DerivativeTerms) {
      const Number width = filter_width();
      for (int row = 0; row < rows; ++row, work.ahead.step()) stage.keep_derivative_terms(column, element, row, width);
    } else if constexpr (Which == Phase::FaceFlux) {
      const Number width = filter_width();
      for_each_role<!Pde::is_conservative>([&](const Reader& side, int row) __attribute__((always_inline)) {
        stage.find_face_flux(column, side, row, width);
      });
      work.write_traces(mesh, mesh.own, false, stage.states.data, elements,
                        Pde::is_conservative ? &work.rows[stage.rows.faces] : work.sent.data());
    } else if constexpr (Which == Phase::VolumeFlux) {
      const Number width = filter_width();
      for (int row = 0; row < rows; ++row, work.ahead.step()) stage.find_volume_flux(column, element, row, width);
    } else {
      store();
    }
  }

 private:
  /// Some consecutive entries of a register, as StageTables takes them.
  struct Run {
    std::int64_t first;
    int count;

    YOKE_INLINE Number load(const Real* values) const { return Number::load(values + first, count); }
    YOKE_INLINE void store(const Number& pack, Real* values) const { pack.store(values + first, count); }
  };

  Reader reader() const {
    return {mesh, work.metrics.data(), work.has_records, work.across.data(), work.sent.data(), Link::none()};
  }
  Number filter_width() const {
    return elements.each([&](std::int64_t element) { return mesh.filter_width(element); });
  }

  void load() const {
    work.load(stage.stage.input, elements, work.rows.data());
    work.load_fixed(mesh, elements);
    if (Pde::gives_source || Pde::gives_stiff_source || stage.pde.splits())
      std::copy_n(work.rows.begin(), work.input.size(), work.input.begin());
    work.load_metrics(mesh, elements, 0, mesh.layout.size());
    work.read_traces(mesh, mesh.own, false, stage.states.data, elements, work.across.data());
    const StageTables<Real>& own = stage.stage;
    work.look_ahead(mesh, next,
                    {own.input, own.terms[0], own.terms[1], own.terms[2], own.added.values, own.output, own.kept_base},
                    mesh.own, stage.states.data, 0, mesh.layout.size());
  }

  /// Runs a phase of the flux points once for each role that a face has among the lanes, which is mostly one or none.
  /// Each lane keeps the result of its own role, and with `Sends` also what that role gives the other side.
  template <bool Sends, class Body>
  YOKE_INLINE void for_each_role(const Body& body) const {
    Reader side = reader();
    if constexpr (Pde::diffuses)
      side.inverse_volumes =
          elements.each([&](std::int64_t element) { return mesh.central_inverse_volume(element, Dim); });
    for (int face = 0; face < mesh.shape.faces; ++face) {
      unsigned present = 0;
      const Number roles = elements.each([&](std::int64_t element) {
        const Link link = mesh.own[element * mesh.shape.faces + face];
        if (!link.exists()) return Real(-1);
        present |= 1U << static_cast<unsigned>(link.role());
        return static_cast<Real>(link.role());
      });
      const int first = reference.face_starts[face];
      const int count = reference.face_starts[face + 1] - first;
      Values* rows = &work.rows[stage.rows.faces + first];
      const bool has_several = (present & (present - 1)) != 0;
      if (has_several) std::copy_n(rows, count, work.one_face.begin());
      for (unsigned left = present; left != 0; left &= left - 1) {
        const int role = __builtin_ctz(left);
        side.link = Link(0, role);
        if constexpr (Sends) side.in_role = select(roles == role, Number(1), Number(0));
        for (int row = first; row < first + count; ++row, work.ahead.step()) body(side, row);
        for (int k = 0; has_several && k < count; ++k)
          rows[k] = work.one_face[k] = select(roles == role, rows[k], work.one_face[k]);
      }
      for (int k = 0; any_lane(roles < 0) && k < count; ++k) rows[k] = select(roles < 0, Values{}, rows[k]);
    }
  }

  [[gnu::noinline]] void add_split_divergence() const {
    const Reader element = reader();
    const int n = reference.order + 1;
    const Number blending = elements.each([&](std::int64_t index) { return mesh.blending(index); });
    for (int axis = 0; axis < Dim; ++axis) {
      for (int line = 0; line < power(n, Dim - 1); ++line) {
        const auto at = [start = line_start(n, axis, line), stride = power(n, axis)](int i) {
          return start + i * stride;
        };
        stage.pde.add_divergence(
            n, mesh.split.operators, blending, [&](int i) { return work.input[at(i)]; },
            [&](int i) { return element.flux_area(axis, at(i)); },
            [&](int i, const typename Packed::State& terms) { work.rows[at(i)] += Packed::with_fixed(terms); });
      }
    }
  }

  /// The stage's terms are added in the registers' own order, which spares transposing each of them.
  void store() const {
    if constexpr (Packed::can_split) {
      if (stage.pde.splits()) add_split_divergence();
    }
    const Reader element = reader();
    for (int point = 0; point < mesh.shape.points; ++point) {
      const auto other = Pde::has_derivative_terms ? Packed::state_of(work.rows[stage.rows.derivative_terms + point])
                                                   : typename Packed::State{};
      work.rows[point] = Packed::with_fixed(
          time_derivative(stage.pde, work.input[point], Packed::state_of(work.rows[point]),
                          element.metric(point).inverse_volume, other, stage.stage.with_stiff_source));
    }
    work.store(work.rows.data(), {0, Number::lanes}, work.rates.data());
    add_rates();
    const StageTables<Real> tables = stage.stage;  // What it writes cannot change a copy.
    const Real* rates = work.rates.data();
    const std::int64_t first = elements.first * work.register_size();
    const int count = elements.count * work.register_size();
    const auto store_run = [&](int done, int size) __attribute__((always_inline)) {
      const Run run{first + done, size};
      tables.store(run, run.load(tables.input), [&] { return Number::load(rates + done, size); });
    };
    int done = 0;
    for (; done + Number::lanes <= count; done += Number::lanes) store_run(done, Number::lanes);
    if (done < count) store_run(done, count - done);
  }

  /// These take the primitive variables, which a system need not give for packs.
  void add_rates() const {
    const int points = mesh.shape.points;
    const AddedRates<Real>& added = stage.stage.added;
    for (int lane = 0; lane < elements.count; ++lane) {
      const std::int64_t place = mesh.relaxation.place(elements[lane]);
      if (place < 0 && added.monomial_count == 0) continue;
      const ReaderFor<Real, Pde> element(mesh, elements[lane]);
      for (int point = 0; point < points; ++point) {
        Real* rate = work.rates.data() + lane * V * points + point;
        scatter(gather<Real, V>(rate, points) + added_rate(pde, added, mesh.relaxation, place, point, points,
                                                           element.values(stage.stage.input, point)),
                rate, points);
      }
    }
  }
};

}  // namespace yoke::fr
