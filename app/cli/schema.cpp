#include <fmt/format.h>

#include "commands.hpp"
#include "deck/reference.hpp"
#include "load/deck.hpp"
#include "load/json_schema.hpp"
#include "plugin/catalogue.hpp"

namespace yoke::cli {

ExitStatus schema(const Arguments& arguments) {
  const std::vector<Option> solvers = PluginCatalogue().solver_options();
  if (!arguments.markdown) {
    fmt::print("{}", deck_json_schema(solvers));
    return ExitStatus::Done;
  }
  fmt::print(
      "# Deck reference\n\n`yoke schema --markdown` writes this page from the declared options. A name in capitals is "
      "yours to choose, and a key\nthat starts with a dot belongs to the type above it. `[]` stands for each item of a "
      "list.\n\n## Every deck\n\n{}",
      options_as_markdown(Option::group("", "", common_options()), ""));
  for (const Option& solver : solvers) {
    fmt::print("\n## {}\n\n{}\n\n{}", solver->name, solver->help, options_as_markdown(solver, ""));
  }
  return ExitStatus::Done;
}

}  // namespace yoke::cli
