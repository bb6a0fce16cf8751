#include <algorithm>
#include <cmath>
#include <yoke/time/newton_krylov.hpp>

#include "element_blocks.hpp"
#include "gmres.hpp"
#include "steady_vectors.hpp"
#include "totals.hpp"

// Each iteration is one Newton step of the backward Euler method, (I / dt - df/du) change = f, with dt = cfl /
// stiffness in each element (Kelley and Keyes, SIAM J. Numer. Anal. 35, 1998). A line search guards it, and sets the
// next cfl (Ceze and Fidkowski, Int. J. Numer. Methods Eng. 102, 2015).
namespace yoke::stepping {
namespace {

constexpr double first_cfl = 10;
constexpr double largest_cfl = 1e12;
constexpr double least_cfl = 1e-4;
constexpr double linear_tolerance = 0.03;
constexpr double shortest_step = 0.06;
constexpr int most_iterations_without_progress = 60;

int changes_to_keep(const SteadySettings& settings) { return 1 + settings.krylov_vectors / 20; }

int largest_block(const ElementLayout& layout) {
  int size = 0;
  for (const ElementRun& run : layout.runs) size = std::max(size, layout.variables * run.points);
  return size;
}

int count_colours(const ElementLayout& layout) {
  return layout.colours.empty() ? 0 : 1 + *std::max_element(layout.colours.begin(), layout.colours.end());
}

/// A wall that slides along a curved mesh is not quite tangent to it, and lets a trickle of mass through. No state
/// would be steady, or only one with another mass. This spreads the trickle back over the domain.
class SealedProblem final : public SteadyProblem {
 public:
  SealedProblem(SteadyProblem& problem, const Totals& totals, std::int64_t size)
      : problem_(problem), totals_(totals), size_(size) {}

  void seal(int variable) { sealed_ = variable; }
  void evaluate(const double* solution, double* rate) override {
    problem_.evaluate(solution, rate);
    const Vector rates(rate, size_);
    if (sealed_ >= 0) totals_.add_to(rates, sealed_, -totals_.mean(rates, sealed_));
  }
  bool is_admissible(double* solution) override { return problem_.is_admissible(solution); }
  void find_volumes(double* volumes) override { problem_.find_volumes(volumes); }
  void accept(double* solution) override { problem_.accept(solution); }

 private:
  SteadyProblem& problem_;
  const Totals& totals_;
  std::int64_t size_;
  int sealed_ = -1;
};

class NewtonKrylov final : public SteadySolver {
 public:
  NewtonKrylov(SteadyProblem& problem, const Vector& solution, const ElementLayout& layout,
               const SteadySettings& settings, const Communicator& ranks)
      : settings_(settings),
        mass_(layout.mass),
        ranks_(ranks),
        vectors_(solution),
        totals_(problem, layout, ranks),
        problem_(problem, totals_, layout.size),
        blocks_(layout, static_cast<int>(ranks.max(count_colours(layout))),
                static_cast<int>(ranks.max(largest_block(layout)))),
        gmres_(layout.size, settings.krylov_vectors, ranks) {
    for (int k = 0; k < changes_to_keep(settings); ++k)
      earlier_changes_.emplace_back("steady::earlier_change", layout.size);
  }

  void start(SteadyState state) override {
    state_ = std::move(state);
    state_.cfl = state_.cfl > least_cfl ? state_.cfl : first_cfl;
    problem_.seal(-1);
    totals_.spread(state_.scales, vectors_.scales);
    vectors_.find_weights(totals_.volumes(), totals_.volume());
    problem_.evaluate(vectors_.solution.data(), vectors_.rate.data());
    constexpr double noise = 1e-4;
    vectors_.add_noise_in_trial(noise);
    problem_.evaluate(vectors_.trial.data(), vectors_.trial_rate.data());
    add_scaled(vectors_.trial_rate, vectors_.trial_rate, -1, vectors_.rate);
    totals_.find_conserved(vectors_.trial_rate);
    // Rounding is noise too, and its response bounds how far the residual can fall.
    const double response = norm_of(vectors_.trial_rate);
    rounding_ = std::isfinite(response) ? response / noise * 2e-15 : 0;
    const std::vector<int>& exact = totals_.conserved();
    if (mass_ >= 0 && std::count(exact.begin(), exact.end(), mass_) == 0 && only_trickles()) {
      totals_.count_as_conserved(mass_);
      problem_.seal(mass_);
      problem_.evaluate(vectors_.solution.data(), vectors_.rate.data());
    }
    residual_ = norm_of(vectors_.rate);
    if (state_.first_residual == 0) state_.first_residual = std::max(residual_, 1e-300);
    report_ = {};
    report_.least_residual = marked_residual_ = HUGE_VAL;
    conclude();
  }

