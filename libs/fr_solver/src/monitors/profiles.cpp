#include <utility>
#include <yoke/csv.hpp>
#include <yoke/fr_solver/monitors/monitors.hpp>

#include "monitors/plane_means.hpp"
#include "monitors/time_average.hpp"

namespace yoke::fr {
namespace {

int read_axis(const MonitorInput& input) {
  const Value along = input.options["along"];
  const int axis = along.text()[0] - 'x';
  if (axis >= input.scheme.settings.dim) along.fail("the mesh is two-dimensional", "Give x or y.");
  return axis;
}

std::vector<double> read_heights(const MonitorInput& input, int axis) {
  if (!input.options.has("at")) return natural_heights(input.scheme, axis, input.ranks);
  std::vector<double> heights;
  for (const Value& height : input.options["at"].items()) heights.push_back(input.scope.constant(height));
  return heights;
}

/// A mean over a plane commutes with one over time, so the planes are taken only for a file or a checkpoint.
class Profile final : public TimeAverage {
 public:
  explicit Profile(const MonitorInput& input)
      : TimeAverage(input),
        file_(input.name + ".csv"),
        axis_(read_axis(input)),
        axis_name_(input.options["along"].text()),
        planes_(input.scheme, axis_, read_heights(input, axis_), input.ranks),
        restored_(planes_.heights().size() * 2 * expressions_.count()) {
    if (input.options["of"].has(axis_name_))
      input.options["of"][axis_name_].fail("the first column has this name", "Choose another name.");
    for (std::size_t plane = 0; input.options.has("at") && plane < planes_.heights().size(); ++plane) {
      if (!planes_.cuts_the_mesh(plane))
        input.options["at"].items()[plane].fail("this plane does not cut the mesh", "Move it into the domain.");
    }
  }

  void start(Context& context) override { context.cumulative_file(file_); }

  void report(const Moment& now, Context& context) override {
    if (duration() > 0 && now.stepper.schedule().finished()) write(now, context);
  }

  std::vector<double> save(CheckpointWriter& /*checkpoint*/) override {
    return joined(joined({first_time_, last_time_}, planes_.heights()), running());
  }

  void restore(const std::vector<double>& saved, const CheckpointReader& /*checkpoint*/) override {
    first_time_ = saved.at(0);
    last_time_ = saved.at(1);
    if (std::isnan(first_time_)) return;
    // At another order the planes would lie elsewhere, so those of the statistics so far are kept.
    const auto values =
        saved.begin() + 2 + static_cast<std::ptrdiff_t>(saved.size() - 2) / (1 + 2 * expressions_.count());
    if (const std::vector<double> heights(saved.begin() + 2, values); heights != planes_.heights())
      planes_ = PlaneMeans(scheme_, axis_, heights, ranks_);
    restored_.assign(values, saved.end());
  }

 private:
  /// For each plane, each expression's integral over time and then its last value.
  std::vector<double> running() const {
    std::vector<double> sums = planes_.of(accumulator_->values(), 2 * expressions_.count());
    for (std::size_t k = 0; k < sums.size(); ++k) sums[k] += restored_[k];
    return sums;
  }

  /// The device does not have the last sample before a restart, so that half of the trapezium is added here.
  void sampled(double interval) override {
    const std::size_t count = expressions_.count();
    for (std::size_t row = 0; row < restored_.size(); row += 2 * count) {
      for (std::size_t k = row; k < row + count; ++k)
        restored_[k] += interval / 2 * std::exchange(restored_[k + count], 0);
    }
  }

  void write(const Moment& /*now*/, Context& context) override {
    const std::vector<double> sums = running();
    const std::size_t count = expressions_.count();
    std::vector<std::vector<double>> rows;
    for (std::size_t plane = 0; plane < planes_.heights().size(); ++plane) {
      if (!planes_.cuts_the_mesh(plane)) continue;
      std::vector<double>& row = rows.emplace_back(1, planes_.heights()[plane]);
      for (std::size_t k = 0; k < count; ++k) row.push_back(sums[2 * count * plane + k] / duration());
      expressions_.to_covariances(&row[1], 1);
    }
    ranks_.on_root([&] { write_table(context.output_file(file_), joined({axis_name_}, expressions_.names), rows); });
  }

  std::string file_;
  int axis_;
  std::string axis_name_;
  PlaneMeans planes_;
  std::vector<double> restored_;  ///< What `running` gave before a restart.
};

}  // namespace

MonitorKind profiles_kind() {
  return monitor_kind<Profile>(Option::map(
      "profiles", "Means over time and over planes. They go on across restarts.",
      Option::group(
          "NAME", "Its rows are in profiles-NAME.csv, one for each plane.",
          with_time_average(
              "true",
              {Option::choice("along", "The axis normal to the planes.", {"x", "y", "z"}),
               Option::list("at", "The planes' positions on that axis; by default those of the solution points.",
                            Option::expression("", ""))
                   .between(1, 10000)
                   .optional()}))));
}

}  // namespace yoke::fr
