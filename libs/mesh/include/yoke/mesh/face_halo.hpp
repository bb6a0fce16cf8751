#pragma once

#include <functional>
#include <unordered_map>
#include <yoke/mesh/partition.hpp>

namespace yoke::mesh {

/// Numbers the sides of a partition. A side is one face of one element, so an inner face has two.
class Sides {
 public:
  explicit Sides(const Partition& part);

  std::size_t count() const { return first_.back(); }
  std::size_t of(int element, int face) const { return first_[element] + face; }
  /// For a neighbour on this rank.
  std::size_t of(const Neighbour& neighbour) const { return of(element_of_cell_.at(neighbour.cell), neighbour.face); }
  /// Calls `visit(element, face, side)` for each, in order.
  void for_each(const std::function<void(int, int, std::size_t)>& visit) const;

 private:
  std::vector<std::size_t> first_ = {0};
  std::unordered_map<std::int64_t, int> element_of_cell_;
};

/// A run of records that one message carries. Both ranks order it alike, so nothing is packed.
struct HaloRange {
  int rank;
  int first;
  int count;
};

/// A plan by which each side gives the other side of its face one record, through one buffer of `records` of them.
struct FaceHalo {
  std::vector<int> sent;      ///< By side, the record to write; -1 at a boundary.
  std::vector<int> received;  ///< By side, the record to read. At a boundary it is the side's own, to fill as it likes.
  std::vector<HaloRange> sends;
  std::vector<HaloRange> receives;
  int records = 0;
};

FaceHalo plan_face_halo(const Partition& part);

/// For other plans: a record that crosses to another rank. Both ranks name it by the same cell and face.
struct RemoteRecord {
  int rank;
  std::int64_t cell;
  int face;
  std::function<void(int)> take_number;
};

/// Numbers the records from `next` on, in an order on which both ranks agree, and advances it.
std::vector<HaloRange> number_by_rank(std::vector<RemoteRecord> records, int& next);

}  // namespace yoke::mesh
