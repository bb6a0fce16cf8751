#pragma once

#include "convert/mesh_outline.hpp"

namespace yoke::flow::pyfr {

/// The text of the deck for a PyFR case. Throws an InputError that lists all that Yoke cannot honour.
std::string convert(const Ini& ini, const MeshOutline& mesh);

}  // namespace yoke::flow::pyfr
