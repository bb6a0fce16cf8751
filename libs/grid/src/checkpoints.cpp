#include <fmt/format.h>
#include <fmt/ranges.h>

#include <yoke/format.hpp>
#include <yoke/grid/grid.hpp>

// A row of a field's table is one rank's piece of a line along x, with all components, and padded to the longest piece.
// A key for each cell would take as much room as the values, and far longer to look up.
namespace yoke::grid {
namespace {

std::string table_of(const GridBase::Declared& field) { return "grid/fields/" + plain_name(field.name); }

/// The pieces of a block's lines, as the run that wrote a checkpoint cut them.
struct Lines {
  Lines(const Box& box, int parts, const Block& cells)
      : cut(box, Index{parts, 1, 1}), block(cells), longest((box.cells[0] - 1) / parts + 1) {
    if (block.count() == 0) return;
    first_part = cut.part_with(0, block.first[0]);
    part_count = cut.part_with(0, block.end[0] - 1) + 1 - first_part;
    for (std::int64_t k = block.first[2]; k < block.end[2]; ++k) {
      for (int j = block.first[1]; j < block.end[1]; ++j) {
        for (int part = first_part; part < first_part + part_count; ++part)
          keys.push_back((k * box.cells[1] + j) * parts + part);
      }
    }
  }

  /// Calls `visit(in_rows, in_block, count)` for each run of values that is consecutive in both.
  template <class Visit>
  void for_each_run(int components, const Visit& visit) const {
    for (std::size_t row = 0; row < keys.size(); ++row) {
      const int part = first_part + static_cast<int>(row % part_count), start = cut.first_cell(0, part);
      const int first = std::max(start, block.first[0]), end = std::min(cut.first_cell(0, part + 1), block.end[0]);
      for (int component = 0; component < components; ++component) {
        visit((row * components + component) * longest + (first - start),
              component * block.count() + row / part_count * block.extent(0) + (first - block.first[0]), end - first);
      }
    }
  }

  Decomposition cut;
  Block block;
  std::int64_t longest;
  int first_part = 0;
  int part_count = 0;
  std::vector<std::int64_t> keys;
};

}  // namespace

std::string GridBase::fingerprint() const {
  const auto used = [&](const auto& values) {
    return fmt::format("{}", fmt::join(values.begin(), values.begin() + box().dim, ", "));
  };
  std::string text =
      fmt::format("[{}] cells from [{}] to [{}]", used(box().cells), used(box().lower), used(box().upper));
  for (int axis = 0; axis < box().dim; ++axis)
    text += box().periodic[axis] ? fmt::format(", periodic in {}", "xyz"[axis]) : "";
  for (const Declared& field : fields_)
    text += field.is_saved() ? fmt::format(", {} with {} component(s)", field.name, field.storage->components) : "";
  return text;
}

void GridBase::save(CheckpointWriter& checkpoint) const {
  const int parts = decomposition_.parts()[0];
  const Lines lines(box(), parts, own_);
  checkpoint.put("grid/parts-along-x", {static_cast<double>(parts)});
  for (const Declared& field : fields_) {
    if (!field.is_saved()) continue;
    const std::int64_t width = lines.longest * field.storage->components;
    const std::vector<double> values = download(*field.storage);
    std::vector<double> rows(lines.keys.size() * width);
    lines.for_each_run(field.storage->components, [&](std::size_t in_rows, std::size_t in_block, int count) {
      std::copy_n(&values[in_block], count, &rows[in_rows]);
    });
    checkpoint.put_rows(table_of(field), lines.keys, width, std::move(rows),
                        field.storage->is_single ? Precision::Single : Precision::Double);
  }
}

void GridBase::restore(const CheckpointReader& checkpoint) const {
  const Lines lines(box(), static_cast<int>(checkpoint.numbers("grid/parts-along-x").at(0)), own_);
  for (const Declared& field : fields_) {
    if (!field.is_saved()) continue;
    const std::vector<double> rows =
        checkpoint.rows(table_of(field), lines.keys, lines.longest * field.storage->components);
    std::vector<double> values(own_.count() * field.storage->components);
    lines.for_each_run(field.storage->components, [&](std::size_t in_rows, std::size_t in_block, int count) {
      std::copy_n(&rows[in_rows], count, &values[in_block]);
    });
    upload(values, *field.storage);
  }
}

}  // namespace yoke::grid
