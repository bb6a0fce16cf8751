#pragma once

#include <yoke/fr/scheme/settings.hpp>

namespace yoke::fr {

/// A constant times some of the primitive variables, in the time derivative of one conserved variable.
template <class Real>
struct SourceTerm {
  Real coefficient;
  std::uint16_t variable;
  std::uint16_t factors;  ///< A bit for each.
};

/// The source as a short sum of such terms, which a stage adds at little cost. Gravity, friction, rotation and a
/// pressure gradient all have that form.
std::optional<std::vector<SourceTerm<double>>> as_terms(const Program& source);

/// Whether a stage reads a source from a register of its own.
bool needs_source_register(const SchemeSettings& settings);

}  // namespace yoke::fr
