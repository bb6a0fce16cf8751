#pragma once

#include <cstdint>
#include <yoke/host_device.hpp>

// The scheme's derivatives at points, from which implicit solves form its Jacobian. Each is a matrix of the variables
// by the variables, stored by columns, with all of them over their scales.
namespace yoke::fr {

/// Which of those matrices a point has, and in what order.
struct SlopeLayout {
  int dim;
  int variables;
  int gradients;       ///< `dim` if the system reads the corrected gradient, and otherwise 0.
  int own_slopes;      ///< Likewise for the element's own gradient, which a non-conservative product takes.
  int face_gradients;  ///< Likewise if it diffuses.
  int sides;           ///< 2 if the two sides of a face feel different fluxes, and otherwise 1.

  YOKE_HOST_DEVICE constexpr int matrix() const { return variables * variables; }

  /// At a solution point they are as [input][output]. The inputs are the state and then those gradients, along the
  /// reference axes. The outputs are minus the sources times the map's Jacobian, and the flux along each axis.
  YOKE_HOST_DEVICE constexpr int volume_inputs() const { return 1 + gradients + own_slopes; }
  YOKE_HOST_DEVICE constexpr int volume_size() const { return volume_inputs() * (1 + dim) * matrix(); }

  /// At a flux point they are as [input][side], of one element's part of its outward flux. The inputs are its own
  /// state, its own gradient, and last the state across the face.
  YOKE_HOST_DEVICE constexpr int across() const { return 1 + face_gradients; }
  YOKE_HOST_DEVICE constexpr int face_size() const { return (across() + 1) * sides * matrix(); }
  /// Among records of `points` points: of the flux that leaves the record's own element, or that enters its neighbour.
  YOKE_HOST_DEVICE constexpr std::int64_t face_offset(std::int64_t record, int points, int point, int input,
                                                      bool enters) const {
    return (record * points + point) * face_size() + (input * sides + (enters ? sides - 1 : 0)) * matrix();
  }
};

}  // namespace yoke::fr
