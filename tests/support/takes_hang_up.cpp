// Preloaded, it does to Yoke what UCX does under an MPI: it takes SIGHUP for itself before main begins.

#include <cerrno>
#include <csignal>
#include <string_view>

namespace {

[[gnu::constructor]] void take_hang_up() {
  if (std::string_view(program_invocation_short_name) == "yoke") std::signal(SIGHUP, [](int) {});
}

}  // namespace
