#pragma once

#include <functional>
#include <memory>
#include <yoke/device.hpp>
#include <yoke/multigrid/linearisation.hpp>

namespace yoke::multigrid {

/// Single precision is enough for a preconditioner, and halves its memory and its time.
using Floats = DeviceArray<float>;

/// In a closed region the Jacobian is singular. Adding `weight` times a variable's mean there to its rows mends that.
struct KeptTotal {
  int variable;
  int region;
  double weight;
};

/// Which functions of each element a solve may change.
enum class Degree { Constant, Linear, Full };

/// An approximate inverse of shift - df/du. The levels are the elements' points, their linear functions, and then
/// linear functions on ever larger aggregates. Each is smoothed by block Gauss-Seidel over lines, and the last is
/// solved exactly. Every call is collective.
class Multigrid {
 public:
  /// Sets `defect` to `right` minus the matrix times `x`.
  using FindDefect = std::function<void(const Floats& right, const Floats& x, const Floats& defect)>;

  /// `volumes` gives each entry of a vector the volume that its point stands for.
  Multigrid(Linearisation& linearisation, const DeviceArray<double>& volumes);
  Multigrid(const Multigrid&) = delete;
  Multigrid& operator=(const Multigrid&) = delete;
  ~Multigrid();

  Degree degree() const;
  /// It holds from the next `linearise` on, and starts as Full. One that would leave out nothing, or that the elements
  /// have no functions for, is Full too.
  void set_degree(Degree degree);
  /// From now on, the finest level gets one sweep through all its colours, in place of two sweeps in two groups. That
  /// is slower as a rule. But where the smoother amplifies some errors, as on mixed shapes, two sweeps defeat GMRES.
  void be_cautious();
  /// Leaves a vector only its part in the functions of that degree.
  void project(const DeviceArray<double>& vector) const;

  /// Forms the Jacobian in the variables over their `scales`, and over a typical `rate`. It gives each entry of
  /// `stiffness` the rate at which its element responds, which is about one over the longest explicit step.
  void linearise(double time, const double* solution, const std::vector<double>& scales, double rate,
                 const DeviceArray<double>& stiffness);
  /// Comes once after each `linearise`. An element's entries have one shift.
  void factor(const DeviceArray<double>& shifts, const std::vector<KeptTotal>& kept);
  /// One cycle, in the units of `linearise`. The finest level keeps no matrix, and uses the caller's.
  void apply(const Floats& right, const Floats& x, const FindDefect& find_defect);

 private:
  struct Levels;
  std::unique_ptr<Levels> levels_;
};

}  // namespace yoke::multigrid
