#include <algorithm>
#include <sstream>
#include <unordered_map>
#include <yoke/mesh/colouring.hpp>
#include <yoke/split_mix.hpp>

namespace yoke::mesh {
namespace {

/// The least that its neighbours of a higher priority lack, or -1 while one of those has none.
int choose_colour(const Element& element, const std::unordered_map<std::int64_t, int>& colour_of_cell) {
  unsigned taken = 0;
  for (const Neighbour& other : element.neighbours) {
    if (other.cell < 0 || split_mix(other.cell) <= split_mix(element.cell)) continue;
    const auto found = colour_of_cell.find(other.cell);
    if (found == colour_of_cell.end()) return -1;
    taken |= 1U << static_cast<unsigned>(found->second);
  }
  return __builtin_ctz(~taken);
}

}  // namespace

// Jones and Plassmann, SIAM J. Sci. Comput. 14 (1993).
std::vector<int> colour_elements(const Partition& part, const Communicator& ranks) {
  std::vector<int> colours(part.elements.size(), -1);
  std::unordered_map<std::int64_t, int> colour_of_cell;
  while (ranks.sum(static_cast<double>(std::count(colours.begin(), colours.end(), -1))) > 0) {
    std::ostringstream news;
    for (std::size_t index = 0; index < colours.size(); ++index) {
      const Element& element = part.elements[index];
      if (colours[index] >= 0) continue;
      colours[index] = choose_colour(element, colour_of_cell);
      if (colours[index] < 0) continue;
      colour_of_cell[element.cell] = colours[index];
      if (*std::max_element(element.neighbour_rank.begin(), element.neighbour_rank.end()) >= 0)
        news << element.cell << ' ' << colours[index] << ' ';
    }
    for (const std::string& text : ranks.all_gather(news.str())) {
      std::istringstream pairs(text);
      for (std::int64_t cell = 0; pairs >> cell;) pairs >> colour_of_cell[cell];
    }
  }
  return colours;
}

}  // namespace yoke::mesh
