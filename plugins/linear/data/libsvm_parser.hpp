#pragma once

#include <optional>
#include <string_view>

#include "data/libsvm.hpp"

namespace yoke::linear {

struct ParsedText {
  struct Fault {
    std::string problem;
    std::string remedy;
  };

  Block block;
  std::int64_t lines = 0;  ///< Up to and including that of the fault.
  std::optional<Fault> fault;
};

/// Parses whole lines, up to the first that is bad.
ParsedText parse_libsvm(std::string_view text, const Dialect& dialect);

}  // namespace yoke::linear
