#include <algorithm>
#include <cmath>
#include <utility>
#include <yoke/time/newton_krylov.hpp>

#include "local_steps.hpp"
#include "newton.hpp"
#include "order_ladder.hpp"
#include "scaling.hpp"
#include "steady_vectors.hpp"
#include "totals.hpp"

// Each iteration is one Newton step of the backward Euler method, (I / dt - df/du) change = f, with dt = cfl /
// stiffness in each element (Kelley and Keyes, SIAM J. Numer. Anal. 35, 1998). A line search guards it, and sets the
// next cfl (Ceze and Fidkowski, Int. J. Numer. Methods Eng. 102, 2015).
namespace yoke::stepping {
namespace {

using multigrid::Degree;

constexpr double max_cfl = 1e12;
constexpr double min_cfl = 1e-4;
constexpr double linear_tolerance = 0.03;
constexpr double poor_reduction = 0.4;
constexpr double unsolved_reduction = 0.7;
/// From here on a step is nearly Newton's.
constexpr double long_cfl = 1e3;
constexpr double cfl_at_new_degree = 100;
constexpr double fall_from_guess = 1e-3;
constexpr double shortest_step = 0.06;
constexpr int max_iterations_without_progress = 60;
/// Rounding acts like noise of this share of the scales.
constexpr double rounding_noise = 2e-15;

/// What became of a Newton step.
struct StepOutcome {
  Gmres::Outcome linear;
  double limited_share;  ///< Of the elements whose change was cut.
  double fraction;       ///< That the line search took.
  double ratio;          ///< Of the residual of backward Euler after the step to the one before.
};

/// What the CFL number is multiplied by.
double cfl_factor(const StepOutcome& step) {
  if (step.fraction == 0) return 0.1;
  if (step.fraction < 0.5 || step.linear.reduction > unsolved_reduction || step.limited_share > 0.2) return 0.5;
  if (step.fraction < 1 || step.ratio > 1) return 0.7;
  if (step.linear.reduction >= poor_reduction) return 1;
  if (step.linear.reduction > 0.1 || step.ratio >= 0.5) return 1.5;
  return step.ratio < 0.15 ? 6 : 3;
}

class PseudoTransient final : public SteadySolver {
 public:
  PseudoTransient(SteadyProblem& problem, const Vector& solution, const ElementLayout& layout,
                  const SteadySettings& settings, const Communicator& ranks)
      : settings_(settings),
        layout_(layout),
        ranks_(ranks),
        vectors_(solution),
        totals_(problem, layout, ranks),
        problem_(problem),
        newton_(problem, layout, vectors_, totals_, settings.krylov_vectors, ranks),
        local_steps_(layout, ranks),
        scaling_(problem, vectors_, totals_, layout_) {}

  SteadyState measure(const std::vector<double>& sizes) override {
    problem_.evaluate(vectors_.solution.data(), vectors_.rate.data());
    SteadyState state{ScaleFinder(problem_, vectors_, totals_, layout_).find(sizes),
                      totals_.root_mean_squares(vectors_.rate)};
    scaling_.use(state.scales);
    state.first_stiffness = response_to_noise();
    problem_.accept(vectors_.solution.data());
    return state;
  }

  void start(SteadyState state) override {
    state_ = std::move(state);
    ladder_ = OrderLadder(state_.cfl == 0);
    newton_.set_degree(ladder_.degree());
    ladder_.climb_to(newton_.degree());
    cfl_ = state_.cfl > min_cfl ? state_.cfl : first_cfl;
    problem_.evaluate(vectors_.solution.data(), vectors_.rate.data());
    scaling_.use(state_.scales);
    if (state_.first_stiffness == 0) state_.first_stiffness = response_to_noise();
    grow_scales();
    find_conserved();
    first_sizes_ = totals_.root_mean_squares(vectors_.solution);
    report_ = {};
    report_.min_residual = marked_residual_ = HUGE_VAL;
    tolerance_ = settings_.tolerance;
    conclude();
    if (!std::exchange(state_.is_guess, false)) return;
    tolerance_ = std::clamp(fall_from_guess * report_.residual, fall_from_guess * tolerance_, tolerance_);
    conclude();
  }

