#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <yoke/fr_solver/monitors/monitors.hpp>

#include "output/visible_cells.hpp"
#include "restart/polynomials.hpp"

namespace yoke::fr {
namespace {

Cadence read_cadence(const MonitorInput& input) {
  return {input.cadence().time, input.options["sample-steps"].integer(), input.options["from"].number()};
}

class Averages final : public Monitor {
 public:
  explicit Averages(const MonitorInput& input)
      : Monitor(input, read_cadence(input)),
        scheme_(input.scheme),
        expressions_(input.options["of"], input.scope),
        windows_(input.options["windows"].boolean()),
        visible_(domain_cells(input.scheme)) {
    if (expressions_.count() == 0)
      input.options["of"].fail("there is nothing to average", "For example:  of: {u: u, uu: u^2}");
  }

  std::string why_idle(double end) const override {
    if (cadence().start < end) return "";
    return fmt::format(".from is {} and the run ends at {}, so there will be no averages.", cadence().start, end);
  }

  std::size_t device_bytes() const override {
    std::size_t points = 0;
    for (const Block& block : scheme_.blocks) points += std::size_t{1} * block.count * block.reference.point_count();
    return 2 * points * expressions_.count() * sizeof(double);
  }

  void set_up(Field& field) override {
    accumulator_ = field.sampler()->accumulator(expressions_);
    std::vector<PointArray> arrays(expressions_.count());
    for (int k = 0; k < expressions_.count(); ++k) arrays[k].name = expressions_.names[k];
    series_ = std::make_unique<FieldSeries>("averages", std::move(visible_.cells), arrays, Precision::Double, ranks_);
  }

  void record(const Moment& now, Context& context) override {
    // The first time of the cadence may be short of `from` by round-off.
    if (now.time < cadence().start && !now.on_time) return;
    if (std::isnan(first_time_)) first_time_ = last_time_ = now.time;
    accumulator_->add(now.time, now.time - last_time_);
    last_time_ = now.time;
    if (now.time == first_time_ || !(now.on_time || now.stepper.schedule().finished())) return;
    BlockValues running = accumulator_->values();
    series_->write(context, now.time, [&] { return means_at_nodes(running); });
    if (windows_ && now.on_time) begin_window(running);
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
  const double* means_at_nodes(const BlockValues& running) {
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
                std::inner_product(integrals, integrals + points, &own.basis[sample * points], 0.0) /
                (last_time_ - first_time_);
          }
        }
      }
    }
    return means_.data();
  }

  void begin_window(BlockValues& running) {
    for (std::size_t block = 0; block < running.size(); ++block) {
      const std::size_t half = std::size_t{1} * expressions_.count() * scheme_.blocks[block].reference.point_count();
      for (std::size_t at = 0; at < running[block].size(); at += 2 * half) std::fill_n(&running[block][at], half, 0);
    }
    accumulator_->set_values(running);
    first_time_ = last_time_;
  }

  const Discretisation& scheme_;
  Expressions expressions_;
  bool windows_;
  VisibleCells visible_;
  double first_time_ = NAN;
  double last_time_ = NAN;
  std::unique_ptr<Accumulator> accumulator_;
  std::vector<double> means_;
  std::unique_ptr<FieldSeries> series_;
};

}  // namespace

MonitorKind averages_kind() {
  return monitor_kind<Averages>(Option::group(
      "averages", "Averages over time for ParaView, which opens averages.vtkhdf.series. They go on across restarts.",
      {expressions_option("What to average."),
       Option::number("from", "The time at which they begin.").at_least(0).defaults_to("0"),
       Option::integer("sample-steps", "Steps between samples.").at_least(1).defaults_to("10"),
       Option::number("every", "Simulated time between files. The end always gets one.").above(0).optional(),
       Option::boolean("windows", "Whether they begin anew after each file.").defaults_to("false")}));
}

}  // namespace yoke::fr
