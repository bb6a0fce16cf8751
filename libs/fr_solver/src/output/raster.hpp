#pragma once

#include <yoke/fr/sampling/sample_points.hpp>

namespace yoke::fr {

/// A rectangle of pixels in a plane across an axis.
struct Window {
  std::array<int, 3> axes;  ///< To the right, upwards, and across the plane.
  Point lower;              ///< Along those three, as is `upper`. The third is the plane's place.
  Point upper;
  int width;
  int height;
};

/// How a rank's pixels follow from values at samples. Each element is cut into simplices a few pixels wide, within
/// which values are linear.
struct Raster {
  struct Pixel {
    int index;  ///< Row by row from the top.
    std::array<int, 4> samples;
    std::array<float, 4> weights;
  };

  Raster(const Discretisation& scheme, const Window& window);

  SamplePoints samples;
  std::vector<Pixel> pixels;
};

}  // namespace yoke::fr
