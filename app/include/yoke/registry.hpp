#pragma once

#include <any>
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
  /// For a solver that takes extensions: itself with one more part. It throws to refuse the part.
  std::function<SolverType(const std::any& part)> with_part = {};
};

/// What an extension adds to another plugin's solver, whose own headers say what the contents may be.
struct Part {
  std::string description;  ///< For `yoke plugins`.
  std::any contents;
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
  void add_part(Part part) { parts_.push_back(std::move(part)); }

  const std::vector<SolverType>& solvers() const { return solvers_; }
  const std::vector<Command>& commands() const { return commands_; }
  const std::vector<Part>& parts() const { return parts_; }

 private:
  std::vector<SolverType> solvers_;
  std::vector<Command> commands_;
  std::vector<Part> parts_;
};

}  // namespace yoke
