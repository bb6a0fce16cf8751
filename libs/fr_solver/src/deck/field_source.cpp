#include "deck/field_source.hpp"

#include <fmt/format.h>

#include <cmath>
#include <yoke/fr/scheme/inputs.hpp>
#include <yoke/fr_solver/model/description.hpp>

namespace yoke::fr {
namespace {

/// The keys of the two forms share one block, since a misspelt key is then compared with them all.
void check_one_form(const Value& entry) {
  if (entry.has("regions") == entry.has("file")) {
    entry.fail("give either `regions` or a `file`",
               "For example:  {regions: {rock: 2700, water: 1000}}  or  {file: bed.h5, dataset: elevation}");
  }
  for (const Value& key : entry.items()) {
    const bool is_for_regions = key.key() == "regions" || key.key() == "default";
    if (is_for_regions != entry.has("regions"))
      key.fail(is_for_regions ? "this goes with `regions`" : "this goes with `file`", "Remove it.");
  }
}

/// `holders` are the entries of `regions` that hold the element: none, or too many.
[[noreturn]] void refuse_regions(const Value& regions, const std::vector<int>& holders, const mesh::Partition& part,
                                 int element) {
  const std::string place = part.describe(element);
  if (!holders.empty()) {
    const std::vector<Value> entries = regions.items();
    entries[holders[1]].fail(
        fmt::format(R"(the regions "{}" and "{}" overlap, in {})", entries[holders[0]].key(), entries[holders[1]].key(),
                    place),
        "Name regions that do not overlap. `default`, beside `regions`, gives the value in the rest.");
  }
  const std::vector<std::string> names = part.regions.quoted_names(part.elements[element].region_set);
  regions.fail(place + " is in none of these regions",
               names.empty()
                   ? "The mesh puts it in no region, so give a `default` beside `regions`."
                   : fmt::format("It is in {}. Give a value there, or a `default` beside `regions`.", listed(names)));
}

}  // namespace

Option FieldSource::option(const Option& expression) {
  const std::vector<Option> by_region = {
      Option::map("regions", "Its value in each of the mesh's regions.",
                  Option::expression("NAME", "The value in the region of this name."))
          .optional(),
      Option::expression("default", "Its value in the elements that are in none of those regions.").optional()};
  Option key = Option::either(
      expression->name, expression->help,
      {Option::expression("", ""), Option::group("", "", joined(by_region, mesh::GriddedField::options()))});
  return expression->default_yaml ? std::move(key).defaults_to(*expression->default_yaml) : key;
}

FieldSource::FieldSource(const Value& entry, bool is_positive, Scope& scope, const mesh::Partition& part)
    : entry_(entry), is_positive_(is_positive), dim_(part.dim) {
  if (entry.is_text()) {
    formula_of_set_.assign(part.regions.sets.size(), add_formula(entry, scope));
    return;
  }
  check_one_form(entry);
  if (entry.has("file")) {
    grid_.emplace(entry, part.dim);
  } else {
    read_regions(scope, part);
  }
}

int FieldSource::add_formula(const Value& entry, Scope& scope) {
  // This refuses t, which a fixed field would not follow.
  formulas_.push_back({entry, scope.compile({entry}, InputTime)});
  return static_cast<int>(formulas_.size()) - 1;
}

void FieldSource::read_regions(Scope& scope, const mesh::Partition& part) {
  std::vector<std::vector<int>> holders(part.regions.sets.size());
  for (const Value& region : entry_["regions"].items()) {
    const mesh::FoundRegions found = part.regions.find(region.key());
    if (found.holds_set.empty())
      region.fail(found.problem,
                  region.key() == "default" ? "Put `default` beside `regions`, not inside it." : found.remedy);
    const int formula = add_formula(region, scope);
    for (std::size_t set = 0; set < holders.size(); ++set) {
      if (found.holds_set[set]) holders[set].push_back(formula);
    }
  }
  const int elsewhere = entry_.has("default") ? add_formula(entry_["default"], scope) : -1;
  for (const std::vector<int>& own : holders)
    formula_of_set_.push_back(own.empty() ? elsewhere : own.size() == 1 ? own[0] : -1);
  for (int element = 0; element < static_cast<int>(part.elements.size()); ++element) {
    const int set = part.elements[element].region_set;
    if (formula_of_set_[set] < 0) refuse_regions(entry_["regions"], holders[set], part, element);
  }
}

double FieldSource::formula_at(const mesh::Element& element, const mesh::Point& position) const {
  double value = 0;
  evaluate(formulas_[formula_of_set_[element.region_set]].program.code.data(), position.data(), &value);
  return value;
}

std::vector<double> FieldSource::at(const std::vector<const mesh::Element*>& elements,
                                    const std::vector<mesh::Point>& positions) const {
  if (distance_) return distance_->at(positions);
  if (grid_) return grid_->at(positions);
  std::vector<double> values(positions.size());
#pragma omp parallel for
  for (std::size_t k = 0; k < values.size(); ++k) values[k] = formula_at(*elements[k], positions[k]);
  return values;
}

void FieldSource::check(double value, const mesh::Element& element, const mesh::Point& position) const {
  if (std::isfinite(value) && (value > 0 || !is_positive_)) return;
  const Value& source = !is_formula() ? entry_ : formulas_[formula_of_set_[element.region_set]].entry;
  source.fail(
      fmt::format("this is {:.6g} at {}, in element {}", value, mesh::format_point(position, dim_), element.tag),
      is_positive_ ? "It must be finite and positive everywhere." : "It must be finite everywhere.");
}

}  // namespace yoke::fr
