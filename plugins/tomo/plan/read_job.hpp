#pragma once

#include <yoke/value.hpp>

#include "plan/job.hpp"
#include "survey/centre.hpp"
#include "survey/edges.hpp"

namespace yoke::tomo {

/// The detector rows that the deck asks for.
std::vector<int> read_rows(const Value& options, const Scan& scan);

/// The axis that the deck gives, the middle of its trial, or else the one that is found. Throws InputError.
Axis read_axis(const Value& options, const Scan& scan, const std::vector<int>& rows);

/// Throws InputError.
Job read_job(const Value& options, const Scan& scan, const std::vector<int>& rows, const Edges& edges, double centre);

}  // namespace yoke::tomo
