#include "copy_plan.hpp"

#include <algorithm>
#include <yoke/launch.hpp>

namespace yoke::grid {
namespace {

constexpr int values_in_piece = 4096;

template <class From, class To>
struct CopyPieces {
  const CopyPlan::Piece* pieces;
  const From* from;
  To* to;

  KOKKOS_FUNCTION void operator()(const BlockLaunch::member_type& team) const {
    const CopyPlan::Piece piece = pieces[team.league_rank()];
    for (unsigned index = team.team_rank(); index < piece.count; index += team.team_size()) {
      const unsigned line = index / piece.columns, i = index % piece.columns, j = line % piece.rows,
                     k = line / piece.rows;
      const From value = from[piece.from.start + i * piece.from.x + j * piece.from.y + k * piece.from.z];
      to[piece.to.start + i * piece.to.x + j * piece.to.y + k * piece.to.z] =
          static_cast<To>(piece.sign < 0 ? -value : value);
    }
  }
};

template <class From, class To>
void copy_pieces(const char* label, const DeviceArray<CopyPlan::Piece>& pieces, const void* from, void* to) {
  Kokkos::parallel_for(label, BlockLaunch(execution_space(), static_cast<int>(pieces.size()), on_gpu ? 256 : 1),
                       CopyPieces<From, To>{pieces.data(), static_cast<const From*>(from), static_cast<To*>(to)});
}

}  // namespace

void CopyPlan::add(const Block& block, const Strided& from, const Strided& to, int sign) {
  if (block.count() == 0) return;
  const int columns = std::min(block.extent(0), values_in_piece);
  const int rows = std::min(block.extent(1), values_in_piece / columns);
  const int planes = std::min(block.extent(2), values_in_piece / columns / rows);
  for (int k = 0; k < block.extent(2); k += planes) {
    for (int j = 0; j < block.extent(1); j += rows) {
      for (int i = 0; i < block.extent(0); i += columns) {
        const auto moved = [&](const Strided& at) {
          return Strided{at.start + i * at.x + j * at.y + k * at.z, at.x, at.y, at.z};
        };
        const unsigned across = std::min(columns, block.extent(0) - i), down = std::min(rows, block.extent(1) - j);
        pieces_.push_back(
            {moved(from), moved(to), across, down, across * down * std::min(planes, block.extent(2) - k), sign});
      }
    }
  }
}

void CopyPlan::set_up() { on_device_ = to_device(execution_space(), "grid::copies", pieces_); }

void CopyPlan::run(const char* label, const void* from, bool from_is_single, void* to, bool to_is_single) const {
  if (pieces_.empty()) return;
  const auto copy = from_is_single ? (to_is_single ? copy_pieces<float, float> : copy_pieces<float, double>)
                                   : (to_is_single ? copy_pieces<double, float> : copy_pieces<double, double>);
  copy(label, on_device_, from, to);
}

}  // namespace yoke::grid
