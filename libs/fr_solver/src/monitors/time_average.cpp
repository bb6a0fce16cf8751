#include "monitors/time_average.hpp"

#include <fmt/format.h>

#include <utility>

namespace yoke::fr {

TimeAverage::TimeAverage(const MonitorInput& input)
    : Monitor(input, {input.cadence().time, input.options["sample-steps"].integer(), input.options["from"].number()}),
      scheme_(input.scheme),
      expressions_(input.options["of"], input.scope, input.options["covariances"].boolean()) {
  if (expressions_.count() == 0)
    input.options["of"].fail("there is nothing to average", "For example:  of: {u: u, p: p}");
}

std::string TimeAverage::why_idle(double end) const {
  if (cadence().start < end) return "";
  return fmt::format(".from is {} and the run ends at {}, so there will be no averages.", cadence().start, end);
}

std::size_t TimeAverage::device_bytes() const {
  std::size_t points = 0;
  for (const Block& block : scheme_.blocks) points += block.point_count();
  return 2 * points * expressions_.count() * sizeof(double);
}

void TimeAverage::set_up(Field& field) { accumulator_ = field.sampler()->accumulator(expressions_); }

void TimeAverage::record(const Moment& now, Context& context) {
  // The first time of the cadence may be short of `from` by round-off.
  if (now.time < cadence().start && !now.on_time) return;
  if (std::isnan(first_time_)) first_time_ = last_time_ = now.time;
  const double interval = now.time - std::exchange(last_time_, now.time);
  accumulator_->add(now.time, interval);
  sampled(interval);
  if (now.time != first_time_ && (now.on_time || now.stepper.schedule().finished())) write(now, context);
}

std::vector<Option> with_time_average(const char* covariances_by_default, const std::vector<Option>& keys) {
  return joined<Option>(
      {expressions_option("What to average."),
       Option::boolean("covariances", "Whether to add var_A for each entry A of `of`, and cov_A_B for each pair.")
           .defaults_to(covariances_by_default),
       Option::number("from", "The time at which averaging begins.").at_least(0).defaults_to("0"),
       Option::integer("sample-steps", "Steps between samples.").at_least(1).defaults_to("10"),
       Option::number("every", "Simulated time between files. The end always gets one.").above(0).optional()},
      keys);
}

}  // namespace yoke::fr
