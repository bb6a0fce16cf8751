#include "run/sweep.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iostream>
#include <utility>
#include <yoke/file.hpp>

#include "checkpoint/store.hpp"
#include "comm/failure.hpp"
#include "deck/yaml.hpp"
#include "io/signals.hpp"
#include "run/earlier_row.hpp"
#include "run/target.hpp"
#include "running.hpp"

namespace yoke::cli {
namespace {

namespace fs = std::filesystem;

class Study {
 public:
  /// Validates every deck. Throws InputError.
  Study(const Arguments& arguments, Run::Clock::time_point started)
      : arguments_(arguments), started_(started), folder_(output_path(arguments)), sweep_(arguments.sweeps) {
    if (!arguments.target.empty()) target_.emplace(arguments.target, sweep_);
    const auto device_id = [](const Deck& deck) {
      return yaml_on_one_line(*deck.tree->find("backend")->find("device-id"));
    };
    for (const Sweep::Point& point : sweep_.points()) {
      rows_.push_back({point.name, deck_of(point)});
      if (device_id(rows_.back().deck) == device_id(rows_[0].deck)) continue;
      throw InputError({"--sweep"}, "the ranks keep their devices for the whole study",
                       "Give backend.device-id with --set.");
    }
  }

  Value backend() const { return rows_[0].deck.root["backend"]; }

  /// On rank 0. Locks the folder, and reads what it holds.
  void open() {
    made_.emplace(folder_);
    lock_.emplace(folder_);
    std::error_code ignored;
    if (fs::exists(table_file(), ignored)) {
      const std::string earlier = read_file(table_file());
      if (!Sweep::is_table(earlier)) {
        throw InputError({table_file().string()}, "the study would replace this file, which no study wrote",
                         "Move it, or choose another folder with --output.");
      }
      if (earlier_run(arguments_) == EarlierRun::Refuse) {
        throw InputError({folder_.string()}, "this folder holds a study",
                         "Go on with --restart, or choose another with --output. --overwrite would delete its runs.");
      }
      if (arguments_.restart) sweep_.add_earlier_rows(earlier);
    }
    for (Sweep::Point& point : sweep_.points()) {
      if (arguments_.restart) {
        recall(point);
      } else {
        OutputFolder(folder_ / point.name, earlier_run(arguments_)).check();
      }
    }
  }

  /// Collective.
  ExitStatus run(Runtime& runtime) {
    const bool is_root = runtime.ranks().is_root();
    ExitStatus worst = ExitStatus::Done;
    bool has_run = false;
    for (std::size_t k = 0; k < rows_.size() && (target_ ? worst == ExitStatus::Done : worst != ExitStatus::Stopped);
         ++k) {
      const Row& row = rows_[k];
      const auto earlier = static_cast<EarlierRow>(runtime.ranks().max(is_root ? static_cast<int>(state_of(row)) : 0));
      if (earlier == EarlierRow::Finished) {
        if (target_) worst = aim(k, runtime);
        continue;
      }
      // The first always starts, so that a chain of short jobs gets on.
      if (std::exchange(has_run, true) && is_out_of_time(row.deck, runtime)) {
        worst = ExitStatus::Stopped;
        break;
      }
      if (is_root) {
        std::cerr << fmt::format("Run {} of {}: {}{}\n", k + 1, rows_.size(), row.name,
                                 earlier == EarlierRow::Outdated ? ", again, since its deck or input has changed" : "");
      }
      worst = std::max(worst, run_row(row, earlier, runtime));
      worst = std::max(worst, save_table(runtime));
      if (target_ && worst == ExitStatus::Done) worst = aim(k, runtime);
    }
    if (!has_run) worst = std::max(worst, save_table(runtime));
    if (is_root) std::cout << sweep_.table();
    if (is_root && target_ && worst == ExitStatus::Done) std::cout << target_->conclusion() << '\n';
    return worst;
  }

 private:
  struct Row {
    std::string name;
    Deck deck;
  };

  fs::path table_file() const { return folder_ / "sweep.csv"; }

  Deck deck_of(const Sweep::Point& point) const {
    std::vector<std::string> overrides = arguments_.overrides;
    overrides.insert(overrides.end(), point.assignments.begin(), point.assignments.end());
    return load_deck(arguments_.deck, overrides);
  }

  Sweep::Point& point_of(const Row& row) {
    return *std::find_if(sweep_.points().begin(), sweep_.points().end(),
                         [&](const Sweep::Point& point) { return point.name == row.name; });
  }

  /// Shows the target a row that is done. After the last one, it adds the next that the target needs. Collective.
  ExitStatus aim(std::size_t row, const Runtime& runtime) {
    std::optional<double> next;
    const ExitStatus status = agree_on(runtime, attempt([&] {
                                         if (!runtime.ranks().is_root()) return;
                                         target_.value().add(point_of(rows_[row]));
                                         if (row + 1 == rows_.size()) next = target_.value().next();
                                       }));
    const double value = runtime.ranks().max(next.value_or(-HUGE_VAL));
    if (status != ExitStatus::Done || std::isinf(value)) return status;
    return agree_on(runtime, attempt([&] {
                      const Sweep::Point& point = sweep_.add(fmt::format("{}", value));
                      rows_.push_back({point.name, deck_of(point)});
                    }));
  }

