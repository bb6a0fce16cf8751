#include <cstdint>

#include "data/libsvm_parser.hpp"

/// The parser returns its faults, so there is nothing to catch.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace yoke::linear;
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  for (const bool zero_based : {false, true}) {
    parse_libsvm(text, {true, zero_based, -1, ""});
    parse_libsvm(text, {false, zero_based, 1, ""});
  }
  return 0;
}
