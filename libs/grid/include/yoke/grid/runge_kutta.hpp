#pragma once

#include <yoke/grid/field.hpp>
#include <yoke/time/runge_kutta.hpp>

namespace yoke::grid {

/// Advances a field by one of the explicit schemes of yoke/time: "rk4", "tvd-rk3", "rk34" or "rk45". Declare it after
/// the field, where it stays. The field then lives in the scheme's registers, so take a new copy of it after each step.
template <int Dim, class Real = double>
class RungeKutta final : stepping::RightHandSide<Real> {
 public:
  /// Queues the kernels that set each cell of `rate` to du/dt. It may fill the ghost cells of `u`.
  using Rate = std::function<void(double time, const Field<Dim, Real>& u, const Field<Dim, Real>& rate)>;

  RungeKutta(Grid<Dim>& grid, Field<Dim, Real>& field, const std::string& scheme) : field_(field) {
    const stepping::Tableau tableau = stepping::make_tableau(scheme);
    grid.when_set_up(tableau.registers * field.flat().size() * sizeof(Real), [this, &grid, tableau](const Backend&) {
      grid.release(field_);
      scheme_.emplace(tableau, static_cast<stepping::RightHandSide<Real>&>(*this));
      follow_solution();
    });
  }
  RungeKutta(const RungeKutta&) = delete;

  void step(double time, double dt, const Rate& rate) {
    rate_ = &rate;
    scheme_->step(time, dt, 0);
    follow_solution();
  }

 private:
  void follow_solution() { field_ = field_.in(scheme_->solution().data()); }
  std::int64_t size() const override { return static_cast<std::int64_t>(field_.flat().size()); }
  void evaluate(double time, const Real* solution, Real* rate) override {
    (*rate_)(time, field_.in(const_cast<Real*>(solution)), field_.in(rate));
  }
  double spectral_radius(const Real* /*solution*/) override {
    throw std::logic_error("a grid's solver gives its own time step");
  }

  Field<Dim, Real>& field_;
  const Rate* rate_ = nullptr;
  std::optional<stepping::RungeKutta<Real>> scheme_;
};

}  // namespace yoke::grid
