#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace yoke {

/// Points along a kernel's fast and slow index in one block of threads.
using BlockShape = std::array<int, 2>;
inline constexpr int most_threads_in_block = 512;

/// The deck's `backend` keys that settle a choice by hand. Each is empty for `auto`.
struct TuningKeys {
  std::optional<std::int64_t> gimmik_max_nnz;
  std::optional<int> block_1d;
  std::optional<BlockShape> block_2d;
};

/// One way to do a piece of work.
struct Candidate {
  std::string name;
  /// Queues the work on `execution_space()`. It is called many times, so it must not touch a solver's state.
  /// If it throws, as Kokkos does at a launch that the device cannot take, the candidate is passed over.
  std::function<void()> run;
  /// Called after one run, if it is given. A candidate whose result is wrong cannot win.
  std::function<bool()> is_right = {};
  /// The part of the work that `run` does, for a candidate that may be too slow to time on all of it.
  double share = 1;
};

struct TuningTask {
  std::string name;
  std::string shape;  ///< All else that the winner depends on, for the table and the cache.
  std::vector<Candidate> candidates;
  /// Work that is worth doing only if the candidates are to be timed, such as compiling them all at once.
  std::function<void()> prepare = {};
};

/// Settles choices by timing them, and remembers the winners for this device and build. Each rank tunes alone.
class Tuner {
 public:
  virtual ~Tuner() = default;

  virtual const TuningKeys& keys() const = 0;
  /// The index of the fastest candidate.
  virtual std::size_t choose(const TuningTask& task) = 0;
  /// Whether the user wants to see every candidate's time, even that of one which is unlikely to win.
  virtual bool is_exhaustive() const { return false; }
  /// What `make` gave for this key in an earlier run, or gives now. Many threads may call it at once.
  virtual std::string remember(const std::string& key, const std::function<std::string()>& make) = 0;
};

/// Such as "up to 4096 columns", for a task's shape. Sizes within a factor of two then share their winner.
std::string describe_count(std::int64_t count, const std::string& things);

/// The deck's `block-1d`, or else the size at which `launch` is fastest. See launch.hpp.
int choose_block_1d(Tuner& tuner, const std::string& name, const std::string& shape,
                    const std::function<void(int)>& launch);
BlockShape choose_block_2d(Tuner& tuner, const std::string& name, const std::string& shape,
                           const std::function<void(BlockShape)>& launch);

}  // namespace yoke
