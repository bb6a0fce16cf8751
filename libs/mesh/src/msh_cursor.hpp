#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "place_in_file.hpp"

namespace yoke::mesh {

/// Reads the words and numbers of a Gmsh file, as text or binary, and knows the line for an error.
class MshCursor final : public PlaceInFile {
 public:
  MshCursor(std::string file, std::string_view contents);

  /// Moves into the next section and gives its name, or nothing at the end of the file.
  std::string begin_section();
  void end_section();
  void skip_section();
  /// The numbers from the next line to the end of the section are binary.
  void start_binary();
  /// Passes that many binary records, each of so many numbers of 8 bytes.
  void skip_records(std::int64_t count, std::int64_t numbers);

  std::string_view word();
  bool take_word(std::string_view wanted);
  std::string quoted_name();
  int integer();
  /// A count or a tag of format 4, which in a binary file has 8 bytes.
  std::int64_t size();
  double real();

  /// 0 once there has been binary data, where lines mean nothing.
  std::int64_t line() const override { return has_lines_ ? line_ : 0; }

 private:
  InputError error(const std::string& problem, const std::string& remedy) const override;
  InputError damage(const std::string& problem) const override;
  void skip_space();
  [[noreturn]] void fail_truncated() const;
  template <class Number>
  Number number(const char* kind);

  std::string file_;
  std::string_view rest_;
  std::size_t file_bytes_;
  std::string section_;
  std::int64_t line_ = 1;
  bool binary_ = false;
  bool has_lines_ = true;
};

}  // namespace yoke::mesh
