#include "run/summary.hpp"

#include <yoke/error.hpp>
#include <yoke/file.hpp>
#include <yoke/version.hpp>

#include "run/json.hpp"

namespace yoke {

void write_summary(const std::filesystem::path& folder, const Summary& summary) {
  Json json = {{"yoke", YOKE_VERSION}, {"status", summary.status}};
  if (!summary.error.empty()) json["error"] = summary.error;
  json["solver"] = summary.solver;
  json["ranks"] = summary.ranks;
  json["backend"] = Json::object();
  for (const auto& [key, setting] : summary.backend)
    json["backend"][key] = {{"value", setting.value}, {"why", setting.why}};
  json["devices"] = Json::array();
  for (const Placement& placement : summary.devices) {
    json["devices"].push_back(
        {{"host", placement.host}, {"device", placement.device}, {"uuid", placement.uuid}, {"why", placement.reason}});
  }
  json["timing"] = summary.timing;
  json["memory"] = summary.memory;
  json["results"] = summary.results;
  json["warnings"] = summary.warnings;
  json["restarts"] = summary.restarts;
  json["files"] = summary.files;
  if (!summary.input_checksums.empty()) json["input-checksums"] = summary.input_checksums;
  std::string text = to_text(json, 2);
  if (!summary.deck.empty()) {
    // It goes in as text, since parsing it in order takes a time that grows with the square of its keys.
    text.replace(text.rfind('\n'), std::string::npos, ",\n  \"deck\": ");
    for (const char c : summary.deck) text += c == '\n' ? "\n  " : std::string(1, c);
    text += "\n}";
  }
  write_file(folder / summary_name, text + "\n");
}

Summary read_summary(const std::filesystem::path& folder) {
  try {
    const ParsedJson json = ParsedJson::parse(read_file(folder / summary_name));
    const auto numbers = [&](const char* key) { return numbers_by_name(json.value(key, ParsedJson::object())); };
    Summary summary;
    json.at("yoke");  // Other programs write files of this name.
    summary.status = json.at("status").get<std::string>();
    summary.error = json.value("error", "");
    summary.ranks = json.value("ranks", 1);
    summary.timing = numbers("timing");
    summary.memory = numbers("memory");
    summary.results = numbers("results");
    summary.files = json.at("files").get<std::vector<std::string>>();
    summary.warnings = json.value("warnings", summary.warnings);
    summary.restarts = json.value("restarts", summary.restarts);
    summary.deck = json.contains("deck") ? json["deck"].dump() : "";
    summary.input_checksums = json.value("input-checksums", summary.input_checksums);
    return summary;
  } catch (const Json::exception& error) {
    throw InputError({(folder / summary_name).string()}, std::string("this is not a run's summary: ") + error.what(),
                     "Move it, or choose another folder with --output.");
  }
}

}  // namespace yoke
