#include "comm/failure.hpp"

#include <chrono>
#include <thread>

#include "comm/mpi_session.hpp"

namespace yoke {
namespace {

using namespace std::chrono_literals;

constexpr auto patience = 3s;

bool completes_within(MPI_Request& request, std::chrono::milliseconds limit) {
  const auto deadline = std::chrono::steady_clock::now() + limit;
  for (int done = 0; std::chrono::steady_clock::now() < deadline; std::this_thread::sleep_for(1ms)) {
    MPI_Test(&request, &done, MPI_STATUS_IGNORE);
    if (done != 0) return true;
  }
  return false;
}

/// No collective can finish now, so each failed rank tells those above it to keep quiet.
void report_and_abort(const Communicator& ranks, const Failure& failure,
                      const std::function<void(const Failure&)>& report) {
  std::vector<MPI_Request> notices(ranks.size());
  MPI_Irecv(nullptr, 0, MPI_BYTE, MPI_ANY_SOURCE, 0, ranks.handle(), notices.data());
  for (int rank = ranks.rank() + 1; rank < ranks.size(); ++rank) {
    MPI_Isend(nullptr, 0, MPI_BYTE, rank, 0, ranks.handle(), &notices[rank]);
  }
  if (completes_within(notices[0], 1s)) {
    std::this_thread::sleep_for(10 * patience);
  } else {
    report(failure);
  }
  // With any other communicator MPICH does not tell its launcher the status, which may then be that of a killed rank.
  MPI_Abort(MPI_COMM_WORLD, static_cast<int>(failure.status));
}

/// An exception that is no Error says nothing of where it came from.
Failure unforeseen(const std::string& what) {
  const Communicator world = MpiSession::is_running() ? Communicator(MPI_COMM_WORLD) : Communicator();
  const std::string where = world.size() > 1 ? " on rank " + std::to_string(world.rank()) : "";
  return {ExitStatus::RunFailed, RunError("an exception was thrown" + where + ": " + what, "").what()};
}

}  // namespace

std::optional<Failure> describe_failure(const std::exception_ptr& error) {
  try {
    if (error) std::rethrow_exception(error);
    return std::nullopt;
  } catch (const FailedElsewhere&) {
    return std::nullopt;
  } catch (const Error& known) {
    return Failure{known.status(), known.what()};
  } catch (const std::bad_alloc&) {
    return Failure{ExitStatus::RunFailed, "the host is out of memory\n  Use a smaller problem, or a larger node."};
  } catch (const std::exception& other) {
    return unforeseen(other.what());
  } catch (...) {
    return unforeseen("a plugin threw something that is no std::exception");
  }
}

ExitStatus conclude(const Communicator& ranks, const std::optional<Failure>& failure,
                    const std::function<void(const Failure&)>& report) {
  if (ranks.size() == 1) {
    if (failure) report(*failure);
    return failure ? failure->status : ExitStatus::Done;
  }
  int first_failed = failure ? ranks.rank() : ranks.size();
  std::vector<MPI_Request> agreement(1);
  MPI_Iallreduce(MPI_IN_PLACE, &first_failed, 1, MPI_INT, MPI_MIN, ranks.handle(), agreement.data());
  if (failure && !completes_within(agreement[0], patience)) report_and_abort(ranks, *failure, report);
  MPI_Wait(agreement.data(), MPI_STATUS_IGNORE);
  if (first_failed == ranks.size()) return ExitStatus::Done;

  const bool speaks = ranks.rank() == first_failed;
  const Failure agreed{static_cast<ExitStatus>(ranks.max(speaks ? static_cast<int>(failure->status) : 0)),
                       ranks.all_gather(speaks ? failure->message : "")[first_failed]};
  if (ranks.is_root()) report(agreed);
  ranks.barrier();  // A launcher kills rank 0 as soon as another rank exits.
  return agreed.status;
}

}  // namespace yoke
