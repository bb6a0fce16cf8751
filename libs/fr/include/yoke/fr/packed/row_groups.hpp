#pragma once

#include <yoke/element/matrix.hpp>

namespace yoke::fr {

/// A matrix as groups of rows that have nearly the same columns, such as those of a line of points. A product keeps a
/// group's sums in registers, and loads each of its columns once.
struct RowGroups {
  /// Groups have `height` rows, or else one.
  RowGroups(const element::Matrix& matrix, int height);

  struct Group {
    int rows;
    int columns;
  };
  std::vector<Group> groups;
  // Group by group.
  std::vector<int> rows;
  std::vector<int> columns;
  std::vector<double> values;  ///< As [column][row].
};

}  // namespace yoke::fr
