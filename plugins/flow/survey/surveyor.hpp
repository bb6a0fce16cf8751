#pragma once

#include <memory>

#include "survey/expressions.hpp"
#include "survey/site_set.hpp"

// What monitors can ask of the solution on the device. Each call that takes a time is collective.
namespace yoke::flow {

/// For each block, as [element][value][solution point].
using BlockValues = std::vector<std::vector<double>>;

/// This rank's part of some sums.
class Summation {
 public:
  virtual ~Summation() = default;
  virtual std::vector<double> sums(double time) = 0;
};

/// Values at sites: every density, then every velocity with three components, every pressure, and each expression.
class Sampler {
 public:
  static constexpr int state_values = 5;

  virtual ~Sampler() = default;
  /// Queues the kernels, and gives where on the device the values will be.
  virtual const void* queue(double time) = 0;
  /// For a sampler in double precision.
  virtual std::vector<double> fetch(double time) = 0;
};

/// For each expression at the solution points, its integral over time and then its last value.
class Accumulator {
 public:
  virtual ~Accumulator() = default;
  /// By the trapezoidal rule, over the interval since the last call.
  virtual void add(double time, double interval) = 0;
  virtual BlockValues values() const = 0;
  virtual void set_values(const BlockValues& values) = 0;
};

/// The pressure's force and moment, and then those of the viscous stress, each with three components.
inline constexpr int load_count = 12;

/// A kernel over the solution points keeps a sum of each integral for each of its threads.
inline constexpr int elements_in_a_thread = 8;
inline std::int64_t survey_threads(int elements, int points) {
  return std::int64_t{(elements + elements_in_a_thread - 1) / elements_in_a_thread} * points;
}

class Surveyor {
 public:
  virtual ~Surveyor() = default;
  virtual std::unique_ptr<Summation> integrals(const Expressions& integrands) const = 0;
  /// What the fluid puts on a surface. Each site has its weighted area, directed out of the fluid.
  virtual std::unique_ptr<Summation> loads(const SiteSet& sites, const std::vector<Point>& areas,
                                           const Point& about) const = 0;
  virtual std::unique_ptr<Sampler> sampler(const SiteSet& sites, const Expressions& expressions,
                                           Precision precision) const = 0;
  virtual std::unique_ptr<Accumulator> accumulator(const Expressions& expressions) const = 0;
};

}  // namespace yoke::flow
