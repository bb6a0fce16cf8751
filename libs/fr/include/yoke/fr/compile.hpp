#pragma once

#include <yoke/fr/fused/fused_kernels.hpp>
#include <yoke/fr/general/general_kernels.hpp>
#include <yoke/fr/implicit/change_kernel.hpp>
#include <yoke/fr/implicit/slope_kernels.hpp>
#include <yoke/fr/kernels/boundary_kernel.hpp>
#include <yoke/fr/kernels/entropy_filter.hpp>
#include <yoke/fr/kernels/expression_kernels.hpp>
#include <yoke/fr/kernels/integrand_kernel.hpp>
#include <yoke/fr/kernels/limiter.hpp>
#include <yoke/fr/kernels/sampled_flux_kernel.hpp>
#include <yoke/fr/kernels/source_radius.hpp>
#include <yoke/fr/kernels/spectral_radius.hpp>
#include <yoke/fr/kernels/stiff_source_kernel.hpp>
#include <yoke/fr/kernels/subcell_indicator.hpp>
#include <yoke/fr/sampling/load_kernel.hpp>
#include <yoke/fr/sampling/point_kernel.hpp>
#include <yoke/fr/sampling/sample_kernel.hpp>
#include <yoke/fr/system/equations.hpp>

#if !YOKE_ON_GPU
#include <yoke/fr/packed/by_packs.hpp>
#endif

