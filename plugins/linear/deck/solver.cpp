#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <sstream>
#include <yoke/csv.hpp>
#include <yoke/file.hpp>
#include <yoke/region.hpp>

#include "data/libsvm.hpp"
#include "deck/options.hpp"
#include "deck/problem_fingerprint.hpp"
#include "model/predict.hpp"
#include "training/advice.hpp"
#include "training/trainer.hpp"

namespace yoke::linear {
namespace {

Classes read_classes(const Value& options, Task task, const Dataset& data, const Communicator& ranks) {
  Classes classes;
  if (task == Task::Classification) classes.labels = class_labels(data, ranks);
  for (const Value& weight : options["class-weights"].items()) {
    if (task == Task::Regression) weight.fail("regression has no classes", "Leave out class-weights.");
    std::istringstream key(weight.key());
    double label = 0;
    if (!(key >> label) || !key.eof() || std::count(classes.labels.begin(), classes.labels.end(), label) == 0) {
      weight.fail("no row has this label",
                  fmt::format("The labels are {:.200}.", fmt::to_string(fmt::join(classes.labels, ", "))));
    }
    if (!classes.weights.emplace(static_cast<int>(label), weight.number()).second) {
      weight.fail("this class has a weight already", "Give each class one.");
    }
  }
  return classes;
}

Outcome total_of(const std::vector<Outcome>& outcomes) {
  Outcome total;
  for (const Outcome& outcome : outcomes) {
    total.bounds = {total.bounds.primal + outcome.bounds.primal, total.bounds.dual + outcome.bounds.dual};
    total.epochs += outcome.epochs;
  }
  return total;
}

class LinearSolver : public RestartableSolver {
 public:
  LinearSolver(const Value& options, const Environment& environment, Objective objective)
      : options_(options),
        environment_(environment),
        objective_(std::move(objective)),
        settings_(read_settings(options)) {
    if (const std::string fault = find_disagreement(objective_); !fault.empty()) {
      options.fail("the loss disagrees with itself: " + fault,
                   "Mend the loss in its plugin: see docs/linear-losses.md.");
    }
    Dialect dialect{objective_.task == Task::Classification, options["zero-based"].boolean(), -1, "zero-based: true"};
    if (options.has("test")) test_ = read_libsvm(options["test"].path(), dialect, environment.ranks);
    if (options.has("bias")) dialect.bias = options["bias"].number();
    data_ = read_libsvm(options["data"].path(), dialect, environment.ranks);
    classes_ = read_classes(options, objective_.task, data_, environment.ranks);
    fingerprint_ = problem_fingerprint(data_, options, environment.ranks);
  }

  std::string description() const override {
    const std::size_t classes = classes_.labels.size();
    return fmt::format("{} rows, {} features, {} entries, stored {}; {}", data_.shape.rows, data_.features(),
                       data_.shape.entries, data_.dense ? "dense" : "sparse",
                       classes == 0   ? "regression"
                       : classes == 1 ? "only one class"
                                      : fmt::format("{} classes", classes));
  }

  std::size_t device_bytes() const override { return Workspace::device_bytes(data_, settings_); }

  void set_up(const Backend& backend) override {
    trainer_ = std::make_unique<Trainer>(data_, classes_, backend, settings_);
    data_.blocks.clear();
  }

  std::string fingerprint() const override { return fingerprint_; }
  void save(CheckpointWriter& checkpoint) override { trainer_->save(checkpoint); }
  void restore(const CheckpointReader& checkpoint) override { trainer_->restore(checkpoint); }

