#include "deck/options.hpp"

namespace yoke::linear {

Option with_shared_keys(const Option& loss) {
  const auto cost = [] { return Option::number("", "").between(1e-30, 1e30); };
  std::vector<Option> keys = {
      Option::path("data", "The rows to train on: LIBSVM text, plain or compressed."),
      Option::path("test", "Rows on which to measure the model.").optional(),
      Option::boolean("zero-based", "Whether the files number their features from 0.").defaults_to("false")};
  keys.insert(keys.end(), loss->children.begin(), loss->children.end());
  keys.insert(
      keys.end(),
      {Option::either("C",
                      "The weight of the loss. Cross-validation picks from a list, or with `auto` from powers of 2.",
                      {cost(), Option::list("", "", cost()).at_least(1), Option::choice("", "", {"auto"})})
           .defaults_to("1"),
       Option::number("bias", "The value of one more feature that every row gets; none unless given.")
           .between(0, 1e30)
           .optional(),
       Option::map("class-weights", "Factors on C.",
                   Option::number("LABEL", "For the rows of this class.").between(0, 1e30))
           .defaults_to("{}"),
       Option::integer("folds", "Cross-validates with this many folds; 5 if there is a C to pick.")
           .at_least(2)
           .optional(),
       Option::number("gap", "Stops when (primal - dual) / primal is this small.")
           .above(0)
           .defaults_to("1e-6")
           .stopping_rule(),
       Option::integer("max-epochs", "The limit for each solve.")
           .at_least(1)
           .defaults_to(std::to_string(Settings().max_epochs))
           .stopping_rule(),
       Option::number("max-seconds", "The limit for each solve; none unless given.")
           .above(0)
           .optional()
           .stopping_rule(),
       Option::boolean("repeatable", "Gives the same bits on every run, by the Newton stage alone.")
           .defaults_to("false"),
       Option::choice("method", "`auto` starts with coordinate descent, and goes on with Newton if that is sooner.",
                      {"auto", "descent", "newton"})
           .defaults_to("auto"),
       Option::integer("concurrency", "The rows in flight at the start; all that a GPU holds unless given.")
           .between(1, 1 << 24)
           .optional(),
       Option::boolean("transpose", "Whether the Newton stage may keep a second copy of sparse rows, if it fits.")
           .defaults_to("true")});
  return Option::group(loss->name, loss->help, std::move(keys));
}

Settings read_settings(const Value& options) {
  Settings settings;
  settings.gap = options["gap"].number();
  settings.max_epochs = options["max-epochs"].integer();
  if (options.has("max-seconds")) settings.max_seconds = options["max-seconds"].number();
  const std::string method = options["method"].text();
  settings.method = method == "auto" ? Method::Auto : method == "descent" ? Method::Descent : Method::Newton;
  if (options.has("concurrency")) settings.concurrency = static_cast<int>(options["concurrency"].integer());
  settings.repeatable = options["repeatable"].boolean();
  settings.transpose = options["transpose"].boolean();
  if (settings.repeatable && settings.method == Method::Descent) {
    options["method"].fail("coordinate descent is not repeatable", "Leave out method, or repeatable.");
  }
  if (settings.repeatable && !settings.transpose) {
    options["transpose"].fail("a repeatable solve needs the transposed copy", "Leave out transpose, or repeatable.");
  }
  return settings;
}

}  // namespace yoke::linear
