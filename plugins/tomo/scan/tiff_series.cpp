#include "scan/tiff_series.hpp"

#include <fmt/format.h>
#include <fnmatch.h>

#include <algorithm>
#include <cstring>
#include <yoke/error.hpp>

namespace yoke::tomo {
namespace {

namespace fs = std::filesystem;

constexpr const char* digits = "0123456789";

bool has_tiff_ending(const fs::path& path) {
  return fnmatch("*.tif", path.c_str(), FNM_CASEFOLD) == 0 || fnmatch("*.tiff", path.c_str(), FNM_CASEFOLD) == 0;
}

bool is_pattern(const fs::path& path) {
  std::error_code ignored;
  return path.filename().string().find_first_of("*?[") != std::string::npos && !exists(path, ignored);
}

std::string stem_without_digits(const fs::path& path) {
  std::string stem = path.stem().string();
  stem.erase(std::remove_if(stem.begin(), stem.end(), [](char letter) { return std::strchr(digits, letter); }),
             stem.end());
  return stem;
}

/// The last number in a name, or 0.
long long last_number(const fs::path& path) {
  const std::string stem = path.stem().string();
  const std::size_t last = stem.find_last_of(digits);
  return last == std::string::npos ? 0 : std::strtoll(&stem[stem.find_last_not_of(digits, last) + 1], nullptr, 10);
}

/// A missing file would shift the angles of all that follow it.
std::string describe_gap(const std::vector<fs::path>& files) {
  std::vector<long long> steps;
  for (std::size_t k = 1; k < files.size(); ++k) steps.push_back(last_number(files[k]) - last_number(files[k - 1]));
  const auto counts_up = 2 * static_cast<std::size_t>(std::count(steps.begin(), steps.end(), 1)) > steps.size();
  const auto skip = std::find_if(steps.begin(), steps.end(), [](long long step) { return step > 1; });
  if (!counts_up || skip == steps.end()) return "";
  return fmt::format("the numbers of the TIFF files skip from {} to {}. If a file is missing, give a list of angles",
                     files[skip - steps.begin()].filename().string(),
                     files[skip - steps.begin() + 1].filename().string());
}

}  // namespace

bool names_tiff_files(const fs::path& path) {
  std::error_code ignored;
  return is_directory(path, ignored) || is_pattern(path) || (has_tiff_ending(path) && exists(path, ignored));
}

TiffSeries list_tiff_files(const fs::path& path) {
  std::error_code error;
  const bool whole_folder = is_directory(path, error);
  if (!whole_folder && !is_pattern(path)) return {{path}, ""};
  std::vector<fs::path> files;
  const fs::path folder = whole_folder ? path : path.has_parent_path() ? path.parent_path() : ".";
  const std::string pattern = whole_folder ? "*" : path.filename().string();
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
    if (has_tiff_ending(entry.path()) && fnmatch(pattern.c_str(), entry.path().filename().c_str(), FNM_PERIOD) == 0)
      files.push_back(entry.path());
  }
  if (files.empty()) {
    throw InputError({path.string()}, "there are no TIFF files here" + (error ? ": " + error.message() : ""),
                     "Check the path: it is relative to the deck's folder. Their names must end in .tif or .tiff.");
  }
  std::sort(files.begin(), files.end(),
            [](const fs::path& a, const fs::path& b) { return strverscmp(a.stem().c_str(), b.stem().c_str()) < 0; });
  for (const fs::path& file : files) {
    if (!whole_folder || stem_without_digits(file) == stem_without_digits(files[0])) continue;
    throw InputError({path.string()},
                     fmt::format("this folder holds more than one series, such as {} and {}",
                                 files[0].filename().string(), file.filename().string()),
                     "Pick one with a pattern, as in  data: scan/proj_*.tif");
  }
  return {files, describe_gap(files)};
}

}  // namespace yoke::tomo
