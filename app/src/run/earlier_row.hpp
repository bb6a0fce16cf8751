#pragma once

#include <map>

#include "load/deck.hpp"

namespace yoke {

/// What a study can make of the run that a row's folder holds.
enum class EarlierRow {
  Finished,    ///< It is this deck's, and has ended well.
  Unfinished,  ///< It is this deck's, or there is none.
  Extended,    ///< The deck only stops elsewhere, and there is a checkpoint to go on from.
  Outdated     ///< It is another deck's, or one of its input files has changed.
};

using InputChecksums = std::map<std::string, std::string>;

/// By the names of the files. Each is read once, however many decks name it.
InputChecksums checksums_of_inputs(const Deck& deck);

EarlierRow examine_row(const std::filesystem::path& folder, const Deck& deck);

}  // namespace yoke
