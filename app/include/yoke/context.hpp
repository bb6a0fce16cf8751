#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>
#include <yoke/communicator.hpp>
#include <yoke/tuner.hpp>

namespace yoke {

class CsvWriter;

enum class Precision { Double, Single };

/// What a solver may know before there is a device or an output folder.
struct Environment {
  Communicator ranks;
  Precision precision = Precision::Double;
  bool will_restore = false;  ///< The run goes on from a checkpoint, so it needs no initial state.
  /// In a sweep: the output folder of the nearest run that is done and has a checkpoint, or an empty path if there is
  /// none yet. A solver whose answer does not depend on its start may start from there, and leave a checkpoint in turn.
  std::optional<std::filesystem::path> neighbour = {};
};

/// How an exchange moves device memory: through pinned host buffers, or by handing MPI the device's pointers.
enum class Transport { Staged, Direct };

/// The machine, once each rank has its device.
struct Backend {
  Communicator ranks;
  Transport transport = Transport::Direct;
  int lanes = 1;  ///< The host threads that may carry a staged message at once; the same on every rank.
  Tuner* tuner = nullptr;
};

/// What the host gives a solver while it solves. Text, results and files count on rank 0 alone.
class Context {
 public:
  virtual ~Context() = default;

  virtual void log(const std::string& line) = 0;
  /// A line of the log that is also kept in summary.json.
  virtual void warn(const std::string& line) = 0;
  /// Until the first call of this or of `offer_checkpoint`, a failure leaves the output folder as it was.
  /// Cheap enough to call at every step. `state` is such as "t = 1.25", and `rate` such as "5.1 Gpoint-RHS/s".
  virtual void progress(double fraction_done, const std::string& state, const std::string& rate) = 0;
  /// Claims a plain file name in the output folder, and gives its path.
  virtual std::filesystem::path output_file(const std::string& name) = 0;
  /// The same for a file that sums up the run so far. The earlier one is kept, as NAME.1.csv or the like, within
  /// `begin_anew`, after a change of the physics, and if the run before the restart did not claim it. Collective.
  virtual std::filesystem::path cumulative_file(const std::string& name) = 0;
  /// Claims a CSV file whose rows go on across restarts, with none doubled or lost. It begins anew, and the earlier
  /// file is kept, if its columns have changed, or a key that may define them: see the roles of Option. Collective.
  virtual CsvWriter& history(const std::string& name, const std::vector<std::string>& columns) = 0;
  /// The times of a series of numbered files so far, for the solver to add to. They go on across restarts.
  virtual std::vector<double>& series(const std::string& name) = 0;
  /// An entry of `results` in summary.json, which a deck's `expect` can check.
  virtual void result(const std::string& name, double value) = 0;
  /// An entry of `backend` in summary.json, for something that the solver settled by measuring.
  virtual void setting(const std::string& name, const std::string& value, const std::string& why) = 0;
  /// An entry of `timing` in summary.json.
  virtual void timing(const std::string& name, double value) = 0;

  /// A RestartableSolver calls this several times a second, at points from which it could go on. It saves the solver if
  /// a checkpoint is due, and throws if the run must then stop. `time` is what `checkpoint.every` counts. Collective.
  virtual void offer_checkpoint(double time) = 0;
  /// Writes a checkpoint whether or not one is due, as a solver may before it gives up. Collective.
  virtual void force_checkpoint(double time) = 0;
  /// When `checkpoint.every` is next due, or infinity.
  virtual double next_checkpoint_time() const = 0;

  // These are for a restart with an edited deck.
  /// Says what the edit did, in the log and in the summary of this and every later restart.
  virtual void note_restart(const std::string& line) = 0;
  /// The host drops the checkpoint's results after an edit. This keeps those that still hold.
  virtual void keep_results(const std::vector<std::string>& names) = 0;
  /// The histories that `open` claims begin anew. The earlier NAME.csv is kept, as NAME.1.csv and so on.
  virtual void begin_anew(const std::function<void()>& open) = 0;
  /// The rows that a history had at the checkpoint. There are none but on rank 0. Collective.
  virtual std::vector<std::vector<double>> earlier_rows(const std::string& name) = 0;
};

}  // namespace yoke
