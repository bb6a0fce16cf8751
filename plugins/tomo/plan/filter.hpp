#pragma once

#include <string>
#include <vector>

namespace yoke::tomo {

/// The transform of a filter's taps, over `length`. Taps are defined in space, since a ramp that is sampled in
/// frequency shifts the slice's mean.
std::vector<double> filter_spectrum(const std::string& filter, int length);

}  // namespace yoke::tomo
