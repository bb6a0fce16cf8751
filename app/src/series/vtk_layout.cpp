#include "series/vtk_layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <yoke/format.hpp>

namespace yoke {
namespace {

hid_t real_type(Precision precision) { return precision == Precision::Single ? H5T_NATIVE_FLOAT : H5T_NATIVE_DOUBLE; }

void check_cells(const VtkCells& cells) {
  const auto points = static_cast<std::int64_t>(cells.points.size() / 3);
  if (cells.points.size() % 3 != 0)
    throw std::logic_error("the cells of a field series need three coordinates for each point");
  for (const std::int64_t point : cells.connectivity) {
    if (point < 0 || point >= points)
      throw std::logic_error(
          fmt::format("a cell of a field series names the point {}, and this rank has {}", point, points));
  }
  const bool starts_fit =
      cells.starts.empty() || (cells.starts[0] == 0 && std::is_sorted(cells.starts.begin(), cells.starts.end()) &&
                               cells.starts.back() < static_cast<std::int64_t>(cells.connectivity.size()));
  if (cells.starts.size() != cells.types.size() || !starts_fit)
    throw std::logic_error(
        "each cell of a field series needs a type and a start, and the starts must rise from 0 within the "
        "connectivity");
}

}  // namespace

VtkLayout::VtkLayout(VtkCells cells, const std::vector<PointArray>& arrays, Precision precision,
                     const Communicator& ranks)
    : cells_(std::move(cells)) {
  ranks.together([&] { check_cells(cells_); });
  attributes.push_back({"VTKHDF", "Type", std::string("UnstructuredGrid")});
  const bool single = precision == Precision::Single;
  const std::size_t points = cells_.points.size() / 3;
  if (single) {
    single_points_.assign(cells_.points.begin(), cells_.points.end());
    cells_.points = std::vector<double>();
  }
  const auto own_points = add("Points", real_type(precision), points, 3,
                              single ? static_cast<const void*>(single_points_.data()) : cells_.points.data(), ranks);
  const auto own_ids =
      add("Connectivity", H5T_NATIVE_INT64, cells_.connectivity.size(), 1, cells_.connectivity.data(), ranks);
  const auto own_cells = add("Types", H5T_NATIVE_UINT8, cells_.types.size(), 1, cells_.types.data(), ranks);
  for (std::int64_t& point : cells_.connectivity) point += own_points.first;
  for (std::int64_t& start : cells_.starts) start += own_ids.first;
  if (ranks.rank() == ranks.size() - 1) cells_.starts.push_back(own_ids.total);
  add("Offsets", H5T_NATIVE_INT64, cells_.starts.size(), 1, cells_.starts.data(), ranks);
  counts_ = {own_points.total, own_ids.total, own_cells.total};
  const std::int64_t* count = counts_.data();
  for (const char* dataset : {"NumberOfPoints", "NumberOfConnectivityIds", "NumberOfCells"})
    add(dataset, H5T_NATIVE_INT64, ranks.is_root() ? 1 : 0, 1, count++, ranks);
  for (const PointArray& array : arrays) {
    add("PointData/" + plain_name(array.name), real_type(precision), points, array.components, nullptr, ranks);
    value_count += points * array.components;
  }
}

Communicator::Run VtkLayout::add(const std::string& name, hid_t type, std::size_t rows, hsize_t width,
                                 const void* geometry, const Communicator& ranks) {
  const Communicator::Run own = ranks.place(static_cast<std::int64_t>(rows));
  const std::size_t row_bytes = width * H5Tget_size(type);
  if (rows > 0) parts.push_back({datasets.size(), own.first * row_bytes, rows * row_bytes, geometry});
  datasets.push_back({"VTKHDF/" + name, type, {static_cast<hsize_t>(own.total)}});
  if (width > 1) datasets.back().shape.push_back(width);
  return own;
}

VtkLayout::VtkLayout(const VtkImage& image, const std::vector<PointArray>& arrays, Precision precision) {
  const auto [nx, ny, nz] = image.cells;
  attributes.insert(attributes.end(),
                    {{"VTKHDF", "Type", std::string("ImageData")},
                     {"VTKHDF", "WholeExtent",
                      std::vector<std::int64_t>{0, nx, 0, image.dim > 1 ? ny : 0, 0, image.dim > 2 ? nz : 0}},
                     {"VTKHDF", "Origin", std::vector<double>(image.origin.begin(), image.origin.end())},
                     {"VTKHDF", "Spacing", std::vector<double>(image.spacing.begin(), image.spacing.end())},
                     {"VTKHDF", "Direction", std::vector<double>{1, 0, 0, 0, 1, 0, 0, 0, 1}}});
  for (const PointArray& array : arrays) {
    const std::size_t cell_bytes = array.components * H5Tget_size(real_type(precision));
    for (std::size_t line = 0; image.count[0] > 0 && line < std::size_t{1} * image.count[1] * image.count[2]; ++line) {
      const std::size_t j = image.first[1] + line % image.count[1], k = image.first[2] + line / image.count[1];
      const Part part{datasets.size(), ((k * ny + j) * nx + image.first[0]) * cell_bytes, image.count[0] * cell_bytes,
                      nullptr};
      if (line > 0 && parts.back().offset + parts.back().bytes == part.offset) {
        parts.back().bytes += part.bytes;
      } else {
        parts.push_back(part);
      }
      value_count += std::size_t{1} * image.count[0] * array.components;
    }
    datasets.push_back({"VTKHDF/CellData/" + plain_name(array.name),
                        real_type(precision),
                        {image.cells.rend() - image.dim, image.cells.rend()}});
    if (array.components > 1) datasets.back().shape.push_back(array.components);
  }
}

}  // namespace yoke
