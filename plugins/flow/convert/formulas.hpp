#pragma once

#include "convert/names.hpp"

namespace yoke::flow::pyfr {

/// The expression of a required key, in the deck's terms. PyFR pastes a %(name)s in as text, with no brackets, so one
/// becomes a `define` entry only where brackets would not change the value, and is pasted in elsewhere.
std::string translate_formula(Section& section, const std::string& key, Variables variables, Names& names);

}  // namespace yoke::flow::pyfr
