#pragma once

#include <vector>
#include <yoke/communicator.hpp>
#include <yoke/message.hpp>

namespace yoke {

/// Throws on every rank unless each send has a receive of its size and tag, and each receive a send. Collective.
void check_messages_agree(const Communicator& ranks, const std::vector<Message>& sends,
                          const std::vector<Message>& receives);

}  // namespace yoke