  /// See Environment. Only rank 0 knows how the runs ended. Collective.
  fs::path neighbour_of(const Row& row, const Runtime& runtime) {
    int nearest = -1;
    double least = HUGE_VAL;
    for (int k = 0; runtime.ranks().is_root() && k < static_cast<int>(rows_.size()); ++k) {
      const Sweep::Point& point = point_of(rows_[k]);
      if (point.name == row.name || !point.summary || point.summary->status != "done") continue;
      const double distance = sweep_.distance(point, point_of(row));
      if (distance > least || list_checkpoints(folder_ / point.name).empty()) continue;
      least = distance;
      nearest = k;
    }
    nearest = static_cast<int>(runtime.ranks().max(nearest));
    return nearest < 0 ? fs::path() : folder_ / rows_[nearest].name;
  }

  EarlierRow state_of(const Row& row) const {
    const auto say = [&](const std::string& line) { std::cerr << row.name << ": " << line << '\n'; };
    return arguments_.restart ? examine_row(folder_ / row.name, row.deck, say) : EarlierRow::Unfinished;
  }

  /// A row of another deck keeps its place in the table, and shows no numbers.
  void recall(Sweep::Point& point) const {
    if (attempt([&] { point.summary = read_summary(folder_ / point.name); })) return;
    EarlierRow state = EarlierRow::Outdated;
    attempt([&] { state = examine_row(folder_ / point.name, deck_of(point)); });
    if (state != EarlierRow::Outdated && state != EarlierRow::Extended) return;
    point.summary.emplace().status = "outdated";
    if (!point.is_asked_for)
      std::cerr << point.name << " is of another deck. Give its values again to bring it up to date.\n";
  }

  bool is_out_of_time(const Deck& deck, const Runtime& runtime) const {
    const std::string why = CheckpointTimer(deck.root, started_).judge(0, runtime.ranks()).stop;
    if (!why.empty() && runtime.ranks().is_root())
      std::cerr << "stopped by " << why << ", between two runs\n  Go on with --restart, and without --overwrite.\n";
    return !why.empty();
  }

  ExitStatus run_row(const Row& row, EarlierRow earlier, Runtime& runtime) {
    const EarlierRun mode = earlier == EarlierRow::Outdated ? EarlierRun::Overwrite : earlier_run(arguments_);
    const auto [status, has_begun] = run_once(row, mode, runtime);
    // Its checkpoint may be past the new end.
    if (earlier != EarlierRow::Extended || status != ExitStatus::BadInput || has_begun) return status;
    if (runtime.ranks().is_root()) std::cerr << "So it runs again from the beginning.\n";
    return run_once(row, EarlierRun::Overwrite, runtime).first;
  }

  std::pair<ExitStatus, bool> run_once(const Row& row, EarlierRun mode, Runtime& runtime) {
    std::ostream nowhere(nullptr);
    Console console(nowhere, 0);
    Run job(row.deck, OutputFolder(folder_ / row.name, mode), runtime, console, Run::Clock::now(), started_);
    if (runtime.ranks().is_root()) job.set_input_checksums(checksums_of_inputs(row.deck));
    if (!arguments_.independent) job.set_neighbour(neighbour_of(row, runtime));
    const ExitStatus status = run_to_end(job, runtime, console);
    const bool has_begun = runtime.ranks().max(job.has_begun() ? 1 : 0) > 0;
    has_changed_folder_ = has_changed_folder_ || has_begun;
    if (!runtime.ranks().is_root()) return {status, has_begun};
    for (const std::string& line : job.summary().warnings) std::cerr << "warning: " << line << '\n';
    point_of(row).summary = job.summary();
    return {status, has_begun};
  }

  /// A study none of whose runs has begun leaves the folder as it was.
  ExitStatus save_table(const Runtime& runtime) const {
    if (!runtime.ranks().is_root()) return agree_on(runtime, nullptr);
    const auto is_done = [&](const Sweep::Point& point) {
      return point.is_asked_for && point.summary && point.summary->status == "done";
    };
    const bool is_due = has_changed_folder_ || std::any_of(sweep_.points().begin(), sweep_.points().end(), is_done);
    return agree_on(runtime, is_due ? attempt([&] { write_file(table_file(), sweep_.csv()); }) : nullptr);
  }

  const Arguments& arguments_;
  Run::Clock::time_point started_;
  fs::path folder_;
  Sweep sweep_;
  std::optional<Target> target_;
  std::vector<Row> rows_;  ///< Those that were asked for.
  std::optional<NewFolders> made_;
  std::optional<FolderLock> lock_;
  bool has_changed_folder_ = false;
};

}  // namespace

ExitStatus run_sweep(const Arguments& arguments) {
  std::optional<Study> study;
  const auto input_error = attempt([&] { study.emplace(arguments, Run::Clock::now()); });
  Runtime runtime(study ? study->backend() : load_backend({}));
  catch_stop_signals();
  const ExitStatus status = agree_on(runtime, attempt([&] {
                                       if (input_error) std::rethrow_exception(input_error);
                                       if (runtime.ranks().is_root()) study->open();
                                     }));
  return status == ExitStatus::Done ? study->run(runtime) : status;
}

}  // namespace yoke::cli
