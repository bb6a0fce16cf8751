#pragma once

#include <optional>
#include <yoke/checkpoint.hpp>

#include "output/slice_writer.hpp"
#include "steps/reconstruction.hpp"
#include "survey/mirror.hpp"

namespace yoke::tomo {

class TomoSolver final : public RestartableSolver {
 public:
  TomoSolver(const Value& options, const Environment& environment);

  std::string description() const override;
  std::vector<std::string> warnings() const override { return warnings_; }
  std::size_t device_bytes() const override;
  void set_up(const Backend& backend) override;
  void solve(Context& context) override;

  std::string fingerprint() const override;
  void save(CheckpointWriter& checkpoint) override;
  void restore(const CheckpointReader& checkpoint) override;

 private:
  /// The batches from `first` on that the ranks do at one time. Gives the first that is left.
  std::size_t run_round(const std::vector<Batch>& batches, std::size_t first);
  /// Joins the ranks' bands on rank 0, which writes them.
  void write_bands(const Group& group, const float* bands);
  void report_progress(Context& context, std::size_t images, double seconds);

  Environment environment_;
  Scan scan_;
  std::optional<Axis> found_axis_;
  Job job_;
  Schedule schedule_;
  bool as_tiff_;
  std::vector<std::string> warnings_;
  bool has_named_fourier_ = false;
  std::unique_ptr<Reconstruction> reconstruction_;
  SlicesDone done_;
  std::vector<float> joined_;
  std::optional<SliceWriter> writer_;  ///< Its threads read the arrays above, so it goes first.
};

}  // namespace yoke::tomo