  void solve(Context& context) override {
    trainer_->at_each_pause([&](std::int64_t epochs) { context.offer_checkpoint(static_cast<double>(epochs)); });
    if (environment_.precision == Precision::Single) context.setting("precision", "double", "the duality gap needs it");
    std::filesystem::path model_file;
    const bool validates = options_.has("folds") || !options_["C"].is_number();
    // All files are claimed first, so that a clash is found before any work is done.
    environment_.ranks.on_root([&] {
      model_file = context.output_file("model");
      if (validates) context.output_file("cross-validation.csv");
    });
    CsvWriter& history =
        context.history("history.csv", {"label", "epoch", "seconds", "concurrency", "step", "primal", "dual", "gap"});
    const double c = validates ? cross_validate(context) : options_["C"].number();
    const Fit fit = train(context, history, c);
    environment_.ranks.on_root([&] {
      const Region region("linear::model", Activity::Output);
      write_file(model_file, to_text(fit.model));
    });

    const Outcome total = total_of(fit.outcomes);
    context.result("primal", total.bounds.primal);
    context.result("dual", total.bounds.dual);
    context.result("gap", total.bounds.gap());
    context.result("epochs", static_cast<double>(total.epochs));
    context.result("train-" + measure_name(), measure(fit.quality));
    if (test_) {
      context.result("test-" + measure_name(),
                     measure(assess(predict(fit.model, *test_).values, test_->labels, environment_.ranks)));
    }
    for (const Outcome& outcome : fit.outcomes) {
      if (outcome.ending != Ending::Converged) fail("", outcome, c, model_file);
    }
    if (validation_miss_) fail("in cross-validation, ", validation_miss_->outcome, validation_miss_->c, model_file);
  }

 private:
  std::string measure_name() const { return objective_.task == Task::Regression ? "mse" : "accuracy"; }
  double measure(const Quality& quality) const {
    return objective_.task == Task::Regression ? quality.mean_squared_error : quality.accuracy();
  }

  std::vector<double> path() const {
    const Value c = options_["C"];
    if (c.is_number()) return {c.number()};
    if (!c.is_list()) return trainer_->search_path(objective_);
    std::vector<double> path;
    for (const Value& item : c.items()) path.push_back(item.number());
    std::sort(path.begin(), path.end());
    return path;
  }

  /// Gives the best C.
  double cross_validate(Context& context) {
    const std::vector<double> values = path();
    const Validation validation =
        trainer_->cross_validate(objective_, values, options_.has("folds") ? options_["folds"].integer() : 5,
                                 [&](double done) { context.progress(done, "cross-validating", ""); });
    validation_miss_ = validation.first_miss;
    environment_.ranks.on_root([&] {
      CsvWriter table(context.output_file("cross-validation.csv"), {"C", measure_name()});
      for (std::size_t k = 0; k < values.size(); ++k) table.write_row({values[k], measure(validation.qualities[k])});
      table.close();
    });
    if (objective_.task == Task::Classification) {
      const std::string line =
          describe_trivial_accuracy(validation.qualities[validation.best], data_, "class-weights", environment_.ranks);
      if (!line.empty()) context.warn(line);
    }
    context.result("C", values[validation.best]);
    context.result("cv-" + measure_name(), measure(validation.qualities[validation.best]));
    return values[validation.best];
  }

  Fit train(Context& context, CsvWriter& history, double c) {
    const auto record = [&](int vector, const Report& report) {
      const Region region("linear::history", Activity::Output);
      const double gap = report.bounds.gap();
      history.write_row({classes_.labels.empty() ? 0.0 : classes_.labels[vector], static_cast<double>(report.epochs),
                         report.seconds, static_cast<double>(report.concurrency), report.step, report.bounds.primal,
                         report.bounds.dual, gap});
      const double done = gap <= settings_.gap ? 1 : std::max(0.0, std::log(gap) / std::log(settings_.gap));
      context.progress((vector + done) / trainer_->vectors(), fmt::format("gap {:.1e}", gap),
                       report.concurrency > 0 ? fmt::format("{} in flight", report.concurrency) : "Newton");
    };
    return trainer_->fit(objective_, c, {record, {}});
  }

  [[noreturn]] void fail(const std::string& where, const Outcome& outcome, double c,
                         const std::filesystem::path& model) const {
    throw RunError(where + describe_miss(outcome, settings_) + ". The best model is saved in " + model.string(),
                   advise(outcome, settings_, data_, c, {"gap", "C", "max-epochs"}));
  }

  Value options_;
  Environment environment_;
  Objective objective_;
  Settings settings_;
  Dataset data_;
  std::optional<Dataset> test_;
  Classes classes_;
  std::string fingerprint_;
  std::unique_ptr<Trainer> trainer_;
  std::optional<Validation::Miss> validation_miss_;
};

}  // namespace

SolverType solver_type(const Option& loss, const std::function<Objective(const Value& options)>& make_objective) {
  return {with_shared_keys(loss), [make_objective](const Value& options, const Environment& environment) {
            return std::make_unique<LinearSolver>(options, environment, make_objective(options));
          }};
}

}  // namespace yoke::linear
