#pragma once

#include <yoke/memory.hpp>

#include "survey/device_passes.hpp"
#include "survey/field_view.hpp"
#include "survey/point_kernel.hpp"
#include "survey/row_sums.hpp"

namespace yoke::flow {

/// Integrates expressions at the solution points, over the domain or over time.
template <class Real, int Dim>
class PointSurvey final : public Summation, public Accumulator {
 public:
  PointSurvey(FieldView<Real> field, const Expressions& expressions, bool over_time)
      : field_(std::move(field)), passes_(expressions) {
    for (const auto& block : field_.blocks) {
      threads_ += survey_threads(block.elements, block.mesh.shape.points);
      if (over_time)
        running_.emplace_back("flow::averages",
                              std::size_t{2} * passes_.outputs * block.elements * block.mesh.shape.points);
    }
    if (!over_time) integrals_ = DeviceArray<double>("flow::integrals", threads_ * passes_.outputs);
  }

  std::vector<double> sums(double time) override {
    launch(time, 0);
    return row_sums(integrals_, passes_.outputs);
  }

  void add(double time, double interval) override { launch(time, interval); }

  BlockValues values() const override {
    BlockValues all;
    for (const auto& array : running_) all.push_back(to_host(execution_space(), array));
    return all;
  }

  void set_values(const BlockValues& all) override {
    for (std::size_t block = 0; block < all.size(); ++block)
      upload({{running_[block].data(), all[block].data(), running_[block].size() * sizeof(double)}});
  }

 private:
  void launch(double time, double interval) const {
    const Real* solution = field_.solution(time, passes_.reads.gradient());
    std::int64_t first_thread = 0;
    for (std::size_t index = 0; index < field_.blocks.size(); ++index) {
      const auto& block = field_.blocks[index];
      for (const DevicePasses::Pass& pass : passes_.all) {
        PointKernel<Real, Dim> kernel{block.mesh,
                                      Gas<double>(field_.physics),
                                      {field_.physics.ldg_beta, block.line_points},
                                      pass.code,
                                      solution + block.offset,
                                      time,
                                      passes_.reads,
                                      block.elements,
                                      pass.outputs};
        if (running_.empty()) {
          kernel.integrals = integrals_.data() + pass.first * threads_ + first_thread;
          kernel.integral_stride = threads_;
        } else {
          kernel.running = running_[index].data() + pass.first * block.mesh.shape.points;
          kernel.all_outputs = passes_.outputs;
          kernel.interval = interval;
        }
        kernel.launch(running_.empty() ? "flow::integrals" : "flow::averages");
      }
      first_thread += survey_threads(block.elements, block.mesh.shape.points);
    }
  }

  FieldView<Real> field_;
  DevicePasses passes_;
  std::int64_t threads_ = 0;
  DeviceArray<double> integrals_;
  std::vector<DeviceArray<double>> running_;
};

}  // namespace yoke::flow
