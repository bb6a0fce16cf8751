#pragma once

#include <yoke/option.hpp>
#include <yoke/value.hpp>

#include "training/scoring.hpp"
#include "training/terms.hpp"

namespace yoke::linear {

/// What a deck asks for, with its files read.
struct Request {
  Dataset data;
  std::optional<Dataset> test;
  Terms terms;
  Scoring scoring = Scoring::Accuracy;
  bool writes_path = false;
  std::int64_t folds = 0;  ///< 0 if it does not cross-validate.
};

/// `loss` declares the loss's own keys. Collective. Throws InputError.
Request read_request(const Value& options, const Option& loss, const Objective& objective, const Communicator& ranks);

}  // namespace yoke::linear