  void step(double /*time*/, double /*dt*/, int /*label*/) override {
    const double smoothing = climb();
    const bool is_fresh = !keeps_jacobian_;
    if (is_fresh) newton_.linearise(scaling_.for_differences(state_.scales), 1 / explicit_step());
    local_steps_.find_shifts(cfl_, vectors_.stiffness, vectors_.shifts);
    if (is_fresh) newton_.factor();
    const double before = residual_after(0, vectors_.rate);
    // The last step need only reach the tolerance.
    const double enough = std::clamp(0.5 * tolerance_ / report_.residual, linear_tolerance, 0.1);
    StepOutcome outcome{newton_.solve(vectors_.spare, enough), 0, 0, 1};
    if (is_fresh) fresh_ = {is_long(before), outcome.linear.iterations};
    outcome.limited_share = local_steps_.limit(problem_, vectors_.solution, vectors_.change);
    if (outcome.limited_share > 0) totals_.add_means(vectors_.change, -1, vectors_.change);
    const bool met_unphysical_state = search_line(before, outcome);
    note(outcome, met_unphysical_state);
    ladder_.note_step(before, outcome.limited_share > 0.003 || (outcome.fraction == 1 && outcome.ratio < 0.5));
    keeps_jacobian_ = jacobian_still_works(outcome, enough) && ladder_.smoothing() == smoothing;
    // An old Jacobian may be to blame for a poor solve.
    if (is_fresh || outcome.linear.reduction <= poor_reduction)
      cfl_ = std::min(cfl_ * cfl_factor(outcome), outcome.limited_share > 0 ? long_cfl : max_cfl);
    use_smoothing(1);
    conclude();
  }

  const SteadyState& state() const override { return state_; }
  const SteadyReport& report() const override { return report_; }
  const std::vector<int>& conserved() const override { return totals_.conserved(); }

  std::vector<double> growth() const override {
    std::vector<double> sizes = totals_.root_mean_squares(vectors_.solution);
    for (int v = 0; v < layout_.variables; ++v)
      sizes[v] = state_.scales[v] > 0 ? sizes[v] / std::max(state_.scales[v], first_sizes_[v]) : 0;
    return sizes;
  }

  std::vector<double> residual_shares() const override {
    const auto rates = to_host(execution_space(), vectors_.rate);
    const auto weights = to_host(execution_space(), vectors_.weights);
    std::vector<double> shares;
    for (const ElementRun& run : layout_.runs) {
      const std::int64_t size = std::int64_t{layout_.variables} * run.points;
      for (std::int64_t first = run.offset; first < run.offset + run.count * size; first += size) {
        double& share = shares.emplace_back();
        for (std::int64_t i = first; i < first + size; ++i) share += std::pow(weights[i] * rates[i] / residual_, 2);
      }
    }
    return shares;
  }

  void return_to_best() override {
    assign_scaled(vectors_.solution, 1, vectors_.best);
    report_.residual = report_.min_residual;
    report_.is_best = true;
    state_.scales = best_scales_;
    state_.cfl = best_is_at_top_ ? first_cfl : 0;
    problem_.accept(vectors_.solution.data());
  }

 private:
  double norm_of(const Vector& rates) const { return std::sqrt(ranks_.sum(vectors_.squared_norm(rates))); }
  /// Leaves in `spare` the residual of backward Euler at the present degree, after this fraction of the change, and
  /// gives its norm. `rates` is f there.
  double residual_after(double fraction, const Vector& rates) const {
    vectors_.find_residual(rates, fraction);
    newton_.project(vectors_.spare);
    return norm_of(vectors_.spare);
  }

  void use_smoothing(double factor) {
    if (problem_.scale_smoothing(factor)) problem_.evaluate(vectors_.solution.data(), vectors_.rate.data());
  }

