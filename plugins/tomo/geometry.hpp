#pragma once

#include <string>
#include <vector>

namespace yoke::tomo {

struct View {
  double cosine;
  double sine;
  double weight;  ///< Its part of a half turn.
};

/// A slice has `size` x `size` pixels, as many as the detector has columns, with the axis on pixel (size/2, size/2).
struct Geometry {
  int size = 0;
  double centre = 0;
  std::vector<View> views;

  /// Filtered projections go past the detector's edges, to cover the slice's circle wherever the axis is.
  int first_filtered_column() const;
  int filtered_columns() const { return size + 4; }
  /// The first image row of a rank's band. Bands hold equal parts of the circle.
  int band_start(int rank, int ranks) const;
};

/// Weights each angle by its distance from its neighbours, so that uneven steps and full turns come out right.
std::vector<View> make_views(const std::vector<double>& radians);

/// The convolution with a filter as a matrix, laid out [detector column][filtered column].
std::vector<double> filter_matrix(const std::string& filter, const Geometry& geometry);

}  // namespace yoke::tomo
