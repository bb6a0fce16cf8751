#pragma once

#include <list>

#include "monitors/wall_values.hpp"

namespace yoke::fr {

/// Tells whether the mesh resolves the viscous sublayers, for a fluid whose turbulence model is integrated down to the
/// walls. Such a system is one that asks for the distance to them. Every call is collective.
class WallResolution {
 public:
  explicit WallResolution(const MonitorInput& input);

  std::size_t device_bytes() const;
  void set_up(Field& field);
  /// Logs y+ of each wall's nearest solution points, makes it a result, and warns where it is too large.
  void report(double time, Context& context) const;

 private:
  struct Wall {
    Wall(const MonitorInput& input, int boundary, std::string own_name)
        : name(std::move(own_name)), values(input, boundary) {}

    std::string name;
    WallValues values;
  };

  Communicator ranks_;
  std::list<Wall> walls_;
};

}  // namespace yoke::fr
