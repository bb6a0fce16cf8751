// A monitor for flow.
#include <yoke/flow/monitor.hpp>
#include <yoke/plugin.hpp>

namespace {

using namespace yoke;
using namespace yoke::flow;

/// The greatest value that each of some integrals takes in a run.
class Peaks : public Monitor {
 public:
  explicit Peaks(const MonitorInput& input)
      : Monitor(input, input.cadence()), integrands_(input.options["of"], input.scope) {
    for (const std::string& name : integrands_.names) result_names_.push_back("peak." + name);
    peaks_.assign(result_names_.size(), -HUGE_VAL);
  }

  void set_up(Field& field) override { integrals_ = field.sampler()->integrals(integrands_); }

  void record(const Moment& now, Context& context) override {
    std::vector<double> values = integrals_->sums(now.time);
    ranks_.sum(values);
    for (std::size_t k = 0; k < values.size(); ++k) peaks_[k] = std::max(peaks_[k], values[k]);
    set_results(context, peaks_);
  }

  std::vector<double> save(CheckpointWriter& /*checkpoint*/) override { return peaks_; }
  void restore(const std::vector<double>& saved, const CheckpointReader& checkpoint) override {
    if (saved.size() != peaks_.size()) checkpoint.refuse("it has other peaks", "Keep flow.peaks.of as it was.");
    peaks_ = saved;
  }

 private:
  Expressions integrands_;
  std::unique_ptr<Summation> integrals_;
  std::vector<double> peaks_;
};

}  // namespace

YOKE_EXTENSION("peaks", "flow", registry) {
  add_monitor<Peaks>(registry, Option::group("peaks", "The greatest values of integrals over the domain.",
                                             with_cadence({expressions_option("The integrands.")})));
}
