#pragma once

#include "plan/job.hpp"
#include "survey/edges.hpp"
#include "survey/mirror.hpp"

namespace yoke::tomo {

/// Warnings of what the survey saw and the job does not correct. Each names the key that would.
std::vector<std::string> advise(const Job& job, const Edges& edges, const Axis& axis);

}  // namespace yoke::tomo
