#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <vector>

namespace yoke {

enum class ExitStatus { Done = 0, ExpectationFailed = 1, BadInput = 2, RunFailed = 3, Stopped = 4 };

/// A place in a user's file. A line or column of 0 is left out of messages.
struct Location {
  std::string file;
  std::int64_t line = 0;
  int column = 0;
};

/// Ends the run on all ranks. The host prints `what()` once and exits with `status()`.
class Error : public std::runtime_error {
 public:
  Error(ExitStatus status, const Location& where, const std::string& problem, const std::string& remedy);
  ExitStatus status() const { return status_; }

 private:
  ExitStatus status_;
};

/// A bad command line, deck or input file.
class InputError : public Error {
 public:
  InputError(const Location& where, const std::string& problem, const std::string& remedy)
      : Error(ExitStatus::BadInput, where, problem, remedy) {}
};

/// A run that could not go on: not finite, not converged, out of memory, device or disk.
class RunError : public Error {
 public:
  RunError(const std::string& problem, const std::string& remedy) : Error(ExitStatus::RunFailed, {}, problem, remedy) {}
};

/// A remedy for an unknown name: the nearest known one if any is near, else the list of them.
std::string suggest_name(const std::string& unknown, const std::vector<std::string>& known);

}  // namespace yoke
