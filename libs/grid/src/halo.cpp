#include <map>
#include <numeric>
#include <yoke/exchange.hpp>
#include <yoke/grid/halo.hpp>

#include "copy_plan.hpp"
#include "ghost_map.hpp"

namespace yoke::grid {
namespace {

std::vector<int> components_for(const GhostPatch& patch, const Storage& shape, const HaloOptions& options) {
  std::vector<int> components(shape.components);
  std::iota(components.begin(), components.end(), 0);
  if (options.components) components = options.components(patch.direction);
  for (const int component : components) {
    if (component < 0 || component >= shape.components)
      throw std::logic_error("a halo was asked for a component that its field lacks");
  }
  return components;
}

/// Cuts the slabs outside `interior` off a block. Those across z are the largest, since their rows are whole.
std::vector<Block> slabs_round(const Block& interior, Block rest) {
  if (interior.count() == 0) return {rest};
  std::vector<Block> slabs;
  for (int axis = 2; axis >= 0; --axis) {
    Block lower = rest, upper = rest;
    lower.end[axis] = rest.first[axis] = interior.first[axis];
    upper.first[axis] = rest.end[axis] = interior.end[axis];
    for (const Block& slab : {lower, upper}) {
      if (slab.count() > 0) slabs.push_back(slab);
    }
  }
  return slabs;
}

}  // namespace

HaloOptions streaming_halo(const std::vector<Index>& velocities) {
  return {Wall::Untouched, true, [velocities](const Index& direction) {
            std::vector<int> entering;
            for (std::size_t q = 0; q < velocities.size(); ++q) {
              const auto enters = [&](int axis) {
                return direction[axis] == 0 || direction[axis] * velocities[q][axis] < 0;
              };
              if (enters(0) && enters(1) && enters(2)) entering.push_back(static_cast<int>(q));
            }
            return entering;
          }};
}

/// One kernel packs what all neighbours get, one copies what stays on this rank, and one unpacks.
class Halo::Plan {
 public:
  /// Shrinks `interior` by what comes from other ranks.
  Plan(const GridBase& grid, const Storage& shape, const HaloOptions& options, Block& interior) : shape_(shape) {
    const int rank = grid.ranks().rank();
    std::map<int, std::vector<GhostPatch>> outgoing, incoming;
    for (const GhostPatch& patch :
         ghost_patches(grid.decomposition(), rank, {shape.ghosts, options.corners, options.walls != Wall::Untouched})) {
      const bool is_mirrored = std::count(patch.step.begin(), patch.step.end(), -1) > 0;
      if (patch.sender == patch.receiver && (!options.always_send || is_mirrored)) {
        for (const int c : components_for(patch, shape, options))
          local_.add(patch.ghosts, in_field(shape, patch.source, c, patch.step), in_field(shape, patch.ghosts.first, c),
                     sign_of(patch, options));
        continue;
      }
      if (patch.sender == rank) outgoing[patch.receiver].push_back(patch);
      if (patch.receiver == rank) incoming[patch.sender].push_back(patch);
    }
    for (const auto& [peer, patches] : outgoing) plan_message(peer, patches, options, true);
    for (const auto& [peer, patches] : incoming) {
      plan_message(peer, patches, options, false);
      for (const GhostPatch& patch : patches) keep_clear_of(patch, grid.own(), interior);
    }
  }

  std::size_t device_bytes() const {
    return values_ * shape_.value_bytes() + local_.device_bytes() + pack_.device_bytes() + unpack_.device_bytes();
  }

  void set_up(const Backend& backend) {
    for (CopyPlan* plan : {&local_, &pack_, &unpack_}) plan->set_up();
    buffer_ = DeviceArray<char>("grid::halo", values_ * shape_.value_bytes());
    const auto messages = [&](const std::vector<Stretch>& stretches) {
      std::vector<Message> all;
      all.reserve(stretches.size());
      for (const auto& [peer, first, count] : stretches)
        all.emplace_back(peer, buffer_, first * shape_.value_bytes(), count * shape_.value_bytes());
      return all;
    };
    exchange_.emplace(backend, messages(sends_), messages(receives_));
  }

  void start(void* field) {
    if (!exchange_) throw std::logic_error("a halo was used before its grid was set up");
    field_ = field;
    pack_.run("grid::pack", field, shape_.is_single, buffer_.data(), shape_.is_single);
    exchange_->start(execution_space());
    local_.run("grid::local_ghosts", field, shape_.is_single, field, shape_.is_single);
  }

  void finish() {
    exchange_.value().finish(execution_space());
    unpack_.run("grid::unpack", buffer_.data(), shape_.is_single, field_, shape_.is_single);
  }

 private:
  /// A message's values in the buffer.
  struct Stretch {
    int peer;
    std::int64_t first;
    std::int64_t count;
  };

  static int sign_of(const GhostPatch& patch, const HaloOptions& options) {
    return options.walls == Wall::Odd ? patch.step[0] * patch.step[1] * patch.step[2] : 1;
  }

  void plan_message(int peer, const std::vector<GhostPatch>& patches, const HaloOptions& options, bool is_sent) {
    const std::int64_t first = values_;
    for (const GhostPatch& patch : patches) {
      for (const int c : components_for(patch, shape_, options)) {
        const Strided in_buffer = packed(std::exchange(values_, values_ + patch.ghosts.count()), patch.ghosts);
        if (is_sent) {
          pack_.add(patch.ghosts, in_field(shape_, patch.source, c, patch.step), in_buffer, sign_of(patch, options));
        } else {
          unpack_.add(patch.ghosts, in_buffer, in_field(shape_, patch.ghosts.first, c));
        }
      }
    }
    (is_sent ? sends_ : receives_).push_back({peer, first, values_ - first});
  }

  /// A patch at a corner is as far from the interior as it is along any one axis, so it need not shrink it along all.
  void keep_clear_of(const GhostPatch& patch, const Block& own, Block& interior) const {
    int axis = 2;
    while (patch.direction[axis] == 0) --axis;
    // Long rows are cut between cache lines, since a rim of single cells would waste most of each line.
    const int unit = axis == 0 && own.extent(0) >= 128 ? 32 : 1;
    if (patch.direction[axis] < 0) interior.first[axis] = own.first[axis] + (shape_.ghosts + unit - 1) / unit * unit;
    if (patch.direction[axis] > 0)
      interior.end[axis] = own.first[axis] + (own.extent(axis) - shape_.ghosts) / unit * unit;
  }

  Storage shape_;
  CopyPlan local_, pack_, unpack_;
  std::vector<Stretch> sends_, receives_;
  std::int64_t values_ = 0;
  DeviceArray<char> buffer_;
  std::optional<NeighbourExchange> exchange_;
  void* field_ = nullptr;
};

Halo::Halo(GridBase& grid, const Storage& shape, const HaloOptions& options)
    : shape_(shape), interior_(grid.own()), plan_(std::make_unique<Plan>(grid, shape, options, interior_)) {
  if (shape.ghosts == 0) throw std::logic_error("a halo needs a field with a ghost width of 1 or more");
  rim_ = slabs_round(interior_, grid.own());
  grid.when_set_up(plan_->device_bytes(), [this](const Backend& backend) { plan_->set_up(backend); });
}

Halo::~Halo() = default;

void Halo::start(const Storage& field) {
  if (!field.has_shape_of(shape_))
    throw std::logic_error(
        "a halo was given a field of other components, ghost width or precision than it was made for");
  plan_->start(field.data);
}

void Halo::finish() { plan_->finish(); }

}  // namespace yoke::grid
