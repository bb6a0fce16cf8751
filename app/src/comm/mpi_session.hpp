#pragma once

namespace yoke {

/// MPI's lifetime in this process. Under a launcher MPI starts at once. A lone process starts it only when something
/// needs it, since that takes longer than many whole runs. An MPI that another started is left running.
class MpiSession {
 public:
  MpiSession();
  MpiSession(const MpiSession&) = delete;
  MpiSession& operator=(const MpiSession&) = delete;
  ~MpiSession();

  /// Starts MPI now if there is a session, and otherwise with the next one.
  static void require();
  static bool is_running();
};

}  // namespace yoke
