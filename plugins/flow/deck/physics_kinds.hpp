#pragma once

#include <any>
#include <vector>
#include <yoke/context.hpp>
#include <yoke/option.hpp>

#include "physics/kinds.hpp"
#include "scheme/link.hpp"

// The Riemann solvers and boundary types that a deck can name.
namespace yoke::flow {

inline constexpr const char* given_names[GivenCount] = {"rho", "u", "v", "w", "p", "temperature"};

/// An extension's device code for one precision and dimension, in a form that code outside nvcc can carry.
struct CompiledKernels {
  Precision precision;
  int dim;
  std::any kernels;
};

template <class Real, int Dim>
CompiledKernels compiled_for(std::any kernels) {
  return {sizeof(Real) == sizeof(float) ? Precision::Single : Precision::Double, Dim, std::move(kernels)};
}

struct RiemannKind {
  std::string name;
  RiemannSolver solver;
  std::vector<CompiledKernels> compiled = {};  ///< An extension's FluxKernels.
};

struct BoundaryKind {
  Option options;
  BoundaryType type;
  Role role;
  std::vector<GivenValue> values;
  std::vector<CompiledKernels> compiled = {};  ///< An extension's FindGhosts.
};

struct PhysicsKinds {
  std::vector<RiemannKind> riemann_solvers;
  std::vector<BoundaryKind> boundaries;
};

PhysicsKinds bundled_physics();

/// The deck's keys for these values.
std::vector<Option> state_keys(const std::vector<GivenValue>& values);

}  // namespace yoke::flow
