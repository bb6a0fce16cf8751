#include <fmt/format.h>

#include <array>
#include <cctype>
#include <cmath>
#include <yoke/format.hpp>

namespace yoke {
namespace {

std::string scaled(double value, double base, const std::array<const char*, 6>& prefixes, const std::string& unit) {
  std::size_t power = 0;
  for (; value >= 999.5 && power + 1 < prefixes.size(); ++power) value /= base;
  return fmt::format("{:.3g} {}{}", value, prefixes[power], unit);
}

}  // namespace

std::string format_bytes(double bytes) { return scaled(bytes, 1024, {"", "Ki", "Mi", "Gi", "Ti", "Pi"}, "B"); }

std::string format_si(double value, const std::string& unit) {
  return scaled(value, 1000, {"", "k", "M", "G", "T", "P"}, unit);
}

std::string format_duration(double seconds) {
  if (seconds < 0.01) return fmt::format("{:.2f} ms", 1000 * seconds);
  if (seconds < 1) return fmt::format("{:.0f} ms", 1000 * seconds);
  if (seconds < 60) return fmt::format("{:.1f} s", seconds);
  const double minutes = std::floor(seconds / 60);
  if (minutes < 60) return fmt::format("{:.0f} min {:02.0f} s", minutes, std::floor(seconds - 60 * minutes));
  return fmt::format("{:.0f} h {:02.0f} min", std::floor(minutes / 60), std::fmod(minutes, 60));
}

std::string plain_name(const std::string& text) {
  std::string name = text.empty() ? "%" : "";
  for (const char c : text) {
    const auto code = static_cast<unsigned char>(c);
    const bool kept = code >= 0x80 || std::isalnum(code) != 0 || c == ' ' || c == '-' || c == '_';
    name += kept ? std::string(1, c) : fmt::format("%{:02X}", code);
  }
  return name;
}

}  // namespace yoke
