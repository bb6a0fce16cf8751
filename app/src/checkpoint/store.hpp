#pragma once

#include <functional>
#include <optional>
#include <yoke/checkpoint.hpp>

namespace yoke {

/// The checkpoints in a folder, oldest first.
std::vector<std::filesystem::path> list_checkpoints(const std::filesystem::path& folder);

/// With any that a killed run left half written.
void remove_checkpoints(const std::filesystem::path& folder);

/// The newest that is whole, or none if the folder has none at all. It logs each that it passes over. Collective.
/// Throws InputError if all are damaged.
std::optional<CheckpointReader> newest_whole_checkpoint(const std::filesystem::path& folder, const Communicator& ranks,
                                                        const std::function<void(const std::string&)>& log);

/// Writes the next one, and only then removes all but the newest `keep`. Gives its path. Collective.
std::filesystem::path add_checkpoint(const std::filesystem::path& folder, const CheckpointWriter& checkpoint,
                                     std::size_t keep, const Communicator& ranks);

}  // namespace yoke
