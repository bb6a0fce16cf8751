#pragma once

#include <list>

#include "monitors/wall_values.hpp"

namespace yoke::fr {

/// Tells whether each boundary with a given mass flow passes it. Every call is collective.
class MassFlowCheck {
 public:
  static constexpr const char* remedy =
      "The duct may choke at less, or its inlet may give less. Lower the mass flow, or give that outlet a pressure.";

  explicit MassFlowCheck(const MonitorInput& input);

  std::size_t device_bytes() const;
  void set_up(Field& field);
  /// A clause that names the first that does not, or nothing.
  std::string unmet(double time) const;

 private:
  struct Opening {
    Opening(const MonitorInput& input, int boundary, const Value& entry);

    std::string name;
    WallValues values;  ///< The flux of mass, and the given flow.
  };

  Communicator ranks_;
  std::list<Opening> openings_;
};

}  // namespace yoke::fr
