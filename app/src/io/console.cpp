#include "io/console.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <cstring>
#include <iostream>
#include <yoke/file.hpp>
#include <yoke/format.hpp>

#include "io/launcher.hpp"

namespace yoke {

Console::~Console() { leave_bar(); }

int Console::terminal_columns() {
  winsize size{};
  if (::ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0) return 0;
  if (size.ws_col > 0) return size.ws_col;
  // mpirun gives each rank a terminal of no size, even in a batch job.
  return launcher_local_rank() ? 0 : 80;
}

void Console::check_standard_output() {
  errno = 0;
  std::cout.flush();
  if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0 && std::cout) return;
  const std::string reason = errno != 0 ? std::strerror(errno) : "a write failed";
  struct stat output {};
  ::fstat(STDOUT_FILENO, &output);
  const bool has_hung_up = ::isatty(STDOUT_FILENO) == 0 && errno == EIO;
  if (!S_ISFIFO(output.st_mode) && !S_ISSOCK(output.st_mode) && !has_hung_up)
    throw write_error("standard output", reason);
}

void Console::log(const std::string& line) {
  leave_bar();
  stream_ << line << std::endl;
}

void Console::leave_bar() {
  if (bar_drawn_) stream_ << std::endl;
  bar_drawn_ = false;
}

bool Console::is_due(double fraction, double elapsed_seconds) const {
  if (fraction >= 1) return shown_fraction_ < 1;
  const double quiet_seconds = elapsed_seconds - shown_seconds_;
  if (columns_ > 0) return quiet_seconds >= 0.1;
  // A line for each tenth; a long run also shows early, and then every ten minutes, that it is alive.
  const bool is_new_task = shown_fraction_ >= 1;
  const bool new_tenth = is_new_task || std::floor(10 * fraction) > std::floor(10 * shown_fraction_);
  return (new_tenth && quiet_seconds >= 1) || quiet_seconds >= (shown_seconds_ == 0 ? 10 : 600);
}

void Console::progress(double fraction, double elapsed_seconds, const std::string& state, const std::string& rate) {
  fraction = std::clamp(fraction, 0.0, 1.0);
  if (!is_due(fraction, elapsed_seconds)) return;
  shown_fraction_ = fraction;
  shown_seconds_ = elapsed_seconds;

  std::string figures = fmt::format("{:3.0f}%  {}  {}", std::floor(100 * fraction), state, rate);
  if (fraction > 0 && fraction < 1) {
    figures += fmt::format("  {} left", format_duration(elapsed_seconds * (1 - fraction) / fraction));
  }
  if (columns_ == 0) return log(figures);

  constexpr int room_for_figures = 62;
  const int width = std::clamp(columns_ - room_for_figures, 5, 40);
  const std::string done(static_cast<std::size_t>(fraction * width), '#');
  const std::string line = fmt::format("[{:.<{}}] {}", done, width, figures);
  stream_ << '\r' << line.substr(0, static_cast<std::size_t>(columns_ - 1)) << "\033[K" << std::flush;
  bar_drawn_ = true;
}

}  // namespace yoke
