#pragma once

#include <optional>
#include <yoke/checkpoint.hpp>

#include "reconstruction.hpp"
#include "slice_writer.hpp"

namespace yoke::tomo {

class TomoSolver final : public RestartableSolver {
 public:
  TomoSolver(const Value& options, const Environment& environment);

  std::string description() const override;
  std::size_t device_bytes() const override { return bytes_for(job_.batch_rows); }
  void set_up(const Backend& backend) override;
  void solve(Context& context) override;

  std::string fingerprint() const override;
  void save(CheckpointWriter& checkpoint) override;
  void restore(const CheckpointReader& checkpoint) override;

 private:
  void read_input(const Value& options);
  std::size_t bytes_for(std::size_t batch_rows) const;
  /// Joins the ranks' bands of one slice, on rank 0.
  void gather_slice(const float* band, std::vector<float>& slice) const;

  Environment environment_;
  std::optional<Scan> scan_;
  std::vector<int> rows_;
  Job job_;
  std::unique_ptr<Reconstruction> reconstruction_;
  SlicesDone done_;
  std::optional<SliceWriter> writer_;  ///< On rank 0.
};

}  // namespace yoke::tomo
