#include "io/xml.hpp"

#include <map>
#include <nlohmann/json.hpp>

namespace yoke {

std::string xml_text(const std::string& bytes) {
  using nlohmann::json;
  const auto utf8 = json::parse(json(bytes).dump(-1, ' ', false, json::error_handler_t::replace)).get<std::string>();
  static const std::map<char, std::string> entities = {{'&', "&amp;"}, {'<', "&lt;"}, {'>', "&gt;"}, {'"', "&quot;"}};
  std::string text;
  for (const char c : utf8) {
    // XML has no way to write the other control characters.
    const bool forbidden = static_cast<unsigned char>(c) < ' ' && c != '\n' && c != '\t';
    text += entities.count(c) > 0 ? entities.at(c) : std::string(1, forbidden ? '?' : c);
  }
  return text;
}

}  // namespace yoke
