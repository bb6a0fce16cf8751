#pragma once

#include <map>
#include <yoke/fr_solver/monitors/monitor.hpp>

#include "monitors/mass_flow_check.hpp"
#include "monitors/wall_resolution.hpp"

namespace yoke::fr {

/// The monitors that a deck asks for, and what becomes of each across a restart. Every call is collective.
class MonitorSet {
 public:
  MonitorSet(const std::vector<MonitorKind>& kinds, const Value& solver, const SystemDescription& system,
             const Discretisation& scheme, const Communicator& ranks);

  std::vector<std::string> warnings() const;
  std::size_t device_bytes() const;
  /// Gives their cadences.
  std::vector<Cadence> set_up(Field& field);

  /// Opens all files, and only then makes the first records.
  void start(const Stepper& stepper, Context& context);
  void record_those_due(const Stepper& stepper, Context& context);
  std::vector<std::string> result_names() const;
  /// These results of the present solution, whether or not their monitors are due. One that has no value yet is NaN.
  std::vector<double> measure(const std::vector<std::string>& names, const Stepper& stepper, Context& context);
  /// Lets the monitors that write in the background name the files that are whole.
  void poll();
  /// Waits for the files that are being written.
  void finish();
  /// At the end of a run.
  void conclude(double time, Context& context) const { wall_resolution_->report(time, context); }
  std::string unmet_mass_flow(double time) const { return mass_flows_->unmet(time); }

  void save(CheckpointWriter& checkpoint);
  void restore(const CheckpointReader& checkpoint);

 private:
  enum class Origin { Fresh, Restored, Added, Edited, OfOtherPhysics };

  struct Entry {
    std::unique_ptr<Monitor> monitor;
    std::string name;
    std::string kind;  ///< Its key in the solver's block.
    bool is_one_of_many;
    Value options;
    Origin origin = Origin::Fresh;
    double last_record = -1;

    std::string path(const std::string& solver_name) const {
      return solver_name + "." + kind + (is_one_of_many ? "." + options.key() : "");
    }
    Value options_in(const Value& solver) const { return is_one_of_many ? solver[kind][options.key()] : solver[kind]; }
  };

  void record(std::size_t index, const Stepper& stepper, Context& context);
  Origin origin_of(Entry& entry, const CheckpointReader& checkpoint, const Value& earlier_solver, Scope& earlier_scope);

  Value solver_;
  const SystemDescription& system_;
  const Discretisation& scheme_;
  Communicator ranks_;
  std::string definition_group_;
  std::string last_record_group_;
  std::string last_files_region_;
  std::vector<Entry> entries_;
  std::unique_ptr<WallResolution> wall_resolution_;
  std::unique_ptr<MassFlowCheck> mass_flows_;
  /// By name. Those of monitors that are off for now are kept too, since their histories can be taken up again.
  std::map<std::string, std::string> definitions_;
};

}  // namespace yoke::fr
