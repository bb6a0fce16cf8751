#pragma once

#include <cstdint>
#include <yoke/host_device.hpp>

// Elements meet only through slots. A side of a face that computes a flux has one, laid out [variable][point] in its
// own numbering of the face. Before a stage the slot holds the other side's values on the face. The flux kernel
// replaces them with this side's share of the outward flux. The update kernel of the other side takes that share,
// and leaves its new values. A boundary is a side like any other, run by a kernel of its own.
namespace yoke::flow {

/// What a side with a slot computes.
enum class Role : std::uint8_t {
  Left,
  Right,
  // At a boundary the slot holds the state on the face, and the share is the viscous flux alone:
  BoundaryNoDiffusion,
  BoundaryNormalStress,
  BoundaryNoHeat,
  BoundaryDiffusion
};

/// A slot, with three bits for a Role or an Orientation.
class Link {
 public:
  static constexpr int max_slots = 1 << 28;

  Link() = default;
  constexpr Link(int slot, int detail) : bits_(slot * 8 + detail) {}
  YOKE_HOST_DEVICE static constexpr Link none() { return Link(-1); }

  YOKE_HOST_DEVICE constexpr bool exists() const { return bits_ >= 0; }
  YOKE_HOST_DEVICE constexpr std::int64_t slot() const { return bits_ >> 3; }
  YOKE_HOST_DEVICE constexpr Role role() const { return static_cast<Role>(bits_ & 7); }
  YOKE_HOST_DEVICE constexpr int orientation() const { return bits_ & 7; }

 private:
  YOKE_HOST_DEVICE constexpr explicit Link(int bits) : bits_(bits) {}
  std::int32_t bits_;
};

struct BoundaryFace {
  int element;
  int face;
  int boundary;
};

}  // namespace yoke::flow
