#include "run/earlier_row.hpp"

#include <fstream>
#include <yoke/checksum.hpp>

#include "checkpoint/store.hpp"
#include "comm/failure.hpp"
#include "load/changes.hpp"
#include "run/summary.hpp"

namespace yoke {
namespace {

namespace fs = std::filesystem;

std::string checksum_of_file(const fs::path& path) {
  std::ifstream file(path, std::ios::binary);
  std::vector<std::uint64_t> words(std::size_t{1} << 17);
  Checksum checksum;
  for (std::uint64_t place = 0; file;) {
    std::fill(words.begin(), words.end(), 0);
    file.read(reinterpret_cast<char*>(words.data()), static_cast<std::streamsize>(words.size() * sizeof words[0]));
    for (std::streamsize k = 0; 8 * k < file.gcount(); ++k) checksum.add(place++, words[k]);
  }
  return checksum.total({});
}

}  // namespace

InputChecksums checksums_of_inputs(const Deck& deck) {
  static std::map<fs::path, std::string> known;
  InputChecksums checksums;
  std::error_code ignored;
  for (const fs::path& path : deck.inputs()) {
    if (!fs::is_regular_file(path, ignored)) continue;
    if (known.count(path) == 0) known[path] = checksum_of_file(path);
    checksums[path.filename()] += known[path];
  }
  return checksums;
}

EarlierRow examine_row(const fs::path& folder, const Deck& deck) {
  Summary summary;
  attempt([&] { summary = read_summary(folder); });
  const std::vector<fs::path> checkpoints = list_checkpoints(folder);
  const bool is_finished = summary.status == "done" && !summary.deck.empty();
  if (summary.deck.empty()) {
    if (checkpoints.empty()) return summary.status == "done" ? EarlierRow::Outdated : EarlierRow::Unfinished;
    // The restart will say what is wrong with a checkpoint that cannot be read.
    if (attempt([&] { summary.deck = CheckpointReader(checkpoints.back()).text("run/deck"); }))
      return EarlierRow::Unfinished;
  }
  const DeckChanges changes = changes_since(summary.deck, deck);
  if (!changes.only_stopping_rules) return EarlierRow::Outdated;
  if (!summary.input_checksums.empty() && summary.input_checksums != checksums_of_inputs(deck))
    return EarlierRow::Outdated;
  if (!changes.keys.empty()) return checkpoints.empty() ? EarlierRow::Outdated : EarlierRow::Extended;
  return is_finished ? EarlierRow::Finished : EarlierRow::Unfinished;
}

}  // namespace yoke
