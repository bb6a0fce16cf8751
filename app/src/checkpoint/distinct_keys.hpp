#pragma once

#include <yoke/checkpoint.hpp>

namespace yoke {

/// Throws on every rank if two rows of a table have one key, of which a restart could only read one. Collective.
void check_keys_are_distinct(const CheckpointWriter::Entry& rows, const Communicator& ranks);

}  // namespace yoke
