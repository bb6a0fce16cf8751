#pragma once

#include "plan/filter.hpp"
#include "steps/fft.hpp"
#include "steps/padding.hpp"
#include "steps/stitching.hpp"

namespace yoke::tomo {

/// Weights, pads and filters the projections of a group's sinograms.
template <class Real>
class RampFilter {
 public:
  RampFilter(const Job& job, const Sizes& sizes)
      : job_(job),
        length_(sizes.filter_length),
        sinogram_(sizes.sinogram),
        spectrum_(table_on_device<Real>("tomo::spectrum", filter_spectrum(job.filter, length_))),
        work_(allocate<Complex<Real>>("tomo::filter_lines", sizes.filter_lines)),
        filtered_(allocate<Quad<Real>>("tomo::filtered", sizes.filtered)),
        fft_(1, length_) {
    std::vector<double> weights(job.geometry.views.size());
    for (std::size_t k = 0; k < weights.size(); ++k) weights[k] = job.geometry.views[k].weight;
    weights_ = table_on_device<Real>("tomo::weights", weights);
  }

  /// Laid out [projection][filtered column].
  const DeviceArray<Quad<Real>>& filtered() const { return filtered_; }

  /// For projections `first` to `end - 1`.
  void apply(const Real* sinograms, const Group& group, int first, int end) {
    const int length = length_;
    const Projections<Complex<Real>> lines{work_.data(), end - first, 2, length};
    spread(sinograms, group, first, lines);
    fft_.run(lines.values, lines.lines(), Direction::Forward);
    const Real* const spectrum = spectrum_.data();
    for_each_entry(
        "tomo::filter", length, lines.lines(), KOKKOS_LAMBDA(int k, int line) { lines.line(line)[k] *= spectrum[k]; });
    fft_.run(lines.values, lines.lines(), Direction::Backward);

    const Projections<Quad<Real>> result{filtered_.data(), job_.geometry.projections(), 1,
                                         job_.geometry.filtered_columns()};
    const int first_column = job_.geometry.first_filtered_column(group.centre);
    for_each_entry(
        "tomo::interleave", result.columns, lines.count, KOKKOS_LAMBDA(int column, int projection) {
          const int k = wrapped(first_column + column, length);
          result.line(first + projection)[column] =
              Quad<Real>::from_pairs(lines.line(2 * projection)[k], lines.line(2 * projection + 1)[k]);
        });
  }

  /// Column c goes to entry c of its line, and the padding on the left to the line's end.
  void spread(const Real* sinograms, const Group& group, int first, const Projections<Complex<Real>>& lines) const {
    const int length = length_, columns = job_.geometry.columns, padding = job_.steps.padding;
    const bool stitched = job_.geometry.stitched;
    const auto centre = static_cast<Real>(group.centre);
    const Real* const weights = weights_.data();
    Kokkos::Array<const Real*, slices_in_group> sources{};
    for (int k = 0; k < slices_in_group; ++k) sources[k] = sinograms + group.sinograms[k] * sinogram_;
    for_each_entry(
        "tomo::spread", length, lines.count, KOKKOS_LAMBDA(int k, int projection) {
          const int column = k < columns + padding ? k : k - length;
          const int nearest = clamped(column, 0, columns - 1);
          Real weight =
              weights[first + projection] * padding_weight<Real>(column < 0 ? -column : column - nearest, padding);
          if (stitched) weight *= overlap_weight(Real(column), centre, columns);
          const std::int64_t at = std::int64_t{first + projection} * columns + nearest;
          lines.line(2 * projection)[k] = Complex<Real>(weight * sources[0][at], weight * sources[1][at]);
          lines.line(2 * projection + 1)[k] = Complex<Real>(weight * sources[2][at], weight * sources[3][at]);
        });
  }

 private:
  const Job& job_;
  int length_;
  std::int64_t sinogram_;
  DeviceArray<Real> spectrum_;
  DeviceArray<Real> weights_;
  DeviceArray<Complex<Real>> work_;
  DeviceArray<Quad<Real>> filtered_;
  Fft<Real> fft_;
};

}  // namespace yoke::tomo
