#pragma once

#include <yoke/checkpoint.hpp>

#include "load/deck.hpp"
#include "run/summary.hpp"
#include "tune/timing_tuner.hpp"

// The host's own part of a checkpoint.
namespace yoke {

/// Collective.
void save_run(CheckpointWriter& checkpoint, const Deck& deck, const std::string& fingerprint, const Summary& summary,
              const TimingTuner& tuner, const Communicator& ranks);

/// Refuses a checkpoint of another solver or input.
void check_same_problem(const CheckpointReader& checkpoint, const std::string& solver, const std::string& fingerprint);

/// Makes this rank's choices again, wherever it meets the same task on the same kind of device, so that the last bits
/// of the results do not change.
void restore_tuning(const CheckpointReader& checkpoint, TimingTuner& tuner, int rank);

/// Its results, restarts and files.
void restore_summary(const CheckpointReader& checkpoint, Summary& summary);

}  // namespace yoke