  /// Sets up the equations of the next step, and gives their smoothing.
  double climb() {
    use_smoothing(ladder_.smoothing());
    while (ladder_.degree() != Degree::Full) {
      const double own = residual_after(0, vectors_.rate);
      if (!ladder_.should_climb(own, cfl_ >= long_cfl) && own > 1e-6 * residual_) break;
      newton_.set_degree(ladder_.degree() == Degree::Constant ? Degree::Linear : Degree::Full);
      ladder_.climb_to(newton_.degree());
      use_smoothing(ladder_.smoothing());
      cfl_ = std::min(cfl_, cfl_at_new_degree);
      keeps_jacobian_ = false;
      marked_residual_ = HUGE_VAL;
    }
    return ladder_.smoothing();
  }

  /// Whether the time derivative has hardly a part in the change. On a fine mesh that takes a far larger CFL number.
  bool is_long(double residual) const {
    constexpr double small_part = 0.03;
    return cfl_ >= long_cfl && std::sqrt(ranks_.sum(vectors_.squared_rate_of_change())) < small_part * residual;
  }

  /// Where f is nearly linear, the Jacobian has not changed. Only the steps have, which matter little once long.
  bool jacobian_still_works(const StepOutcome& step, double tolerance) const {
    const bool was_linear = step.fraction == 1 && step.limited_share == 0 && step.ratio < step.linear.reduction + 0.05;
    return was_linear && fresh_.was_long && step.linear.reduction <= tolerance &&
           step.linear.iterations <= 1.5 * fresh_.iterations + 2;
  }

  void note(const StepOutcome& step, bool met_unphysical_state) {
    report_.cfl = cfl_;
    report_.step = step.fraction;
    report_.order = newton_.degree() == Degree::Full ? -1 : newton_.degree() == Degree::Linear ? 1 : 0;
    report_.linear_iterations = step.linear.iterations;
    report_.was_newtons = ladder_.is_at_top() && cfl_ >= long_cfl && step.linear.reduction <= 0.1 &&
                          step.fraction == 1 && step.limited_share == 0;
    Setbacks& setbacks = report_.setbacks;
    ++setbacks.iterations;
    setbacks.unphysical += met_unphysical_state || step.limited_share > 0;
    setbacks.unsolved += step.linear.reduction > poor_reduction;
    setbacks.shortened += step.fraction < 1;
  }

  void find_conserved() {
    vectors_.find_response(problem_, 1e-4);
    totals_.find_conserved(vectors_.rate, vectors_.trial_rate);
  }

  /// The residual that noise adds, over its share of the scales. Large noise overstates that near a vacuum, and small
  /// noise where f has a jump, so this takes the lesser.
  double response_to_noise() const {
    double lowest = HUGE_VAL;
    for (const double noise : {1e-4, 1e-10}) {
      vectors_.find_response(problem_, noise);
      lowest = std::fmin(lowest, norm_of(vectors_.trial_rate) / noise);
    }
    return std::isfinite(lowest) ? lowest : 0;
  }

  void grow_scales() {
    if (!scaling_.grow(state_.scales, explicit_step())) return;
    keeps_jacobian_ = false;
    marked_residual_ = HUGE_VAL;
    find_conserved();
  }

  /// If f responds to nothing, any length will do.
  double explicit_step() const { return state_.first_stiffness > 0 ? 1 / state_.first_stiffness : 1; }

  /// Whether the step lowers the residual of all variables but those that it sets off.
  bool only_sets_off_others(double fraction) const {
    const auto sizes_of = [&](const Vector& rates) {
      residual_after(0, rates);
      return totals_.root_mean_squares(vectors_.spare);
    };
    const std::vector<double> judged =
        scaling_.without_those_set_off(state_.scales, fraction, explicit_step(), sizes_of);
    if (judged == state_.scales) return false;
    scaling_.use(judged);
    const bool improves = residual_after(fraction, vectors_.trial_rate) < residual_after(0, vectors_.rate);
    scaling_.use(state_.scales);
    return improves;
  }

  /// By how many times itself a whole step may raise the residual to `norm`. It must be able to rise, as it does when a
  /// shock moves, and the more so once it is small. But a solve that has got nowhere for a while is only wandering.
  double allowed_rise(double norm) const {
    constexpr int wandering = 12;
    if (report_.setbacks.iterations >= wandering) return 0;
    return norm < 0.3 * ladder_.opening_residual() ? 4 : 1;
  }

