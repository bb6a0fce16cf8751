#pragma once

#include <chrono>
#include <csignal>
#include <future>

#include "restart_fixture.hpp"

namespace yoke::test {

using Seconds = std::chrono::duration<double>;

class InBackground : public Restart {
 protected:
  /// Starts a run in "out", and gives the process of one of its ranks.
  pid_t launch(const Strings& overrides, int ranks = 0) {
    return launch_command(ranks > 0 ? Strings{mpi_launcher(), "-n", std::to_string(ranks)} : Strings(),
                          words("out", overrides, "--restart"));
  }

  pid_t launch_command(Strings wrapper, const Strings& arguments) {
    fs::remove(folder / "pid");
    wrapper.insert(wrapper.end(), {"sh", "-c", R"(echo $$ >"$0.$$" && mv "$0.$$" "$0" && exec "$@")", folder / "pid"});
    running = std::async(std::launch::async, run_command, after(wrapper, arguments));
    wait_for("pid");
    return std::stoi(read_file(folder / "pid"));
  }

  void wait_for(const std::string& name) const {
    while (!fs::exists(folder / name) && running.wait_for(Seconds(0.001)) != std::future_status::ready) continue;
  }

  static Strings after(Strings wrapper, const Strings& arguments) {
    wrapper.emplace_back(built_file("bin/yoke"));
    wrapper.insert(wrapper.end(), arguments.begin(), arguments.end());
    return wrapper;
  }

  const Strings endless = {"flow.time.end=1e5", "flow.fields=null", "flow.averages=null", "flow.picture=null"};
  std::future<Outcome> running;
};

}  // namespace yoke::test
