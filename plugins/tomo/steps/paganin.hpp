#pragma once

#include "steps/fft.hpp"

namespace yoke::tomo {

/// Phase retrieval for a sample of one material: solves (1 - L^2 Laplacian) T = the measured transmission, with the
/// five-point Laplacian (Paganin and others, J. Opt. 22, 2020). Along a row that is a Fourier transform. Across the
/// rows each frequency then has a kernel r^|m|, which is cut off, so a row needs only those near it.
template <class Real>
class Paganin {
 public:
  Paganin(const Steps& steps, const Sizes& sizes)
      : length_(sizes.paganin_length),
        reach_(steps.paganin_reach()),
        squared_blur_(static_cast<Real>(steps.paganin_length * steps.paganin_length)),
        work_(allocate<Complex<Real>>("tomo::paganin", sizes.paganin_lines)),
        fft_(1, length_) {}

  /// `places` has the row of `source` for each row of `result`. Past its edges, the detector's last pixels repeat.
  void retrieve(const Projections<Real>& source, const int* places, const Projections<Real>& result) {
    const Projections<Complex<Real>> measured{work_.data(), source.count, source.rows, length_};
    const Projections<Complex<Real>> smooth{measured.line(measured.lines()), result.count, result.rows, length_};
    const int length = length_, columns = source.columns;
    // Taking 1 off the transmission keeps the digits of a weak sample.
    for_each_entry(
        "tomo::paganin_pad", length, source.lines(), KOKKOS_LAMBDA(int k, int line) {
          const int column = k < columns ? k : 2 * k < columns + length ? columns - 1 : 0;
          measured.line(line)[k] = Complex<Real>(std::expm1(-source.line(line)[column]), 0);
        });
    fft_.run(measured.values, measured.lines(), Direction::Forward);
    blur_across_rows(measured, places, smooth);
    fft_.run(smooth.values, smooth.lines(), Direction::Backward);
    for_each_entry(
        "tomo::paganin_log", columns, result.lines(), KOKKOS_LAMBDA(int column, int line) {
          const Real least = Real(1e-6) - 1;
          const Real change = smooth.line(line)[column].real();
          result.line(line)[column] = -std::log1p(change > least ? change : least);
        });
  }

  void blur_across_rows(const Projections<Complex<Real>>& source, const int* places,
                        const Projections<Complex<Real>>& result) const {
    const int length = length_, most_reach = reach_;
    const Real a = squared_blur_;
    for_each_entry(
        "tomo::paganin_blur", length, result.lines(), KOKKOS_LAMBDA(int k, int line) {
          const Real sine = std::sin(Real(M_PI) * Real(k < length - k ? k : length - k) / Real(length));
          const Real along = 1 + 4 * a * sine * sine;
          const Real ratio = 2 * a / (along + 2 * a + std::sqrt(along * (along + 4 * a)));
          const int reach =
              clamped(static_cast<int>(Real(-Steps::paganin_cut_off) / std::log(ratio)) + 1, 1, most_reach);
          const int frame = line / result.rows * source.rows, row = places[line % result.rows];
          Complex<Real> sum = source.line(frame + row)[k];
          Real weight = 1, weights = 1;
          for (int away = 1; away <= reach; ++away) {
            weight *= ratio;
            weights += 2 * weight;
            sum += weight * (source.line(frame + clamped(row - away, 0, source.rows - 1))[k] +
                             source.line(frame + clamped(row + away, 0, source.rows - 1))[k]);
          }
          result.line(line)[k] = sum / (weights * along * Real(length));
        });
  }

 private:
  int length_;
  int reach_;
  Real squared_blur_;
  DeviceArray<Complex<Real>> work_;
  Fft<Real> fft_;
};

}  // namespace yoke::tomo
