#pragma once

#include <ostream>
#include <string>

namespace yoke {

/// Log lines and progress: a bar that redraws itself on a terminal, and sparse lines anywhere else.
class Console {
 public:
  /// `columns` is the terminal's width, or 0 for a batch log.
  Console(std::ostream& stream, int columns) : stream_(stream), columns_(columns) {}
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;
  ~Console();

  /// The width of standard output, or 0 if it is no terminal.
  static int terminal_columns();
  /// Throws RunError if some of standard output was lost, unless that is because its reader left.
  static void check_standard_output();

  void log(const std::string& line);
  void progress(double fraction, double elapsed_seconds, const std::string& state, const std::string& rate);
  /// Ends the line that the bar is on.
  void leave_bar();

 private:
  bool is_due(double fraction, double elapsed_seconds) const;

  std::ostream& stream_;
  int columns_;
  bool bar_drawn_ = false;
  double shown_fraction_ = 0;
  double shown_seconds_ = 0;
};

}  // namespace yoke
