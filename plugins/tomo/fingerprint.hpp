#pragma once

#include "plan/job.hpp"
#include "scan/scan.hpp"

namespace yoke::tomo {

/// All that shapes the output, in words. It samples the scan, since reading all of it would take as long as the run.
std::string fingerprint_of(const Scan& scan, const Job& job, bool as_tiff);

}  // namespace yoke::tomo
