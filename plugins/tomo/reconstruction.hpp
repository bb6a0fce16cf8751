#pragma once

#include <memory>
#include <yoke/context.hpp>
#include <yoke/share.hpp>

#include "geometry.hpp"
#include "scan.hpp"

namespace yoke::tomo {

struct Job {
  Geometry geometry;
  std::string filter;
  Share share = Share::Auto;
  int batch_rows = 1;
  int band_start = 0;  ///< This rank's rows of each image.
  int band_rows = 0;
};

/// Filtered back-projection on the device, for a batch of detector rows at a time.
class Reconstruction {
 public:
  virtual ~Reconstruction() = default;
  /// This rank's band of each row's slice, laid out [row][i][j]. Collective.
  virtual std::vector<float> reconstruct(const Scan& scan, const std::vector<int>& rows) = 0;
  virtual void report(Context& context) const = 0;
};

std::unique_ptr<Reconstruction> make_reconstruction(const Job& job, Precision precision, const Backend& backend);

}  // namespace yoke::tomo
