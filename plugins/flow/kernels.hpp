#pragma once

#include <yoke/flow/physics/gas/settings.hpp>
#include <yoke/fr/scheme/settings.hpp>

namespace yoke::flow {

// The build compiles each of these in a file of its own for each precision and dimension, so that they build in
// parallel.

template <class Real, int Dim>
CompiledSystem compile_euler(const PhysicsSettings& physics);

template <class Real, int Dim>
CompiledSystem add_viscosity(const CompiledSystem& euler, const PhysicsSettings& physics);

// These are in double precision only. Their laminar forms serve for Euler's equations too.

template <int Dim>
CompiledSystem compile_rans(const PhysicsSettings& physics);

template <int Dim, bool IsRans>
CompiledSystem compile_rotating(const PhysicsSettings& physics, const Point& angular_velocity);

template <bool IsRans>
CompiledSystem compile_axisymmetric(const PhysicsSettings& physics);

}  // namespace yoke::flow
