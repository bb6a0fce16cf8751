#pragma once

#include <filesystem>
#include <yoke/open_file.hpp>

namespace yoke {

/// The name under which a file is written until it is whole.
inline std::filesystem::path draft_of(const std::filesystem::path& path) { return path.string() + ".part"; }

/// Gives a new file the permissions and the group of the one that it will replace, if there is one.
void copy_permissions(const std::filesystem::path& from, const std::filesystem::path& to);

/// Gives a draft its real name.
void publish_draft(const std::filesystem::path& path);

}  // namespace yoke
