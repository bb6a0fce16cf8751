#pragma once

#include <map>

#include "model/model.hpp"
#include "model/quality.hpp"
#include "solve/dual_solver.hpp"
#include "training/votes.hpp"

namespace yoke::linear {

/// The classes of a data set, and the factor on C of each. Both are empty for regression.
struct Classes {
  std::vector<int> labels;
  std::map<int, double> weights;
};

struct Fit {
  Model model;
  std::vector<Outcome> outcomes;  ///< One for each weight vector.
  Quality quality;                ///< On the training rows.
};

struct Validation {
  struct Miss {
    Outcome outcome;
    double c;
  };

  std::vector<Quality> qualities;  ///< One for each C.
  std::size_t best = 0;            ///< The first of those with the highest accuracy or the least error.
  std::optional<Miss> first_miss;  ///< Of the solves that did not converge.
};

/// Called with the index of the weight vector that is being trained.
struct FitObserver {
  std::function<void(int vector, const Report&)> after_epoch;
  std::function<void(int vector, const Outcome&, const DualSolver&)> after_solve;
};

/// Makes models out of solves: one against the rest, and fold by fold. Every call is collective.
class Trainer {
 public:
  /// Takes the rows to the device. The data must outlive this, but its blocks need not.
  Trainer(const Dataset& data, Classes classes, const Backend& backend, const Settings& settings);

  Fit fit(const Objective& objective, double c, const FitObserver& observer = {});
  /// In each fold, goes through the rising values of C, each from the solution of the last.
  Validation cross_validate(const Objective& objective, const std::vector<double>& path, std::int64_t folds,
                            const std::function<void(double fraction_done)>& progress = {});
  /// The powers of two that LIBLINEAR's search tries: from `start`, or else from a C at which the model is still
  /// trivial.
  std::vector<double> search_path(const Objective& objective, std::optional<double> start = {}) const;

  /// The work gets the epochs of all solves so far. It may `save`, and throw.
  void at_each_pause(const std::function<void(std::int64_t epochs)>& work);
  /// A fit goes on from where it was, and cross-validation from the start of the fold and class that it was at.
  void save(CheckpointWriter& checkpoint) const;
  void restore(const CheckpointReader& checkpoint);

  const Settings& settings() const { return solver_.settings(); }
  /// Of the weight vectors.
  int vectors() const { return classes_.labels.size() > 2 ? static_cast<int>(classes_.labels.size()) : 1; }

 private:
  struct Solved {
    Outcome outcome;
    std::vector<double> weights;
  };

  struct Folding {
    std::int64_t solves = 0;  ///< The folds and classes that are done.
    std::vector<Votes> votes;
    std::optional<Validation::Miss> first_miss;
  };

  Problem problem(int vector, double c) const;
  Solved solve_vector(const Objective& objective, int vector, double c, const FitObserver& observer);
  Model blank_model(const Objective& objective) const;

  Communicator ranks_;
  Classes classes_;
  DualSolver solver_;
  const Dataset& data_;

  std::int64_t earlier_epochs_ = 0;
  Folding folding_;
  std::vector<Solved> solved_;  ///< The last vector stays with the solver, so that a restart can take it further.
  bool fitting_ = false;        ///< Whether the solver holds the vector after those.
  bool restored_folding_ = false;
  bool restored_fit_ = false;
};

}  // namespace yoke::linear