namespace yoke::fr {

/// A bit for each order whose quads and hexes get fused kernels. Other orders run on the slower general kernels.
inline constexpr unsigned all_orders = 0b1111110;

/// With the volume terms that the settings ask for, if the system has two-point fluxes.
template <class Pde>
auto with_split_form(const Pde& pde, [[maybe_unused]] const std::optional<SplitSettings>& split) {
  if constexpr (Pde::gives_two_point_flux) {
    return SplitForm<Pde>{pde, split ? split->two_point_flux : -1, split && split->central_faces};
  } else {
    return pde;
  }
}

template <class Pde>
SlopeKernels slope_kernels(const Pde& pde) {
  SlopeKernels kernels;
  if constexpr (Pde::needs_gradient) {
    kernels.gradients = [pde](const Range& points, const SlopeTables& tables) {
      Kokkos::parallel_for("fr::gradients", points, GradientKernel<Pde>{tables, pde});
    };
  }
  kernels.in_volume = [pde](const Range& points, const SlopeTables& tables) {
    Kokkos::parallel_for("fr::volume_slopes", points, VolumeSlopeKernel<Pde>{tables, pde});
  };
  kernels.on_faces = [pde](const Range& points, const SlopeTables& tables) {
    Kokkos::parallel_for("fr::face_slopes", points, FaceSlopeKernel<Pde>{tables, pde});
  };
  kernels.safe_fractions = [pde](const Range& samples, const ChangeTables& tables) {
    Kokkos::parallel_for("fr::safe_fractions", samples, SafeFractionKernel<Pde>{tables, pde});
  };
  return kernels;
}

/// Gives a compiled system the fluxes, boundaries and wave speeds of another with the same variables, as Navier-Stokes
/// has Euler's. That spares compiling the kernels that they share.
template <class Real, int Dim, unsigned OrderBits, class System, class InDouble>
CompiledSystem with_fluxes(CompiledSystem compiled, const System& system, const InDouble& in_double) {
  using Pde = Equations<Real, Dim, System>;
  using Exact = Equations<double, Dim, InDouble>;
  constexpr unsigned fused = orders_that_fit<Pde>(OrderBits);
  const Pde pde{system};
  const Exact exact{in_double};
  compiled.diffuses = Pde::diffuses;
  compiled.needs_gradient = Pde::needs_gradient;
  compiled.has_derivative_terms = Pde::has_derivative_terms;
  compiled.has_source = Pde::gives_source;
  compiled.has_loads = Pde::gives_loads;
  compiled.has_packs = false;
  compiled.is_axisymmetric = Pde::axisymmetric;
  compiled.fused_orders &= fused;
  if constexpr (has_fluid_layout<System>) compiled.fluid = System::fluid_layout();

  auto& kernels = std::any_cast<SystemKernels<Real>&>(compiled.kernels);
  kernels.fused_fluxes = [pde](const StageArguments<Real>& with, const ElementRange& range) {
    const SchemeSettings& settings = with.scheme.settings;
    if constexpr (on_gpu) {
      if (!settings.split && !settings.anti_aliasing.flux && !settings.has_filter_widths())
        return launch_fused<Half::Fluxes, fused>(pde, with, range);
    }
    launch_fused<Half::ExtendedFluxes, fused>(with_split_form(pde, settings.split), with, range);
  };
  kernels.over_integration_bytes = over_integration_bytes<Pde>;
  kernels.general = [pde](const StageArguments<Real>& trial, const Block& block, const Backend& backend) {
    return general_kernels(pde, trial, block, backend);
  };
  kernels.boundaries = [exact](const BoundaryLaunch<Real>& launch) {
    launch_1d("fr::boundaries", launch.space, launch.points, launch.block_size,
              BoundaryKernel<Real, Exact>{launch.tables, exact});
  };
  if constexpr (Exact::gives_boundary_integrands) {
    kernels.boundary_integrands = [exact](const Range& samples, const IntegrandTables<Real>& tables) {
      Kokkos::parallel_for("fr::boundary_integrands", samples, IntegrandKernel<Real, Exact>{tables, exact});
    };
  }
  if constexpr (Exact::gives_sampled_flux) {
    kernels.sampled_fluxes = [exact](const ExecutionSpace& space, const SampledFluxTables<Real>& tables) {
      Kokkos::parallel_for("fr::sampled_fluxes", Range(space, 0, tables.count),
                           SampledFluxKernel<Real, Exact>{tables, exact});
    };
  }
  kernels.spectral_radius = [exact](const Range& points, const SpectrumTables<Real>& tables) {
    return max_rate("fr::spectral_radius", points, SpectralRadiusKernel<Real, Exact>{tables, exact});
  };
  kernels.store_loads = [exact](const SampleTables<Real>& samples, const LoadTables<Real>& loads) {
    SampleKernel<Real, Exact, StoreLoads<Real, Exact>>{samples, exact, {loads}}.launch("fr::loads");
  };
  compiled.slopes = slope_layout<Pde>();
  if constexpr (std::is_same_v<Real, double>) kernels.slopes = slope_kernels(exact);
  return compiled;
}

/// On the processor, adds the kernels that use vector instructions. `make(Number())` gives the system with that type
/// for its numbers, which is `Real` or a pack of them.
template <class Real, int Dim, class Make>
CompiledSystem with_packs(CompiledSystem compiled, [[maybe_unused]] const Make& make) {
#if !YOKE_ON_GPU
  using Pde = Equations<Real, Dim, decltype(make(Real()))>;
  using Packed = Equations<Pack<Real>, Dim, decltype(make(Pack<Real>()))>;
  compiled.has_packs = true;
  std::any_cast<SystemKernels<Real>&>(compiled.kernels).packed =
      [pde = Pde{make(Real())}, packed = Packed{make(Pack<Real>())}](const SchemeSettings& settings, const Block& block,
                                                                     int threads) {
        auto in_form = with_split_form(packed, settings.split);
        return std::make_unique<ByPacks<decltype(in_form), Pde>>(in_form, pde, settings.system, block, threads);
      };
#endif
  return compiled;
}

/// Compiles the kernels around a system. `in_double` is the same system in double precision, in which boundaries,
/// initial states and samples are always worked out.
template <class Real, int Dim, unsigned OrderBits = all_orders, class System, class InDouble>
CompiledSystem compile_system(const System& system, const InDouble& in_double) {
  using Pde = Equations<Real, Dim, System>;
  using Exact = Equations<double, Dim, InDouble>;
  constexpr unsigned fused = orders_that_fit<Pde>(OrderBits);
  const Pde pde{system};
  const Exact exact{in_double};

  SystemKernels<Real> kernels;
  kernels.fused_update = [pde](const StageArguments<Real>& with, const ElementRange& range) {
    launch_fused<Half::Update, fused>(pde, with, range);
  };
  kernels.initialise = [exact](const Range& points, const PointProgram<Real>& program, Real* solution,
                               const FaultFlag& fault) {
    Kokkos::parallel_for("fr::initial_state", points, InitialKernel<Real, Exact>{program, exact, solution, fault});
  };
  kernels.evaluate_rates = [exact](const Range& points, const PointProgram<Real>& program, const Real* solution,
                                   Real* rates) {
    RateKernel<Real, Exact>{program, exact, solution, rates}.launch(points);
  };
  kernels.boundary_wave_rate = [exact](const Range& points, const BoundarySpectrumTables<Real>& tables) {
    return max_rate("fr::boundary_waves", points, BoundaryWaveKernel<Real, Exact>{tables, exact});
  };
  kernels.source_radius = [exact](const Range& points, const SourceSpectrumTables<Real>& tables) {
    return max_rate("fr::source_radius", points, SourceRadiusKernel<Real, Exact>{tables, exact});
  };
  if constexpr (Pde::gives_stiff_source) {
    kernels.stiff_source = [exact](const Range& points, const MeshTables<Real>& mesh, const StiffTables<Real>& tables) {
      Kokkos::parallel_for("fr::stiff_source", points, StiffSourceKernel<Real, Exact>{mesh, exact, tables});
    };
  }
  if constexpr (Pde::gives_limiter) {
    kernels.limit = [pde](const ExecutionSpace& space, const MeshTables<Real>& mesh, FaceStates<Real> states,
                          const StageResult<Real>& result) {
      Limiter<Pde>{mesh, states, result, pde}.launch(space);
    };
  }
  if constexpr (Pde::gives_entropy) {
    kernels.filter = [pde](const ExecutionSpace& space, const MeshTables<Real>& mesh, const FilterTables<Real>& tables,
                           const StageResult<Real>& result) {
      EntropyFilter<Pde>{mesh, tables, result, pde}.launch(space);
    };
  }
  if constexpr (Pde::gives_two_point_flux) {
    kernels.indicate_subcells = [pde](const ExecutionSpace& space, const MeshTables<Real>& mesh,
                                      const SubcellTables<Real>& tables, const StageResult<Real>& result) {
      SubcellIndicator<Pde>{mesh, tables, result, pde}.launch(space);
    };
  }
  kernels.evaluate_at_solution_points = [exact](const char* label, const PointTables<Real>& tables) {
    PointKernel<Real, Exact>{tables, exact}.launch(label);
  };
  kernels.store_values = [exact](const SampleTables<Real>& samples, const ValueTables& values) {
    SampleKernel<Real, Exact, StoreValues<Exact>>{samples, exact, {values}}.launch("fr::samples");
  };

  const auto is_sound = [exact](const typename Exact::Values& state) {
    return std::all_of(state.entries, state.entries + Exact::stored,
                       [](double value) { return std::isfinite(value); }) &&
           exact.is_admissible(Exact::state_of(state));
  };
  const auto to_conserved = [exact, is_sound](const double* primitives, double* conserved) {
    const auto state = exact.to_conserved(gather<double, Exact::stored>(primitives, 1));
    scatter(state, conserved, 1);
    return is_sound(state);
  };
  const auto to_primitive = [exact, is_sound](const double* conserved, double* primitives) {
    const auto state = gather<double, Exact::stored>(conserved, 1);
    scatter(exact.to_primitive(exact.local(state)), primitives, 1);
    return is_sound(state);
  };
  CompiledSystem compiled{precision_of<Real>, Dim,          Pde::evolved, Pde::stored, Pde::diffuses, fused,
                          to_conserved,       to_primitive, kernels};
  compiled.has_incoming_wave = [exact](const double* conserved, const Point& normal) {
    return has_incoming_wave(exact, gather<double, Exact::stored>(conserved, 1), gather<double, Dim>(normal.data(), 1));
  };
  if constexpr (has_needs_subcells<InDouble>) {
    compiled.needs_subcells = [exact](const double* conserved) {
      return exact.system.needs_subcells(exact.local(gather<double, Exact::stored>(conserved, 1)).own);
    };
  }
  compiled.has_stiff_source = Pde::gives_stiff_source;
  return with_fluxes<Real, Dim, OrderBits>(compiled, system, in_double);
}

}  // namespace yoke::fr
