#pragma once

#include <yoke/expression.hpp>
#include <yoke/mesh/gridded_field.hpp>
#include <yoke/mesh/wall_distance.hpp>

namespace yoke::fr {

/// Where a deck gets the values of one fixed field: from an expression of x, y and z, from one for each region of the
/// mesh, from a grid in a file, or as the distance to the walls. No call is collective.
class FieldSource {
 public:
  /// A key that takes an expression, made to take the other forms too.
  static Option option(const Option& expression);

  /// Throws InputError, also unless each of this rank's elements has exactly one source.
  FieldSource(const Value& entry, bool is_positive, Scope& scope, const mesh::Partition& part);

  FieldSource(Value entry, const mesh::WallDistance& distance, int dim)
      : entry_(std::move(entry)), is_positive_(false), dim_(dim), distance_(distance) {}

  bool is_positive() const { return is_positive_; }
  bool is_formula() const { return !formulas_.empty(); }
  bool is_distance() const { return distance_.has_value(); }
  /// Only if it is a formula.
  double formula_at(const mesh::Element& element, const mesh::Point& position) const;

  /// At each position, in the element of the same place in that list. Throws InputError where a grid has no value.
  std::vector<double> at(const std::vector<const mesh::Element*>& elements,
                         const std::vector<mesh::Point>& positions) const;
  /// After the last call of `at`.
  void close_file() { grid_.reset(); }
  /// Throws InputError unless the value is finite, and positive if it must be.
  void check(double value, const mesh::Element& element, const mesh::Point& position) const;

 private:
  struct Formula {
    Value entry;
    Program program;
  };

  void read_regions(Scope& scope, const mesh::Partition& part);
  int add_formula(const Value& entry, Scope& scope);

  Value entry_;
  bool is_positive_;
  int dim_;
  std::vector<Formula> formulas_;
  std::vector<int> formula_of_set_;  ///< By set of regions.
  std::optional<mesh::GriddedField> grid_;
  std::optional<mesh::WallDistance> distance_;
};

}  // namespace yoke::fr
