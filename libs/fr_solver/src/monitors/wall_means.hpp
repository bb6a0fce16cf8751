#pragma once

#include "monitors/wall_fields.hpp"

namespace yoke::fr {

/// The means over time of a wall's WallFields. Every call is collective.
class WallMeans {
 public:
  /// `dataset` is its name in a checkpoint.
  WallMeans(const MonitorInput& input, int boundary, const SamplePoints& nodes, const std::vector<PointArray>& taken,
            std::string dataset);

  WallFields& fields() { return fields_; }
  const WallFields& fields() const { return fields_; }
  /// By the trapezoidal rule, since the last call.
  void add(double time);
  /// From the last sample.
  void begin_window();
  std::vector<double> at_nodes() const;

  void save(CheckpointWriter& checkpoint) const;
  /// Gives whether it goes on, which needs the same flux points.
  bool restore(const CheckpointReader& checkpoint);

 private:
  WallFields fields_;
  std::string dataset_;
  std::vector<std::int64_t> keys_;  ///< Of the samples. They do not depend on the ranks.
  std::vector<double> scheme_;      ///< What decides the flux points.
  std::optional<double> last_time_;
  double duration_ = 0;
  std::vector<double> integrals_;
  std::vector<double> last_values_;
};

}  // namespace yoke::fr
