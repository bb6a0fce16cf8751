#pragma once

#include "data/dataset.hpp"
#include "model/model.hpp"

namespace yoke::linear {

/// A model does not say whether its rows numbered their features from 0 or from 1. This tells whether these rows, which
/// have no bias, fit its features far better when they are read the other way.
bool fits_other_numbering(const Model& model, const Dataset& data);

/// Whether a row of any rank has a value for the first feature. Collective.
bool uses_first_feature(const Dataset& data, const Communicator& ranks);

}  // namespace yoke::linear
