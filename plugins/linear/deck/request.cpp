#include "deck/request.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <sstream>

#include "data/libsvm.hpp"
#include "deck/options.hpp"

namespace yoke::linear {
namespace {

void read_class_weights(const Value& weights, Task task, Request& request, const Communicator& ranks) {
  Terms& terms = request.terms;
  const auto need_classes = [&](const Value& at) {
    if (task == Task::Classification) return;
    at.fail(task == Task::Regression ? "regression has no classes" : "a one-class model takes no notice of the labels",
            "Leave out class-weights.");
  };
  if (weights.is_text()) {
    need_classes(weights);
    return terms.balance_classes(request.data, ranks);
  }
  for (const Value& weight : weights.items()) {
    need_classes(weight);
    std::istringstream key(weight.key());
    double label = 0;
    if (!(key >> label) || !key.eof() || std::count(terms.labels.begin(), terms.labels.end(), label) == 0) {
      weight.fail("no row has this label",
                  fmt::format("The labels are {:.200}.", fmt::to_string(fmt::join(terms.labels, ", "))));
    }
    if (!terms.class_weights.emplace(static_cast<int>(label), weight.number()).second) {
      weight.fail("this class has a weight already", "Give each class one.");
    }
  }
}

void check_one_class(const Value& options, const Terms& terms) {
  if (options.has("bias")) options["bias"].fail("a one-class model always has an intercept", "Leave out bias.");
  if (terms.l1_ratio > 0) options["l1-ratio"].fail("a one-class model has no L1 term", "Leave out l1-ratio.");
  if (!options["C"].is_number())
    options["C"].fail("C only scales a one-class model, so there is none to pick", "Leave out C, and set nu.");
}

}  // namespace

Request read_request(const Value& options, const Option& loss, const Objective& objective, const Communicator& ranks) {
  const auto has = [&](const char* key) { return options.has(key) && !declares(loss, key); };
  Request request;
  Terms& terms = request.terms;
  terms.l1_ratio = has("l1-ratio") ? options["l1-ratio"].number() : 0;
  terms.intercept = objective.task == Task::OneClass || (has("intercept") && options["intercept"].boolean());
  if (objective.task == Task::OneClass) check_one_class(options, terms);
  if (terms.intercept && options.has("bias"))
    options["bias"].fail("the intercept leaves nothing for a bias to do", "Leave out bias, or intercept.");
  request.writes_path = has("path") && options["path"].boolean();
  const bool picks_c = !options["C"].is_number() && !request.writes_path;
  request.folds = options.has("folds") ? options["folds"].integer() : picks_c ? 5 : 0;
  request.scoring = default_scoring(objective.task);
  if (has("scoring")) {
    request.scoring = scoring_named(options["scoring"].text());
    if (const std::string fault = find_mismatch(request.scoring, objective); !fault.empty())
      options["scoring"].fail(fault, "Choose another scoring, or another loss.");
    if (request.folds == 0) options["scoring"].fail("nothing is cross-validated", "Give folds, or leave out scoring.");
  }

  Dialect dialect{objective.task == Task::Classification, options["zero-based"].boolean(), -1, "zero-based: true"};
  if (options.has("test")) request.test = read_libsvm(options["test"].path(), dialect, ranks);
  dialect.bias = terms.intercept ? 1 : options.has("bias") ? options["bias"].number() : -1;
  request.data = read_libsvm(options["data"].path(), dialect, ranks);
  if (objective.task == Task::Classification) terms.labels = class_labels(request.data, ranks);
  if (has("sample-weights"))
    terms.sample_weights = read_sample_weights(options["sample-weights"].path(), request.data, ranks);
  read_class_weights(options["class-weights"], objective.task, request, ranks);

  const Form form = terms.form(objective);
  if (options["method"].text() == "descent" && (form.classes > 1 || !form.regulariser.is_plain())) {
    options["method"].fail("coordinate descent takes no intercept, no L1 term, and one class at a time",
                           "Leave out method.");
  }
  return request;
}

}  // namespace yoke::linear
