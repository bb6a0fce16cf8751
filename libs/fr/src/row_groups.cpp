#include <algorithm>
#include <iterator>
#include <yoke/fr/packed/row_groups.hpp>

namespace yoke::fr {

RowGroups::RowGroups(const element::Matrix& matrix, int height) {
  const CompressedRows<double> sparse(matrix);
  const auto columns_of = [&](int row) {
    return std::vector(sparse.columns.begin() + sparse.starts[row], sparse.columns.begin() + sparse.starts[row + 1]);
  };
  std::vector<bool> is_placed(matrix.rows);
  for (int first = 0; first < matrix.rows; ++first) {
    if (is_placed[first]) continue;
    std::vector<int> members = {first};
    std::vector<int> shared = columns_of(first);
    for (int row = first + 1; row < matrix.rows && static_cast<int>(members.size()) < height; ++row) {
      if (is_placed[row]) continue;
      const std::vector<int> own = columns_of(row);
      std::vector<int> both;
      std::set_union(shared.begin(), shared.end(), own.begin(), own.end(), std::back_inserter(both));
      // A few products with 0 cost less than loading the columns again.
      if (4 * both.size() > 5 * std::min(own.size(), shared.size())) continue;
      members.push_back(row);
      shared = both;
    }
    if (static_cast<int>(members.size()) < height) {
      members = {first};
      shared = columns_of(first);
    }
    groups.push_back({static_cast<int>(members.size()), static_cast<int>(shared.size())});
    for (const int row : members) is_placed[rows.emplace_back(row)] = true;
    for (const int column : shared) {
      columns.push_back(column);
      for (const int row : members) values.push_back(matrix(row, column));
    }
  }
}

}  // namespace yoke::fr
