#pragma once

#include <yoke/linear/objective.hpp>

#include "data/dataset.hpp"

namespace yoke::test {

/// The plain port: Yoke's sweep at a fixed concurrency, with nothing undone. Gives the dual objective after each epoch,
/// up to the first that is not finite. The labels are the targets, and C is 1.
std::vector<double> unguarded_duals(const linear::Dataset& data, const Backend& backend,
                                    const linear::Objective& objective, int concurrency, int epochs);

}  // namespace yoke::test
