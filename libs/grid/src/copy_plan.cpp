#include "copy_plan.hpp"

#include <algorithm>
#include <map>
#include <yoke/launch.hpp>

namespace yoke::grid {
namespace {

constexpr int values_in_piece = on_gpu ? 1024 : 4096;

template <class From, class To>
struct CopyPieces {
  const CopyPlan::Piece* pieces;
  const From* from;
  To* to;

  KOKKOS_FUNCTION void operator()(const BlockLaunch::member_type& team) const {
    const CopyPlan::Piece piece = pieces[team.league_rank()];
    const auto copy = [&](std::int64_t i, std::int64_t j, std::int64_t k) {
      const From value = from[piece.from.start + i * piece.from.x + j * piece.from.y + k * piece.from.z];
      to[piece.to.start + i * piece.to.x + j * piece.to.y + k * piece.to.z] =
          static_cast<To>(piece.sign < 0 ? -value : value);
    };
    if constexpr (on_gpu) {
      for (unsigned index = team.team_rank(); index < piece.columns * piece.rows * piece.planes;
           index += team.team_size())
        copy(index % piece.columns, index / piece.columns % piece.rows, index / piece.columns / piece.rows);
    } else {
      for (unsigned k = 0; k < piece.planes; ++k) {
        // A face across x has rows of one cell, and then the short loop goes outside.
        for (unsigned i = 0; piece.columns < 4 && i < piece.columns; ++i) {
          for (unsigned j = 0; j < piece.rows; ++j) copy(i, j, k);
        }
        for (unsigned j = 0; piece.columns >= 4 && j < piece.rows; ++j) {
          for (unsigned i = 0; i < piece.columns; ++i) copy(i, j, k);
        }
      }
    }
  }
};

template <class From, class To>
void copy_pieces(const char* label, const DeviceArray<CopyPlan::Piece>& pieces, const void* from, void* to) {
  Kokkos::parallel_for(label, BlockLaunch(execution_space(), static_cast<int>(pieces.size()), on_gpu ? 256 : 1),
                       CopyPieces<From, To>{pieces.data(), static_cast<const From*>(from), static_cast<To*>(to)});
}

Index piece_shape(const Block& block) {
  const int columns = std::min(block.extent(0), values_in_piece);
  const int rows = std::min(block.extent(1), values_in_piece / columns);
  return {columns, rows, std::min(block.extent(2), values_in_piece / columns / rows)};
}

}  // namespace

void CopyPlan::add(const Block& block, const Strided& from, const Strided& to, int sign) {
  if (block.count() > 0) copies_.push_back({block, from, to, sign});
}

void CopyPlan::add_interleaved(const Block& block, const Storage& field, std::int64_t start) {
  for (int c = 0; c < field.components; ++c)
    add(block, in_field(field, block.first, c), packed(start + c, block, field.components));
}

std::size_t CopyPlan::device_bytes() const {
  std::size_t bytes = 0;
  for (const Copy& copy : copies_) {
    const auto pieces_along = [&](int axis) {
      return (copy.block.extent(axis) - 1) / piece_shape(copy.block)[axis] + 1;
    };
    bytes += sizeof(Piece) * pieces_along(0) * pieces_along(1) * pieces_along(2);
  }
  return bytes;
}

void CopyPlan::set_up() {
  // Pieces are ordered by how far through their block they are. Threads then get equal parts of the costly faces across
  // x, and the two faces of a row are copied while it is in the cache.
  std::multimap<double, Piece> ordered;
  for (const auto& [block, from, to, sign] : copies_) {
    const auto [columns, rows, planes] = piece_shape(block);
    for (int k = 0; k < block.extent(2); k += planes) {
      for (int j = 0; j < block.extent(1); j += rows) {
        for (int i = 0; i < block.extent(0); i += columns) {
          const auto moved = [&](const Strided& at) {
            return Strided{at.start + i * at.x + j * at.y + k * at.z, at.x, at.y, at.z};
          };
          const unsigned across = std::min(columns, block.extent(0) - i), down = std::min(rows, block.extent(1) - j);
          const double progress = (k + static_cast<double>(j) / block.extent(1)) / block.extent(2);
          ordered.emplace(progress, Piece{moved(from), moved(to), across, down,
                                          static_cast<unsigned>(std::min(planes, block.extent(2) - k)), sign});
        }
      }
    }
  }
  std::vector<Piece> pieces;
  pieces.reserve(ordered.size());
  for (const auto& [progress, piece] : ordered) pieces.push_back(piece);
  pieces_ = to_device(execution_space(), "grid::copies", pieces);
}

void CopyPlan::run(const char* label, const void* from, bool from_is_single, void* to, bool to_is_single) const {
  if (copies_.empty()) return;
  const auto copy = from_is_single ? (to_is_single ? copy_pieces<float, float> : copy_pieces<float, double>)
                                   : (to_is_single ? copy_pieces<double, float> : copy_pieces<double, double>);
  copy(label, pieces_, from, to);
}

}  // namespace yoke::grid
