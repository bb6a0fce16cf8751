#pragma once

#include <functional>
#include <memory>
#include <vector>
#include <yoke/option.hpp>
#include <yoke/solver.hpp>
#include <yoke/value.hpp>

namespace yoke {

struct SolverType {
  Option options;  ///< A group. Its name is the solver's name, and the key of its block in a deck.
  std::function<std::unique_ptr<Solver>(const Value& options, const Environment&)> create;
};

/// What one plugin offers.
class Registry {
 public:
  template <class SolverClass>
  void add_solver(Option options) {
    solvers_.push_back({std::move(options), [](const Value& values, const Environment& environment) {
                          return std::make_unique<SolverClass>(values, environment);
                        }});
  }

  const std::vector<SolverType>& solvers() const { return solvers_; }

 private:
  std::vector<SolverType> solvers_;
};

}  // namespace yoke
