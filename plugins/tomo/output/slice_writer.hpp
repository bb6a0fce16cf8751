#pragma once

#include <cmath>
#include <future>

#include "output/image_files.hpp"
#include "plan/batches.hpp"

namespace yoke::tomo {

struct SlicesDone {
  std::size_t count = 0;
  float lowest = HUGE_VALF;
  float highest = -HUGE_VALF;
};

/// Writes images on threads of its own, and a picture of the middle one.
class SliceWriter {
 public:
  /// If some are done, it goes on in the files that have them. Collective.
  SliceWriter(Context& context, const Communicator& ranks, const Job& job, bool as_tiff, const SlicesDone& done);

  ImageFiles& files() { return *files_; }
  /// Waits for the group before, and starts on this one. The pixels must stay until the next call or `finish`.
  void add(const Group& group, const float* pixels);
  /// Waits for all that was added, and gives the range of its values.
  SlicesDone finish();

 private:
  SlicesDone write(std::size_t task, const float* pixels);
  void wait_for_images();

  const Job& job_;
  std::filesystem::path picture_path_;
  std::unique_ptr<ImageFiles> files_;
  SlicesDone done_;
  // These wait for their threads when they go, so they come after what those use.
  std::vector<std::future<SlicesDone>> writes_;
  std::future<void> picture_;
};

}  // namespace yoke::tomo
