#pragma once

#include <yoke/checkpoint.hpp>

// A checkpoint as an HDF5 file: see docs/checkpoints.md.
namespace yoke {

inline constexpr std::int64_t checkpoint_format = 1;
inline constexpr const char* checkpoint_contents = "contents";
inline std::string keys_of(const std::string& rows) { return rows + ".keys"; }

/// The file appears only once it is on the disk and has been read back. Collective. Throws RunError.
void write_checkpoint(const std::filesystem::path& path, const CheckpointWriter& checkpoint, const Communicator& ranks);

/// Whether every dataset has its checksum. Each rank reads a share. Throws InputError for a later format.
bool is_whole_checkpoint(const std::filesystem::path& path, const Communicator& ranks);

}  // namespace yoke
