#pragma once

#include <functional>
#include <memory>
#include <vector>
#include <yoke/command.hpp>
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
    add_solver({std::move(options), [](const Value& values, const Environment& environment) {
                  return std::make_unique<SolverClass>(values, environment);
                }});
  }

  void add_solver(SolverType solver) { solvers_.push_back(std::move(solver)); }
  void add_command(Command command) { commands_.push_back(std::move(command)); }

  const std::vector<SolverType>& solvers() const { return solvers_; }
  const std::vector<Command>& commands() const { return commands_; }

 private:
  std::vector<SolverType> solvers_;
  std::vector<Command> commands_;
};

}  // namespace yoke
