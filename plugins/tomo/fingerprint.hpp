#pragma once

#include <optional>

#include "plan/job.hpp"
#include "scan/scan.hpp"

namespace yoke::tomo {

/// All that shapes the output, in words. It samples the scan, since reading all of it would take as long as the run.
std::string fingerprint_of(const Scan& scan, const Job& job, bool as_tiff);

/// The axis in such a text, if it has one.
std::optional<double> axis_in(const std::string& fingerprint);

}  // namespace yoke::tomo
