#pragma once

#include <cstdint>
#include <string>
#include <yoke/error.hpp>

namespace yoke::mesh {

/// Where a reader has got to, for its errors.
class PlaceInFile {
 public:
  virtual ~PlaceInFile() = default;
  /// 0 where lines mean nothing.
  virtual std::int64_t line() const = 0;
  [[noreturn]] void fail(const std::string& problem, const std::string& remedy) const { throw error(problem, remedy); }
  [[noreturn]] void fail_damaged(const std::string& problem) const { throw damage(problem); }

 private:
  virtual InputError error(const std::string& problem, const std::string& remedy) const = 0;
  virtual InputError damage(const std::string& problem) const = 0;
};

}  // namespace yoke::mesh
