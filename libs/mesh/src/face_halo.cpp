#include <algorithm>
#include <tuple>
#include <yoke/mesh/face_halo.hpp>

namespace yoke::mesh {

Sides::Sides(const Partition& part) : element_of_cell_(part.elements.size()) {
  for (const Element& element : part.elements) {
    element_of_cell_[element.cell] = static_cast<int>(first_.size()) - 1;
    first_.push_back(first_.back() + info(element.shape).faces.size());
  }
}

void Sides::for_each(const std::function<void(int, int, std::size_t)>& visit) const {
  for (int element = 0; element + 1 < static_cast<int>(first_.size()); ++element) {
    for (int face = 0; of(element, face) < first_[element + 1]; ++face) visit(element, face, of(element, face));
  }
}

std::vector<HaloRange> number_by_rank(std::vector<RemoteRecord> records, int& next) {
  std::sort(records.begin(), records.end(), [](const RemoteRecord& a, const RemoteRecord& b) {
    return std::tie(a.rank, a.cell, a.face) < std::tie(b.rank, b.cell, b.face);
  });
  std::vector<HaloRange> ranges;
  for (const RemoteRecord& record : records) {
    if (ranges.empty() || ranges.back().rank != record.rank) ranges.push_back({record.rank, next, 0});
    ++ranges.back().count;
    record.take_number(next++);
  }
  return ranges;
}

FaceHalo plan_face_halo(const Partition& part) {
  const Sides sides(part);
  FaceHalo halo{
      std::vector<int>(sides.count()), std::vector<int>(sides.count()), {}, {}, static_cast<int>(sides.count())};
  std::vector<RemoteRecord> sent;
  std::vector<RemoteRecord> received;
  sides.for_each([&](int index, int face, std::size_t side) {
    const Element& element = part.elements[index];
    const Neighbour& neighbour = element.neighbours[face];
    if (const int rank = element.neighbour_rank[face]; rank >= 0) {
      sent.push_back({rank, element.cell, face, [&halo, side](int record) { halo.sent[side] = record; }});
      received.push_back(
          {rank, neighbour.cell, neighbour.face, [&halo, side](int record) { halo.received[side] = record; }});
    } else {
      halo.received[side] = static_cast<int>(side);
      halo.sent[side] = neighbour.cell < 0 ? -1 : static_cast<int>(sides.of(neighbour));
    }
  });
  halo.sends = number_by_rank(std::move(sent), halo.records);
  halo.receives = number_by_rank(std::move(received), halo.records);
  return halo;
}

}  // namespace yoke::mesh