  void step(double /*time*/, double /*dt*/, int /*label*/) override {
    blocks_.differentiate(problem_, vectors_.solution, vectors_.rate, vectors_.scales, vectors_.trial,
                          vectors_.trial_rate);
    blocks_.find_stiffness(vectors_.stiffness);
    blocks_.invert(vectors_.stiffness, state_.cfl);
    const Gmres::Outcome linear = find_change();
    report_.linear_iterations = linear.iterations;
    report_.cfl = state_.cfl;
    report_.step = take_change();
    if (report_.step > 0) remember_change();
    if (report_.step == 0) {
      state_.cfl /= 10;
    } else if (report_.step < 0.5 || linear.reduction > 0.7) {
      state_.cfl /= 2;
    } else if (report_.step == 1 && linear.reduction < 0.4) {
      state_.cfl = std::min(state_.cfl * (linear.reduction <= linear_tolerance ? 3 : 1.5), largest_cfl);
    }
    conclude();
  }

  const SteadyState& state() const override { return state_; }
  const SteadyReport& report() const override { return report_; }
  const std::vector<int>& conserved() const override { return totals_.conserved(); }

  void return_to_best() override {
    assign_scaled(vectors_.solution, 1, vectors_.best);
    report_.residual = report_.least_residual;
    state_.cfl = 0;
    problem_.accept(vectors_.solution.data());
  }

 private:
  double norm_of(const Vector& rates, double fraction = 0) const {
    return std::sqrt(ranks_.sum(vectors_.squared_residual(rates, fraction / state_.cfl)));
  }

  /// Whether the mass changes, and responds to a uniform change of any variable, far more slowly than the walls make
  /// the other totals respond.
  bool only_trickles() {
    constexpr double shift = 1e-4;
    const std::vector<double>& scales = state_.scales;
    double of_mass = std::abs(totals_.mean(vectors_.rate, mass_)) / scales[mass_];
    double fastest = 0;
    for (int shifted = 0; shifted < static_cast<int>(scales.size()); ++shifted) {
      assign_scaled(vectors_.trial, 1, vectors_.solution);
      totals_.add_to(vectors_.trial, shifted, shift * scales[shifted]);
      problem_.evaluate(vectors_.trial.data(), vectors_.trial_rate.data());
      add_scaled(vectors_.trial_rate, vectors_.trial_rate, -1, vectors_.rate);
      const auto response = [&](int variable) {
        return std::abs(totals_.mean(vectors_.trial_rate, variable)) / (shift * scales[variable]);
      };
      of_mass = std::max(of_mass, response(mass_));
      fastest = std::max(fastest, response(shifted));
    }
    return of_mass < 1e-6 * fastest;
  }

  void precondition(const Vector& weighted, const Vector& out) const {
    vectors_.unweigh(weighted, vectors_.trial);
    blocks_.apply(vectors_.trial, out);
    vectors_.restore_scales(out);
  }

  Gmres::Outcome find_change() {
    const double mean_stiffness = ranks_.sum(vectors_.sum_of_stiffness());
    const auto multiply = [&](const Vector& x, const Vector& out) {
      const double length = 1e-6 / ranks_.max(vectors_.largest_over_scale(x));
      add_scaled(vectors_.trial, vectors_.solution, length, x);
      problem_.evaluate(vectors_.trial.data(), vectors_.trial_rate.data());
      vectors_.find_product(x, length, state_.cfl, out);
      // Steps of unequal lengths would change the totals. This term holds them, and is 0 for a change that keeps them.
      totals_.add_means(x, mean_stiffness, out);
      vectors_.weigh(out, out);
    };
    const auto product = [&](const Vector& x, const Vector& out) {
      precondition(x, vectors_.direction);
      multiply(vectors_.direction, out);
    };
    vectors_.weigh(vectors_.rate, vectors_.krylov);
    Gmres::Outcome outcome = gmres_.solve(
        product, [&](int k, const Vector& out) { multiply(earlier_changes_[k], out); }, earlier_count_, vectors_.krylov,
        linear_tolerance);
    precondition(vectors_.krylov, vectors_.change);
    for (std::size_t k = 0; k < outcome.given_weights.size(); ++k)
      add_scaled(vectors_.change, vectors_.change, outcome.given_weights[k], earlier_changes_[k]);
    totals_.add_means(vectors_.change, -1, vectors_.change);
    return outcome;
  }

