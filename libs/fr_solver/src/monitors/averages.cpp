#include <algorithm>
#include <numeric>
#include <yoke/fr_solver/monitors/monitors.hpp>

#include "monitors/time_average.hpp"
#include "output/visible_cells.hpp"
#include "restart/polynomials.hpp"

namespace yoke::fr {
namespace {

class Averages final : public TimeAverage {
 public:
  explicit Averages(const MonitorInput& input)
      : TimeAverage(input), windows_(input.options["windows"].boolean()), visible_(domain_cells(input.scheme)) {}

  void set_up(Field& field) override {
    TimeAverage::set_up(field);
    std::vector<PointArray> arrays(expressions_.count());
    for (int k = 0; k < expressions_.count(); ++k) arrays[k].name = expressions_.names[k];
    series_ = std::make_unique<FieldSeries>("averages", std::move(visible_.cells), arrays, Precision::Double, ranks_);
  }

  void poll() override { series_->poll(); }
  void finish() override { series_->finish(); }

  std::vector<double> save(CheckpointWriter& checkpoint) override {
    save_polynomials(checkpoint, scheme_.settings.name + "/averages/running", scheme_, 2 * expressions_.count(),
                     accumulator_->values(), Precision::Double);
    return {first_time_, last_time_};
  }

  void restore(const std::vector<double>& saved, const CheckpointReader& checkpoint) override {
    first_time_ = saved.at(0);
    last_time_ = saved.at(1);
    accumulator_->set_values(
        restore_polynomials(checkpoint, scheme_.settings.name + "/averages/running", scheme_, 2 * expressions_.count())
            .values);
  }

  void start(Context& context) override { series_->claim(context); }

 private:
  void write(const Moment& now, Context& context) override {
    BlockValues running = accumulator_->values();
    series_->write_lent(context, now.time, [&] { return means_at_nodes(running); });
    if (windows_ && now.on_time) begin_window(running);
  }

  FieldValues means_at_nodes(const BlockValues& running) {
    const std::int64_t count = expressions_.count();
    const std::int64_t samples = visible_.samples.size();
    means_.resize(count * samples);
    for (std::size_t block = 0; block < running.size(); ++block) {
      const SamplePoints::InBlock& own = visible_.samples.blocks[block];
      const std::int64_t points = scheme_.blocks[block].reference.point_count();
#pragma omp parallel for
      for (const Visit& visit : own.visits) {
        for (std::int64_t k = 0; k < count; ++k) {
          const double* integrals = &running[block][(2 * count * visit.element + k) * points];
          for (int sample = 0; sample < visit.count; ++sample) {
            means_[k * samples + visit.first_sample + sample] =
                std::inner_product(integrals, integrals + points, &own.basis[sample * points], 0.0) / duration();
          }
        }
      }
    }
    for (std::int64_t sample = 0; sample < samples; ++sample) expressions_.to_covariances(&means_[sample], samples);
    return means_;
  }

  void begin_window(BlockValues& running) {
    for (std::size_t block = 0; block < running.size(); ++block) {
      const std::size_t half = std::size_t{1} * expressions_.count() * scheme_.blocks[block].reference.point_count();
      for (std::size_t at = 0; at < running[block].size(); at += 2 * half) std::fill_n(&running[block][at], half, 0);
    }
    accumulator_->set_values(running);
    first_time_ = last_time_;
  }

  bool windows_;
  VisibleCells visible_;
  std::vector<double> means_;
  std::unique_ptr<FieldSeries> series_;
};

}  // namespace

MonitorKind averages_kind() {
  return monitor_kind<Averages>(Option::group(
      "averages", "Averages over time for ParaView, which opens averages.vtkhdf.series. They go on across restarts.",
      with_time_average(
          "false",
          {Option::boolean("windows", "Whether averaging begins anew after each file.").defaults_to("false")})));
}

}  // namespace yoke::fr