  /// Takes as much of the change as it can. Gives whether it met a state that is not physical.
  bool search_line(double before, StepOutcome& outcome) {
    bool met_unphysical_state = false;
    for (int halvings = 0; std::ldexp(1, -halvings) > shortest_step; ++halvings) {
      const double fraction = std::ldexp(1, -halvings);
      add_scaled(vectors_.trial, vectors_.solution, fraction, vectors_.change);
      double norm = HUGE_VAL;
      if (ranks_.min(problem_.is_admissible(vectors_.trial.data()) ? 1 : 0) > 0) {
        problem_.evaluate(vectors_.trial.data(), vectors_.trial_rate.data());
        norm = residual_after(fraction, vectors_.trial_rate);
      }
      // A state can be physical at the solution points and not on the faces.
      if (!std::isfinite(norm)) {
        met_unphysical_state = true;
      } else if (norm < (1 + fraction * allowed_rise(norm)) * before || only_sets_off_others(fraction)) {
        add_scaled(vectors_.solution, vectors_.solution, fraction, vectors_.change);
        std::swap(vectors_.rate, vectors_.trial_rate);
        outcome.fraction = fraction;
        outcome.ratio = norm / before;
        break;
      }
    }
    return met_unphysical_state;
  }

  void conclude() {
    grow_scales();
    residual_ = norm_of(vectors_.rate);
    // A start that is steady already, or nearly, has a residual that is mostly round-off. A share of that would say
    // nothing, so it counts as the least that could fall by the tolerance, or by the usual one if that is larger.
    const double first_residual =
        std::max(state_.first_residual(),
                 rounding_noise * state_.first_stiffness / std::max(settings_.tolerance, SteadySettings().tolerance));
    report_.residual = residual_ == 0 ? 0 : residual_ / first_residual;
    report_.is_best = report_.residual < report_.min_residual || std::isinf(report_.min_residual);
    if (report_.is_best) {
      report_.min_residual = report_.residual;
      assign_scaled(vectors_.best, 1, vectors_.solution);
      best_scales_ = state_.scales;
      best_is_at_top_ = ladder_.is_at_top();
    }
    if (report_.residual < 0.9 * marked_residual_) {
      marked_residual_ = report_.residual;
      report_.setbacks = {};
    }
    // A restart takes up the lower degrees from their start.
    state_.cfl = ladder_.is_at_top() ? cfl_ : 0;
    report_.has_converged = report_.residual <= tolerance_ || residual_ <= rounding_noise * response_to_noise();
    report_.has_stalled = !report_.has_converged && (report_.setbacks.iterations >= max_iterations_without_progress ||
                                                     cfl_ < min_cfl || !std::isfinite(residual_));
    problem_.accept(vectors_.solution.data());
  }

  SteadySettings settings_;
  ElementLayout layout_;
  Communicator ranks_;
  SteadyVectors vectors_;
  Totals totals_;
  SteadyProblem& problem_;
  Newton newton_;
  LocalSteps local_steps_;
  Scaling scaling_;
  SteadyState state_;
  std::vector<double> first_sizes_;
  std::vector<double> best_scales_;
  bool best_is_at_top_ = false;
  OrderLadder ladder_;
  SteadyReport report_;
  double tolerance_ = 0;
  double residual_ = 0;
  double marked_residual_ = 0;
  double cfl_ = first_cfl;
  bool keeps_jacobian_ = false;
  struct {
    bool was_long;
    int iterations;
  } fresh_{};
};

}  // namespace

std::size_t newton_krylov_bytes(const ElementLayout& layout, const SteadySettings& settings) {
  // The totals have the volumes, and a label for each entry. GMRES has two vectors for each iteration.
  return layout.size * ((SteadyVectors::count + 1) * sizeof(double) + sizeof(int) +
                        (2 * settings.krylov_vectors + 4) * sizeof(float));
}

std::unique_ptr<SteadySolver> make_newton_krylov(SteadyProblem& problem, const DeviceArray<double>& solution,
                                                 const ElementLayout& layout, const SteadySettings& settings,
                                                 const Communicator& ranks) {
  return std::make_unique<PseudoTransient>(problem, solution, layout, settings, ranks);
}

}  // namespace yoke::stepping
