#pragma once

#include <string>
#include <vector>
#include <yoke/option.hpp>

namespace yoke {

/// A JSON Schema (draft 7) of the decks of these solvers, for editors.
std::string deck_json_schema(const std::vector<Option>& solvers);

}  // namespace yoke
