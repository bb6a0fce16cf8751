#include "comm/agreement.hpp"

#include <fmt/format.h>

#include <map>
#include <yoke/split_mix.hpp>

namespace yoke {
namespace {

/// The messages between two ranks. Those of one tag match in order, and the order of the tags is free.
struct Tally {
  std::uint64_t messages = 0;
  std::uint64_t bytes = 0;
  std::uint64_t digest = 0;
};

std::vector<Tally> tally(const std::vector<Message>& messages, int ranks) {
  constexpr int highest_tag = 32767;  // All that MPI promises.
  std::vector<Tally> tallies(ranks);
  std::map<std::pair<int, int>, std::int64_t> earlier;
  for (const Message& message : messages) {
    if (message.rank < 0 || message.rank >= ranks || message.tag < 0 || message.tag > highest_tag) {
      throw std::logic_error(fmt::format("a message has the rank {} and the tag {}; they may be 0 to {} and 0 to {}",
                                         message.rank, message.tag, ranks - 1, highest_tag));
    }
    if (message.span.bytes == 0) continue;
    Tally& peer = tallies[message.rank];
    peer.messages += 1;
    peer.bytes += message.span.bytes;
    peer.digest += folded(folded(folded(0, message.tag), earlier[{message.rank, message.tag}]++),
                          static_cast<std::int64_t>(message.span.bytes));
  }
  return tallies;
}

}  // namespace

void check_messages_agree(const Communicator& ranks, const std::vector<Message>& sends,
                          const std::vector<Message>& receives) {
  std::vector<Tally> coming, expected;
  ranks.together([&] {
    coming = tally(sends, ranks.size());
    expected = tally(receives, ranks.size());
  });
  if (ranks.size() > 1) MPI_Alltoall(MPI_IN_PLACE, 0, MPI_BYTE, coming.data(), sizeof(Tally), MPI_BYTE, ranks.handle());
  ranks.together([&] {
    for (int peer = 0; peer < ranks.size(); ++peer) {
      const Tally &sent = coming[peer], &wanted = expected[peer];
      if (sent.digest == wanted.digest) continue;
      throw std::logic_error(fmt::format(
          "an exchange does not match: rank {} sends rank {} {} message(s) of {} bytes in all, and that receives {} of "
          "{}{}",
          peer, ranks.rank(), sent.messages, sent.bytes, wanted.messages, wanted.bytes,
          sent.messages == wanted.messages && sent.bytes == wanted.bytes ? ", with other tags or in another order"
                                                                         : ""));
    }
  });
}

}  // namespace yoke
