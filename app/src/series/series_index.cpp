#include "series/series_index.hpp"

#include <fcntl.h>

#include <nlohmann/json.hpp>
#include <yoke/file.hpp>

#include "io/open_file.hpp"

namespace yoke {

void SeriesIndex::update(const std::filesystem::path& path, const std::vector<double>& times,
                         const std::function<std::string(std::size_t)>& file_name) {
  const std::string ending = "\n]}\n";
  std::error_code ignored;
  const bool appends = entries_ > 0 && entries_ + 1 == times.size() &&
                       std::filesystem::file_size(path, ignored) == end_of_entries_ + ending.size();
  std::string text = appends ? "" : R"({"file-series-version": "1.0", "files": [)";
  for (std::size_t k = appends ? entries_ : 0; k < times.size(); ++k) {
    const nlohmann::json entry = {{"name", file_name(k)}, {"time", times[k]}};
    text += (k == 0 ? "\n" : ",\n") + entry.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  }
  if (appends) {
    OpenFile file(path, O_WRONLY);
    file.write_at(end_of_entries_, (text + ending).data(), text.size() + ending.size());
    file.close();
  } else {
    write_file(path, text + ending);
  }
  end_of_entries_ = (appends ? end_of_entries_ : 0) + text.size();
  entries_ = times.size();
}

}  // namespace yoke
