#include "scheme/initial_state.hpp"

#include "deck/inputs.hpp"
#include "element/quadrature.hpp"

namespace yoke::flow {

std::optional<std::array<double, 5>> initial_state_at(const Case& flow, const Point& position) {
  const std::array<double, InputState> inputs = {position[0], position[1], position[2], 0};
  std::array<double, GivenCount> given{};
  evaluate(flow.initial.code.data(), inputs.data(), given.data());
  const double rho = given[GivenRho];
  const Point velocity = {{given[GivenU], given[GivenV], given[GivenW]}};
  std::array<double, 5> state = {rho, rho * velocity[0], rho * velocity[1], rho * velocity[2]};
  state[flow.dim + 1] = given[GivenP] / (flow.physics.gamma - 1) + rho * inner(velocity, velocity) / 2;
  if (!(rho > 0 && given[GivenP] > 0 && std::isfinite(state[flow.dim + 1]))) return std::nullopt;
  return state;
}

template <class Real>
std::vector<Real> projected_initial_state(const Case& flow, const MeshPart& part, const Block& block) {
  const Rule rule = gauss_rule(block.shape, flow.order + 4);
  const Sites sites(block.shape, part.geometric_order, rule.points);
  const Matrix values = block.reference.basis.at(rule.points);
  const Matrix weighted = scale_rows(rule.weights, values);
  const Matrix projection = weighted * inverse(transposed(values) * weighted);
  const int variables = flow.dim + 2;
  std::vector<Real> solution(static_cast<std::size_t>(block.count) * variables * projection.columns);
#pragma omp parallel for schedule(dynamic, 16)
  for (int index = 0; index < block.count; ++index) {
    const ElementMap map = part.map(block.first + index);
    Matrix states(variables, sites.size());
    for (int site = 0; site < sites.size(); ++site) {
      const auto state = initial_state_at(flow, map.position(sites, site));
      for (int v = 0; v < variables; ++v) states(v, site) = state ? (*state)[v] : NAN;
    }
    const std::vector<double> projected = (states * projection).entries;
    std::copy(projected.begin(), projected.end(), &solution[index * projected.size()]);
  }
  return solution;
}

template std::vector<double> projected_initial_state(const Case&, const MeshPart&, const Block&);
template std::vector<float> projected_initial_state(const Case&, const MeshPart&, const Block&);

}  // namespace yoke::flow
