#include "run/output_folder.hpp"

#include <yoke/error.hpp>

#include "checkpoint/store.hpp"
#include "comm/failure.hpp"
#include "run/summary.hpp"

namespace yoke {
namespace {

namespace fs = std::filesystem;

bool is_plain_name(const std::string& name) {
  return !name.empty() && name != "." && name != ".." && name.find('/') == std::string::npos;
}

}  // namespace

bool OutputFolder::holds(const std::string& name) const {
  std::error_code ignored;
  return fs::exists(fs::symlink_status(path_ / name, ignored));
}

void OutputFolder::check() {
  std::error_code ignored;
  if (!fs::exists(path_, ignored)) return;
  if (!fs::is_directory(path_, ignored)) {
    throw InputError({path_.string()}, "this is not a folder", "Choose another name with --output.");
  }
  if (!lock_) lock_ = std::make_shared<FolderLock>(path_);
  const bool has_checkpoint = !list_checkpoints(path_).empty();
  if (earlier_ == EarlierRun::Refuse && (has_checkpoint || holds(summary_name))) {
    throw InputError({path_.string()}, "this folder holds a run",
                     has_checkpoint
                         ? "Go on with --restart, choose another with --output, or replace the run with --overwrite."
                         : "Choose another with --output, or replace the run with --overwrite.");
  }
  if (restarts() && !has_checkpoint && holds(summary_name) && read_summary(path_).status == "done") {
    throw InputError({path_.string()}, "this folder holds a finished run, which wrote no checkpoint",
                     "Choose another with --output, or replace the run with --overwrite.");
  }
}

std::vector<std::string> OutputFolder::open() {
  check();
  std::error_code error;
  fs::create_directories(path_, error);
  if (error) {
    throw RunError("cannot make the folder " + path_.string() + ": " + error.message(),
                   "Choose another with --output.");
  }
  check();
  std::vector<std::string> files;
  const auto damaged = holds(summary_name) ? attempt([&] { files = read_summary(path_).files; }) : nullptr;
  // A power cut may have spoilt the summary, which a restart can do without.
  if (restarts()) return files;
  if (damaged) std::rethrow_exception(damaged);
  remove_checkpoints(path_);
  for (const std::string& name : files) {
    if (!is_plain_name(name)) continue;
    fs::remove(path_ / name, error);
    fs::remove(draft_of(path_ / name), error);
  }
  return {};
}

void OutputFolder::claim(const std::string& name) const {
  if (!is_plain_name(name) || name == summary_name) {
    throw RunError("the solver asked to write \"" + name + '"', "An output file needs a plain name of its own.");
  }
  if (holds(name) && earlier_ == EarlierRun::Refuse) {
    throw InputError({(path_ / name).string()}, "the run would replace this file",
                     "Choose another folder with --output, or allow it with --overwrite.");
  }
}

}  // namespace yoke
