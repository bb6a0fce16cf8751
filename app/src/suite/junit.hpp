#pragma once

#include <string>
#include <vector>

#include "suite/verdict.hpp"

namespace yoke {

/// JUnit's XML. A missed expectation is a `failure`, and a deck that did not run to its end an `error`.
std::string junit_report(const std::vector<Verdict>& verdicts);

}  // namespace yoke
