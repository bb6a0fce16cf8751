#include "monitors/monitor_set.hpp"

#include <fmt/format.h>

#include <set>
#include <yoke/format.hpp>
#include <yoke/region.hpp>

namespace yoke::fr {

MonitorSet::MonitorSet(const std::vector<MonitorKind>& kinds, const Value& solver, const SystemDescription& system,
                       const Discretisation& scheme, const Communicator& ranks)
    : solver_(solver),
      system_(system),
      scheme_(scheme),
      ranks_(ranks),
      definition_group_(system.name + "/definitions/"),
      last_record_group_(system.name + "/last-records/"),
      last_files_region_(system.name + "::last_files") {
  Scope scope = make_scope(system, solver, scheme.settings.dim);
  const MonitorInput whole{solver, solver, "", system, scheme, scope, ranks};
  wall_resolution_ = std::make_unique<WallResolution>(whole);
  mass_flows_ = std::make_unique<MassFlowCheck>(whole);
  std::set<std::string> results;
  for (const MonitorKind& kind : kinds) {
    const std::string& key = kind.options->name;
    if (!solver.has(key)) continue;
    const bool many = kind.options->type == Option::Type::Map;
    for (const Value& options : many ? solver[key].items() : std::vector{solver[key]}) {
      const std::string name = many ? fmt::format("{}-{}", key, plain_name(options.key())) : key;
      entries_.push_back({kind.make({options, solver, name, system, scheme, scope, ranks}), name, key, many, options});
      for (const std::string& result : entries_.back().monitor->result_names()) {
        if (!results.insert(result).second)
          options.fail("its result \"" + result + "\" has the name of another", "Rename the integral or the probe.");
      }
    }
  }
}

std::vector<std::string> MonitorSet::warnings() const {
  std::vector<std::string> lines;
  for (const Entry& entry : entries_) {
    if (const std::string why = entry.monitor->why_idle(end_time(solver_)); !why.empty())
      lines.push_back(entry.path(system_.name) + why);
  }
  return lines;
}

std::size_t MonitorSet::device_bytes() const {
  std::size_t bytes = wall_resolution_->device_bytes() + mass_flows_->device_bytes();
  for (const Entry& entry : entries_) bytes += entry.monitor->device_bytes();
  return bytes;
}

std::vector<Cadence> MonitorSet::set_up(Field& field) {
  wall_resolution_->set_up(field);
  mass_flows_->set_up(field);
  std::vector<Cadence> cadences;
  for (const Entry& entry : entries_) {
    entry.monitor->set_up(field);
    cadences.push_back(entry.monitor->cadence());
  }
  return cadences;
}

void MonitorSet::start(const Stepper& stepper, Context& context) {
  const Schedule& schedule = stepper.schedule();
  for (const Entry& entry : entries_) {
    const Region region(entry.monitor->dataset().c_str(), Activity::Output);
    if (entry.origin != Origin::Fresh && entry.origin != Origin::Restored) {
      context.note_restart(fmt::format("{} {}, so it begins anew at t = {:.9g}.", entry.path(system_.name),
                                       entry.origin == Origin::Added    ? "was not in the earlier deck"
                                       : entry.origin == Origin::Edited ? "has changed"
                                                                        : "would mix in the earlier physics",
                                       schedule.time()));
    }
    if (entry.origin == Origin::Edited || entry.origin == Origin::OfOtherPhysics) {
      context.begin_anew([&] { entry.monitor->start(context); });
    } else {
      entry.monitor->start(context);
    }
  }
  for (std::size_t index = 0; index < entries_.size(); ++index) {
    const Entry& entry = entries_[index];
    const Region region(entry.monitor->dataset().c_str(), Activity::Output);
    // The end may have been moved back to a checkpoint that fell between two records.
    if (entry.origin != Origin::Restored || (schedule.finished() && entry.last_record < schedule.time() * (1 - 1e-9))) {
      record(index, stepper, context);
    } else {
      entry.monitor->report({schedule.time(), false, stepper}, context);
    }
  }
}

void MonitorSet::record(std::size_t index, const Stepper& stepper, Context& context) {
  const Schedule& schedule = stepper.schedule();
  entries_[index].monitor->record({schedule.time(), schedule.is_on_time(index), stepper}, context);
  entries_[index].last_record = schedule.time();
}

void MonitorSet::record_those_due(const Stepper& stepper, Context& context) {
  for (std::size_t index = 0; index < entries_.size(); ++index) {
    if (!stepper.schedule().is_due(index)) continue;
    const Region region(entries_[index].monitor->dataset().c_str(), Activity::Output);
    record(index, stepper, context);
  }
}

std::vector<std::string> MonitorSet::result_names() const {
  std::vector<std::string> names;
  for (const Entry& entry : entries_) names = joined(names, entry.monitor->result_names());
  return names;
}

std::vector<double> MonitorSet::measure(const std::vector<std::string>& names, const Stepper& stepper,
                                        Context& context) {
  std::vector<double> values(names.size(), NAN);
  for (const Entry& entry : entries_) {
    Monitor& monitor = *entry.monitor;
    const std::vector<std::string>& own = monitor.result_names();
    if (std::find_first_of(own.begin(), own.end(), names.begin(), names.end()) == own.end()) continue;
    monitor.report({stepper.schedule().time(), false, stepper}, context);
    for (std::size_t k = 0; k < monitor.results().size(); ++k) {
      const auto name = std::find(names.begin(), names.end(), own[k]);
      if (name != names.end()) values[name - names.begin()] = monitor.results()[k];
    }
  }
  return values;
}

void MonitorSet::poll() {
  for (const Entry& entry : entries_) {
    const Region region(entry.monitor->dataset().c_str(), Activity::Output);
    entry.monitor->poll();
  }
}

void MonitorSet::finish() {
  const Region region(last_files_region_.c_str(), Activity::Output);
  for (const Entry& entry : entries_) entry.monitor->finish();
}

void MonitorSet::save(CheckpointWriter& checkpoint) {
  for (const Entry& entry : entries_) {
    entry.monitor->finish();
    checkpoint.put(entry.monitor->dataset(), entry.monitor->save(checkpoint));
    checkpoint.put(last_record_group_ + entry.name, {entry.last_record});
    definitions_[entry.name] = entry.options.definition(solver_);
  }
  for (const auto& [name, definition] : definitions_) checkpoint.put_text(definition_group_ + name, definition);
}

MonitorSet::Origin MonitorSet::origin_of(Entry& entry, const CheckpointReader& checkpoint, const Value& earlier_solver,
                                         Scope& earlier_scope) {
  const DeckEdits& edits = checkpoint.edits();
  if (!checkpoint.has(entry.monitor->dataset())) {
    const auto last_on = definitions_.find(entry.name);
    if (last_on == definitions_.end()) return Origin::Added;
    if (last_on->second != entry.options.definition(solver_)) return Origin::Edited;
    return edits.change_physics ? Origin::OfOtherPhysics : Origin::Added;
  }
  // What a monitor carries from one record to the next sums up the run so far.
  if (edits.change_physics && !checkpoint.numbers(entry.monitor->dataset()).empty()) return Origin::OfOtherPhysics;
  const Value earlier = entry.options_in(earlier_solver);
  const bool goes_on =
      !edits.change(entry.options) ||
      entry.monitor->follow_edit({earlier, earlier_solver, entry.name, system_, scheme_, earlier_scope, ranks_});
  return goes_on ? Origin::Restored : Origin::Edited;
}

void MonitorSet::restore(const CheckpointReader& checkpoint) {
  for (const std::string& dataset : checkpoint.names()) {
    if (dataset.rfind(definition_group_, 0) == 0)
      definitions_[dataset.substr(definition_group_.size())] = checkpoint.text(dataset);
  }
  const Value earlier_solver = checkpoint.deck()[system_.name];
  Scope earlier_scope = make_scope(system_, earlier_solver, scheme_.settings.dim);
  const double time = checkpoint.numbers(system_.name + "/schedule").at(0);
  // Where a checkpoint does not say, only the end of its run is known to have been recorded.
  const double usual_last_record = time >= end_time(earlier_solver) ? time : -1;
  for (Entry& entry : entries_) {
    entry.origin = origin_of(entry, checkpoint, earlier_solver, earlier_scope);
    if (entry.origin != Origin::Restored) continue;
    entry.monitor->restore(checkpoint.numbers(entry.monitor->dataset()), checkpoint);
    const std::string last_record = last_record_group_ + entry.name;
    entry.last_record = checkpoint.has(last_record) ? checkpoint.numbers(last_record).at(0) : usual_last_record;
  }
}

}  // namespace yoke::fr