  /// The slow modes that GMRES cannot reach in one solve are those along which the last steps went.
  void remember_change() {
    std::rotate(earlier_changes_.rbegin(), earlier_changes_.rbegin() + 1, earlier_changes_.rend());
    assign_scaled(earlier_changes_[0], 1, vectors_.change);
    earlier_count_ = std::min(earlier_count_ + 1, static_cast<int>(earlier_changes_.size()));
  }

  /// Gives the fraction of it that was taken.
  double take_change() {
    for (int halvings = 0; std::ldexp(1, -halvings) > shortest_step; ++halvings) {
      const double fraction = std::ldexp(1, -halvings);
      // If twice the step is admissible, no density or pressure falls by more than half.
      add_scaled(vectors_.trial, vectors_.solution, 2 * fraction, vectors_.change);
      if (ranks_.min(problem_.is_admissible(vectors_.trial.data()) ? 1 : 0) == 0) {
        report_.met_unphysical_state = true;
        continue;
      }
      add_scaled(vectors_.trial, vectors_.solution, fraction, vectors_.change);
      problem_.evaluate(vectors_.trial.data(), vectors_.trial_rate.data());
      const double norm = norm_of(vectors_.trial_rate, fraction);
      // A state can be physical at the solution points and not on the faces.
      if (!std::isfinite(norm)) report_.met_unphysical_state = true;
      if (!(norm < residual_)) continue;
      assign_scaled(vectors_.solution, 1, vectors_.trial);
      std::swap(vectors_.rate, vectors_.trial_rate);
      residual_ = norm_of(vectors_.rate);
      return fraction;
    }
    return 0;
  }

  void conclude() {
    report_.residual = residual_ / state_.first_residual;
    if (!(report_.residual >= report_.least_residual)) {
      report_.least_residual = report_.residual;
      assign_scaled(vectors_.best, 1, vectors_.solution);
    }
    idle_iterations_ = residual_ < 0.9 * marked_residual_ ? 0 : idle_iterations_ + 1;
    if (idle_iterations_ == 0) {
      marked_residual_ = residual_;
      report_.met_unphysical_state = false;
    }
    report_.has_converged = report_.residual <= settings_.tolerance || residual_ <= rounding_;
    report_.has_stalled = !report_.has_converged && (idle_iterations_ >= most_iterations_without_progress ||
                                                     state_.cfl < least_cfl || !std::isfinite(residual_));
    problem_.accept(vectors_.solution.data());
  }

  SteadySettings settings_;
  int mass_;
  Communicator ranks_;
  SteadyVectors vectors_;
  Totals totals_;
  SealedProblem problem_;
  ElementBlocks blocks_;
  Gmres gmres_;
  std::vector<Vector> earlier_changes_;  ///< The newest first.
  int earlier_count_ = 0;
  SteadyState state_;
  SteadyReport report_;
  double residual_ = 0;
  double rounding_ = 0;
  double marked_residual_ = 0;
  int idle_iterations_ = 0;
};

}  // namespace

std::size_t newton_krylov_bytes(const ElementLayout& layout, const SteadySettings& settings) {
  // The totals have the volumes, and a byte for each entry.
  std::size_t bytes =
      layout.size *
      ((SteadyVectors::count + settings.krylov_vectors + changes_to_keep(settings) + 2) * sizeof(double) + 1);
  for (const ElementRun& run : layout.runs) {
    const int size = layout.variables * run.points;
    bytes += run.count * (sizeof(float) * size * BlockRun::padded(size) + sizeof(int));
  }
  return bytes;
}

std::unique_ptr<SteadySolver> make_newton_krylov(SteadyProblem& problem, const DeviceArray<double>& solution,
                                                 const ElementLayout& layout, const SteadySettings& settings,
                                                 const Communicator& ranks) {
  return std::make_unique<NewtonKrylov>(problem, solution, layout, settings, ranks);
}

}  // namespace yoke::stepping
