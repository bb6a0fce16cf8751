#include "run/output_folder.hpp"

#include <yoke/error.hpp>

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

void OutputFolder::check() const {
  std::error_code ignored;
  if (fs::exists(path_, ignored) && !fs::is_directory(path_, ignored)) {
    throw InputError({path_.string()}, "this is not a folder", "Choose another name with --output.");
  }
  if (holds(summary_name) && !overwrite_) {
    throw InputError({path_.string()}, "this folder holds a run",
                     "Choose another with --output, or replace the run with --overwrite.");
  }
}

void OutputFolder::open() const {
  check();
  std::error_code error;
  fs::create_directories(path_, error);
  if (error) {
    throw RunError("cannot make the folder " + path_.string() + ": " + error.message(),
                   "Choose another with --output.");
  }
  if (!holds(summary_name)) return;
  for (const std::string& name : read_summary(path_).files) {
    if (is_plain_name(name)) fs::remove(path_ / name, error);
  }
}

void OutputFolder::claim(const std::string& name) const {
  if (!is_plain_name(name) || name == summary_name) {
    throw RunError("the solver asked to write \"" + name + '"', "An output file needs a plain name of its own.");
  }
  if (holds(name) && !overwrite_) {
    throw InputError({(path_ / name).string()}, "the run would replace this file",
                     "Choose another folder with --output, or allow it with --overwrite.");
  }
}

}  // namespace yoke
