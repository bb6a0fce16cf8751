#pragma once

#include <functional>
#include <vector>
#include <yoke/context.hpp>
#include <yoke/message.hpp>

namespace yoke {

/// One MPI call of an exchange, with the copies round it if it is staged.
struct Transfer {
  struct Copy {
    char* device;
    std::size_t staging_offset;
    std::size_t bytes;
  };

  std::function<void(char* buffer, MPI_Comm, MPI_Request*)> post;
  char* direct;  ///< The buffer if it is not staged.
  std::size_t staging_bytes;
  std::vector<Copy> before;
  std::vector<Copy> after;
  std::size_t chunk = 0;  ///< Its place in its message, from which both ends know its lane.
};

/// An exchange cut into chunks, which are posted in order.
struct Plan {
  Transport transport;
  std::vector<Transfer> transfers;
  std::vector<std::shared_ptr<void>> owners;
  int lanes = 1;
};

/// The size of a staged message's chunks: small enough to overlap copies and sends, large enough for full-speed copies.
std::size_t staged_chunk_bytes(std::size_t message_bytes);

Plan plan_neighbour_exchange(const Backend& backend, const std::vector<Message>& sends,
                             const std::vector<Message>& receives);
Plan plan_all_gather(const Backend& backend, const std::vector<DeviceSpan>& parts);
Plan plan_all_reduce(const Backend& backend, const DeviceSpan& values, MPI_Datatype type, Reduction reduction);

}  // namespace yoke
