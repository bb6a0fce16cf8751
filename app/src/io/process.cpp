#include "io/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <optional>
#include <thread>
#include <yoke/error.hpp>

#include "io/clock.hpp"
#include "io/signals.hpp"

namespace yoke {
namespace {

/// It polls, since a signal that came just before a blocking wait would be missed.
int wait_for(pid_t child) {
  using namespace std::chrono_literals;
  constexpr double seconds_of_grace = 10;
  int status = 0;
  std::optional<std::chrono::steady_clock::time_point> asked;
  for (; ::waitpid(child, &status, WNOHANG) == 0; std::this_thread::sleep_for(1ms)) {
    if (asked && seconds_since(*asked) > seconds_of_grace) ::kill(child, SIGKILL);
    if (asked || stop_signal() == 0) continue;
    ::kill(child, SIGTERM);
    asked = std::chrono::steady_clock::now();
  }
  return status;
}

}  // namespace

int run_process(const std::vector<std::string>& arguments, const std::filesystem::path& output,
                const std::filesystem::path& errors) {
  std::vector<char*> argv(arguments.size() + 1);
  for (std::size_t i = 0; i < arguments.size(); ++i) argv[i] = const_cast<char*>(arguments[i].c_str());
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, output.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, errors.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600);
  pid_t child = 0;
  const int error = posix_spawnp(&child, argv[0], &actions, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw RunError("cannot start " + arguments[0] + ": " + std::strerror(error), "Check PATH.");
  const int status = wait_for(child);
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

TemporaryFolder::TemporaryFolder(const std::filesystem::path& parent) {
  std::string name = parent.empty() ? std::filesystem::temp_directory_path() / "yoke-XXXXXX" : parent / ".yoke-XXXXXX";
  if (::mkdtemp(name.data()) == nullptr) {
    throw RunError("cannot make " + name + ": " + std::strerror(errno),
                   parent.empty() ? "Set TMPDIR to a folder that you can write." : "Name a folder that you can write.");
  }
  path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

}  // namespace yoke
