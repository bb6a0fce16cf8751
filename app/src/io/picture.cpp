#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <yoke/picture.hpp>
#include <yoke/png.hpp>

namespace yoke {
namespace {

using Colour = std::array<double, 3>;
using Palette = std::vector<Colour>;

// Both keep their order in grey, the second on each side of its middle.
const Palette rising = {{20, 15, 70}, {45, 75, 145}, {30, 140, 145}, {105, 195, 100}, {250, 235, 80}};
const Palette parting = {{20, 45, 120}, {85, 145, 205}, {242, 240, 236}, {225, 120, 85}, {130, 15, 35}};

constexpr int margin = 12;
constexpr int min_bar_width = 420;
constexpr int bar_height = 14;
constexpr int dot_size = 2;
constexpr int letter_width = 6 * dot_size;
constexpr int line_height = 7 * dot_size + 6;

/// Seven rows of five dots, each row a digit in base 32.
const std::map<char, const char*> glyphs = {{'0', "ehhhhhe"}, {'1', "4c4444e"}, {'2', "eh1248v"}, {'3', "eh161he"},
                                            {'4', "26aiv22"}, {'5', "vgu11he"}, {'6', "68guhhe"}, {'7', "v124888"},
                                            {'8', "ehhehhe"}, {'9', "ehhf12c"}, {'.', "00000cc"}, {'-', "000v000"},
                                            {'+', "044v440"}, {'e', "00ehvge"}, {'t', "88u8896"}, {'=', "00v0v00"}};

Colour colour_at(const Palette& palette, double fraction) {
  const double place = std::clamp(fraction, 0.0, 1.0) * static_cast<double>(palette.size() - 1);
  const std::size_t below = std::min(static_cast<std::size_t>(place), palette.size() - 2);
  Colour colour = palette[below];
  for (int k = 0; k < 3; ++k) colour[k] += (place - static_cast<double>(below)) * (palette[below + 1][k] - colour[k]);
  return colour;
}

struct Canvas {
  Canvas(int columns, int rows) : width(columns), bytes(std::size_t{3} * columns * rows, 255) {}

  void fill(int left, int top, int columns, int rows, const Colour& colour) {
    for (int pixel = 0; pixel < columns * rows; ++pixel) {
      const std::size_t at = 3 * (std::size_t{1} * (top + pixel / columns) * width + left + pixel % columns);
      for (int k = 0; k < 3; ++k) bytes[at + k] = static_cast<std::uint8_t>(std::lround(colour[k]));
    }
  }

  /// `along` is 0 for the left margin and 1 for the right.
  void write(const std::string& text, double along, int top) {
    int left = margin + static_cast<int>(along * (width - 2 * margin - letter_width * static_cast<int>(text.size())));
    for (const char letter : text) {
      for (int k = 0; k < 35 && glyphs.count(letter) > 0; ++k) {
        const int row = std::stoi(std::string(1, glyphs.at(letter)[k / 5]), nullptr, 32);
        if ((row >> (4 - k % 5) & 1) != 0)
          fill(left + k % 5 * dot_size, top + k / 5 * dot_size, dot_size, dot_size, {40, 40, 40});
      }
      left += letter_width;
    }
  }

  int width;
  std::vector<std::uint8_t> bytes;
};

std::pair<double, double> range_of(const std::vector<double>& values) {
  double low = HUGE_VAL;
  double high = -HUGE_VAL;
  for (const double value : values) {
    if (!std::isfinite(value)) continue;
    low = std::min(low, value);
    high = std::max(high, value);
  }
  if (low > high) return {0, 1};
  // Round-off is no pattern.
  const double min_span = std::max(1e-6 * std::max(-low, high), 1e-300);
  if (high - low < min_span) return {(low + high - min_span) / 2, (low + high + min_span) / 2};
  const double size = std::max(-low, high);
  return std::min(-low, high) > size / 2 ? std::pair(-size, size) : std::pair(low, high);
}

}  // namespace

void write_picture(const std::filesystem::path& path, int width, const std::vector<double>& values,
                   std::optional<std::pair<double, double>> range, double time) {
  const auto [low, high] = range ? *range : range_of(values);
  const Palette& palette = low == -high ? parting : rising;
  const int height = static_cast<int>(values.size() / width);
  const int bar_width = std::max(width, min_bar_width);
  const int top = margin + line_height;
  const int bar_top = top + height + margin;
  Canvas canvas(bar_width + 2 * margin, bar_top + bar_height + line_height + margin);
  canvas.write(fmt::format("t = {:.6g}", time), 0, margin);
  for (int pixel = 0; pixel < width * height; ++pixel) {
    if (std::isnan(values[pixel])) continue;
    canvas.fill((canvas.width - width) / 2 + pixel % width, top + pixel / width, 1, 1,
                colour_at(palette, (values[pixel] - low) / (high - low)));
  }
  for (int column = 0; column < bar_width; ++column)
    canvas.fill(margin + column, bar_top, 1, bar_height, colour_at(palette, column / (bar_width - 1.0)));
  const double digits = std::clamp(std::log10(std::max(-low, high) / (high - low)) + 3, 3.0, 5.0);
  for (const double along : {0.0, 0.5, 1.0})
    canvas.write(fmt::format("{:.{}g}", low + along * (high - low), static_cast<int>(digits)), along,
                 bar_top + bar_height + 6);
  write_colour_png(path, canvas.width, canvas.bytes);
}

}  // namespace yoke
