#pragma once

#include <algorithm>
#include <numeric>
#include <yoke/device.hpp>

// The loops of the linear solver. A sum adds its terms in an order that depends on neither timing nor threads.
namespace yoke::linear {

/// On the host, less work than this is done sooner than threads are woken.
inline constexpr std::int64_t host_chunk = 4096;

template <class Body>
void for_each(const char* label, std::int64_t count, const Body& body, std::int64_t work_of_each = 1) {
  if constexpr (!on_gpu) {
    if (count * work_of_each <= 16 * host_chunk) {
      for (std::int64_t index = 0; index < count; ++index) body(index);
      return;
    }
  }
  Kokkos::parallel_for(label, Range(execution_space(), 0, count), body);
}

template <int N>
struct Sums {
  double of[N] = {};

  KOKKOS_FUNCTION void operator+=(const Sums& other) {
    for (int k = 0; k < N; ++k) of[k] += other.of[k];
  }
#if KOKKOS_VERSION < 30700
  KOKKOS_FUNCTION void operator+=(const volatile Sums& other) volatile {
    for (int k = 0; k < N; ++k) of[k] += other.of[k];
  }
#endif
};

/// Calls `add(index, sums)` for each index.
template <int N, class Add>
Sums<N> sum_over(const char* label, std::int64_t count, const Add& add) {
  Sums<N> total;
  if constexpr (on_gpu) {
    Kokkos::parallel_reduce(label, Range(execution_space(), 0, count), add, total);
  } else {
    std::vector<Sums<N>> chunks((count + host_chunk - 1) / host_chunk);
    const auto add_chunk = [&](std::int64_t chunk) {
      Sums<N> sums;
      const std::int64_t end = std::min(count, (chunk + 1) * host_chunk);
      for (std::int64_t index = chunk * host_chunk; index < end; ++index) add(index, sums);
      chunks[chunk] = sums;
    };
    for_each(label, static_cast<std::int64_t>(chunks.size()), add_chunk, 4 * host_chunk);
    for (const Sums<N>& sums : chunks) total += sums;
  }
  return total;
}

using Teams = Kokkos::TeamPolicy<ExecutionSpace, Kokkos::Experimental::WorkItemProperty::HintLightWeight_t>;

/// The lanes of a warp, or of a part of one, that share one piece of work.
struct WarpLanes {
  const Teams::member_type& team;
  int count;

  template <class Body>
  KOKKOS_FUNCTION void each(int length, const Body& body) const {
    Kokkos::parallel_for(Kokkos::ThreadVectorRange(team, length), body);
  }
  /// Every lane gets the sum.
  template <class Term>
  KOKKOS_FUNCTION double sum(int length, const Term& term) const {
    double total = 0;
    Kokkos::parallel_reduce(
        Kokkos::ThreadVectorRange(team, length), [&](int k, double& part) { part += term(k); }, total);
    return total;
  }
  template <class Body>
  KOKKOS_FUNCTION void once(const Body& body) const {
    Kokkos::single(Kokkos::PerThread(team), body);
  }
};

/// The same for one host thread.
struct HostLanes {
  static constexpr int count = 1;

  template <class Body>
  void each(int length, const Body& body) const {
    for (int k = 0; k < length; ++k) body(k);
  }
  template <class Term>
  double sum(int length, const Term& term) const {
    // Separate sums, so that no addition waits for the one before.
    constexpr int ways = 8;
    double parts[ways] = {};
    int k = 0;
    for (; k + ways <= length; k += ways) {
      for (int part = 0; part < ways; ++part) parts[part] += term(k + part);
    }
    double rest = 0;
    for (; k < length; ++k) rest += term(k);
    return ((parts[0] + parts[4]) + (parts[2] + parts[6])) + ((parts[1] + parts[5]) + (parts[3] + parts[7])) + rest;
  }
  template <class Body>
  void once(const Body& body) const {
    body();
  }
};

using Lanes = std::conditional_t<on_gpu, WarpLanes, HostLanes>;

template <class Term>
struct AddTerm {
  Term term;

  KOKKOS_FUNCTION void operator()(std::int64_t index, Sums<1>& sums) const { sums.of[0] += term(index); }
};

/// The sum of `term(index)`, for terms so cheap that a host thread would wait for each addition.
template <class Term>
double sum_of(const char* label, std::int64_t count, const Term& term) {
  if constexpr (on_gpu) {
    return sum_over<1>(label, count, AddTerm<Term>{term}).of[0];
  } else {
    std::vector<double> chunks((count + host_chunk - 1) / host_chunk);
    const auto add_chunk = [&](std::int64_t chunk) {
      const std::int64_t first = chunk * host_chunk;
      chunks[chunk] = HostLanes{}.sum(static_cast<int>(std::min(host_chunk, count - first)),
                                      [&](int k) { return term(first + k); });
    };
    for_each(label, static_cast<std::int64_t>(chunks.size()), add_chunk, host_chunk);
    return std::accumulate(chunks.begin(), chunks.end(), 0.0);
  }
}

/// A power of two that gives each lane a few of `length` entries.
inline int lanes_for(double length) {
  int lanes = 1;
  while (on_gpu && lanes < 32 && 2 * lanes < length) lanes *= 2;
  return lanes;
}

template <class Body>
struct InLanes {
  Body body;
  std::int64_t count;
  int lanes;

  KOKKOS_FUNCTION void operator()(const Teams::member_type& team) const {
    const std::int64_t index = std::int64_t{team.league_rank()} * team.team_size() + team.team_rank();
    if (index < count) body(WarpLanes{team, lanes}, index);
  }
};

/// Calls `body(lanes, index)` for each index, with lanes that suit loops of about `length`.
template <class Body>
void for_each_in_lanes(const char* label, std::int64_t count, double length, const Body& body) {
  if constexpr (on_gpu) {
    constexpr int threads_in_team = 128;
    const int lanes = lanes_for(length);
    const int members = threads_in_team / lanes;
    const Teams teams(execution_space(), static_cast<int>((count + members - 1) / members), members, lanes);
    Kokkos::parallel_for(label, teams, InLanes<Body>{body, count, lanes});
  } else {
    for_each(
        label, count, [&](std::int64_t index) { body(HostLanes{}, index); }, 1 + static_cast<std::int64_t>(length));
  }
}

}  // namespace yoke::linear
