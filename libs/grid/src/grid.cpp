#include <algorithm>
#include <cmath>
#include <yoke/grid/grid.hpp>

namespace yoke::grid {
namespace {

/// Each row's first cell starts a cache line, so that a GPU's loads are whole. Short rows are not worth the padding.
void lay_out(const Block& own, int dim, Storage& storage) {
  const std::int64_t alignment = own.extent(0) >= 128 ? 64 / static_cast<std::int64_t>(storage.value_bytes()) : 1;
  const auto aligned = [&](std::int64_t count) { return (count + alignment - 1) / alignment * alignment; };
  const auto ghosts = [&](int axis) { return axis < dim && own.count() > 0 ? storage.ghosts : 0; };
  const std::int64_t before = aligned(ghosts(0)) - ghosts(0);
  storage.stride_y = aligned(own.extent(0) + 2 * ghosts(0));
  storage.stride_z = storage.stride_y * (own.extent(1) + 2 * ghosts(1));
  storage.stride_component = storage.stride_z * (own.extent(2) + 2 * ghosts(2));
  storage.size = before + storage.stride_component * storage.components;
  storage.origin = 0;
  storage.origin =
      before - storage.offset(own.first[0] - ghosts(0), own.first[1] - ghosts(1), own.first[2] - ghosts(2), 0);
}

template <class Real>
using Unmanaged = Kokkos::View<Real*, ExecutionSpace::memory_space, Kokkos::MemoryUnmanaged>;

/// Copies a field to the host, calls `visit(value, place)` for each of the block's values, and may copy it back.
template <class Real, class Visit>
void visit_on_host(const Block& own, const Storage& field, bool writes, const Visit& visit) {
  std::vector<Real> values(field.size);
  const Unmanaged<Real> on_device(static_cast<Real*>(field.data), field.size);
  Kokkos::deep_copy(execution_space(), HostSpan<Real>(values.data(), values.size()), on_device);
  execution_space().fence();
  std::size_t place = 0;
  for (int component = 0; component < field.components; ++component) {
    for (int k = own.first[2]; k < own.end[2]; ++k) {
      for (int j = own.first[1]; j < own.end[1]; ++j) {
        for (int i = own.first[0]; i < own.end[0]; ++i) visit(values[field.offset(i, j, k, component)], place++);
      }
    }
  }
  if (writes) Kokkos::deep_copy(execution_space(), on_device, HostSpan<Real>(values.data(), values.size()));
  execution_space().fence();
}

template <class Real>
double value_on_device(const void* data, std::int64_t offset) {
  Real value = 0;
  Kokkos::deep_copy(execution_space(), HostSpan<Real>(&value, 1),
                    Unmanaged<const Real>(static_cast<const Real*>(data) + offset, 1));
  execution_space().fence();
  return value;
}

Box checked(const Box& box) {
  for (int axis = 0; axis < 3; ++axis) {
    if (box.cells[axis] < 1 || (axis >= box.dim && box.cells[axis] > 1))
      throw std::logic_error("a grid needs a cell or more along each axis, and just one along those that it lacks");
  }
  return box;
}

}  // namespace

GridBase::GridBase(const Box& box, const Communicator& ranks)
    : decomposition_(checked(box), ranks.size()), ranks_(ranks), own_(decomposition_.block_of(ranks.rank())) {}

Coordinates GridBase::coordinates() const {
  const auto centre = [&](int axis) { return axis < box().dim ? box().lower[axis] + spacing(axis) / 2 : 0; };
  return {centre(0), centre(1), centre(2), spacing(0), spacing(1), spacing(2)};
}

Block GridBase::own_at(Side side) const {
  const int axis = static_cast<int>(side) / 2;
  if (axis >= box().dim) throw std::logic_error("the grid has no such side");
  const int cell = static_cast<int>(side) % 2 == 0 ? 0 : cells(axis) - 1;
  Block block = own_;
  block.first[axis] = std::max(block.first[axis], cell);
  block.end[axis] = std::min(block.end[axis], cell + 1);
  return block;
}

void GridBase::declare(const std::string& name, Use use, Storage& storage) {
  if (storage.components < 1 || storage.ghosts < 0)
    throw std::logic_error("the field " + name + " needs a component or more, and a ghost width of 0 or more");
  if (name.empty() ||
      std::any_of(fields_.begin(), fields_.end(), [&](const Declared& field) { return field.name == name; }))
    throw std::logic_error("each field needs a name of its own, and \"" + name + "\" is none");
  lay_out(own_, box().dim, storage);
  fields_.push_back({name, use, &storage});
  const std::size_t bytes = storage.size * storage.value_bytes();
  when_set_up(bytes, [this, name, bytes, &storage](const Backend&) {
    storage.data = memory_.emplace_back("grid::" + name, bytes).data();
  });
}

void GridBase::when_set_up(std::size_t device_bytes, const std::function<void(const Backend&)>& work) {
  device_bytes_ += device_bytes;
  if (backend_) return work(*backend_);
  pending_.push_back(work);
}

std::size_t GridBase::device_bytes() const { return device_bytes_; }

void GridBase::set_up(const Backend& backend) {
  backend_ = backend;
  for (const auto& work : std::exchange(pending_, {})) work(backend);
}

void GridBase::release(const Storage& storage) {
  execution_space().fence();
  memory_.erase(
      std::remove_if(memory_.begin(), memory_.end(), [&](const auto& array) { return array.data() == storage.data; }),
      memory_.end());
}

std::vector<double> GridBase::download(const Storage& field) const {
  std::vector<double> values(own_.count() * field.components);
  const auto read = [&](auto value, std::size_t place) { values[place] = value; };
  field.is_single ? visit_on_host<float>(own_, field, false, read) : visit_on_host<double>(own_, field, false, read);
  return values;
}

void GridBase::upload(const std::vector<double>& values, const Storage& field) const {
  if (static_cast<std::int64_t>(values.size()) != own_.count() * field.components)
    throw std::logic_error("an upload needs a value for each component of each of this rank's cells");
  const auto write = [&](auto& value, std::size_t place) {
    value = static_cast<std::decay_t<decltype(value)>>(values[place]);
  };
  field.is_single ? visit_on_host<float>(own_, field, true, write) : visit_on_host<double>(own_, field, true, write);
}

std::vector<double> GridBase::sample(const Storage& field, const Point& point) const {
  // Each term has one owner, and they are added in one order, so the sum does not depend on the ranks.
  const int corners = 1 << box().dim;
  std::vector<double> terms(static_cast<std::size_t>(corners) * field.components);
  for (int corner = 0; corner < corners; ++corner) {
    Index cell = {};
    double weight = 1;
    bool is_own = own_.count() > 0;
    for (int axis = 0; axis < box().dim; ++axis) {
      const double place = std::clamp((point[axis] - box().lower[axis]) / spacing(axis), 0.0, 1.0 * cells(axis)) - 0.5;
      const int above = corner >> axis & 1, index = static_cast<int>(std::floor(place)) + above;
      weight *= above == 1 ? place - std::floor(place) : 1 - (place - std::floor(place));
      cell[axis] = box().periodic[axis] ? (index % cells(axis) + cells(axis)) % cells(axis)
                                        : std::clamp(index, 0, cells(axis) - 1);
      is_own = is_own && cell[axis] >= own_.first[axis] && cell[axis] < own_.end[axis];
    }
    for (int component = 0; is_own && component < field.components; ++component) {
      const std::int64_t offset = field.offset(cell[0], cell[1], cell[2], component);
      terms[corner * field.components + component] =
          weight *
          (field.is_single ? value_on_device<float>(field.data, offset) : value_on_device<double>(field.data, offset));
    }
  }
  ranks_.sum(terms);
  std::vector<double> values(field.components);
  for (std::size_t k = 0; k < terms.size(); ++k) values[k % values.size()] += terms[k];
  return values;
}

}  // namespace yoke::grid
