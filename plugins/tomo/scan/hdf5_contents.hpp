#pragma once

#include <yoke/value.hpp>

#include "scan/hdf5_file.hpp"

namespace yoke::tomo {

/// The names of a scan's data sets. One that is empty is not in the file.
struct Hdf5Contents {
  std::string projections;
  std::string flats;
  std::string darks;
  std::string angles;
  std::string image_key;  ///< Marks each frame of `projections`: 0 projection, 1 flat, 2 dark, 3 invalid.
};

/// Those that the deck's `datasets` names, and for the rest those of Data Exchange or NXtomo.
Hdf5Contents find_contents(const Hdf5File& file, const Value& options);

/// Whether the attribute `axes` says that the detector's rows come first, as in "y:theta:x".
bool is_in_sinogram_order(const Hdf5File& file, const std::string& name);

}  // namespace yoke::tomo
