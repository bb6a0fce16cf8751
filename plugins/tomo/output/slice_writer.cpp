#include "output/slice_writer.hpp"

#include <algorithm>
#include <yoke/png.hpp>
#include <yoke/region.hpp>

#include "support/quantile.hpp"

namespace yoke::tomo {
namespace {

/// Black to white spans all but the outermost thousandths, so that a few bright pixels do not darken the rest.
std::vector<std::uint8_t> grey_levels(const std::vector<float>& slice) {
  const float black = quantile(slice, 0.001);
  const float range = quantile(slice, 0.999) - black;
  std::vector<std::uint8_t> levels(slice.size());
  std::transform(slice.begin(), slice.end(), levels.begin(), [&](float value) {
    return static_cast<std::uint8_t>(range > 0 ? std::lround(255 * std::clamp((value - black) / range, 0.0F, 1.0F))
                                               : 0);
  });
  return levels;
}

std::size_t pixels_of(const Window& image) { return static_cast<std::size_t>(image.height) * image.width; }

}  // namespace

SliceWriter::SliceWriter(Context& context, const Communicator& ranks, const Job& job, bool as_tiff,
                         const SlicesDone& done)
    : job_(job), done_(done) {
  ranks.together([&] { picture_path_ = context.output_file(image_name(job) + ".png"); });
  files_ =
      (as_tiff ? open_tiff_images : open_hdf5_images)(context, ranks, job, picture_path_.parent_path(), done.count);
}

void SliceWriter::add(const Group& group, const float* pixels) {
  wait_for_images();
  for (int k = 0; k < group.count; ++k, pixels += pixels_of(job_.image())) {
    writes_.push_back(std::async(std::launch::async, &SliceWriter::write, this, group.first_task + k, pixels));
    if (group.first_task + k != job_.tasks.size() / 2) continue;
    picture_ = std::async(std::launch::async, [this, image = std::vector(pixels, pixels + pixels_of(job_.image()))] {
      write_grey_png(picture_path_, job_.image().width, grey_levels(image));
    });
  }
}

SlicesDone SliceWriter::write(std::size_t task, const float* pixels) {
  files_->write(task, pixels);
  const std::size_t count = pixels_of(job_.image());
  float lowest = HUGE_VALF, highest = -HUGE_VALF;
#pragma omp simd reduction(min : lowest) reduction(max : highest)
  for (std::size_t k = 0; k < count; ++k) {
    lowest = pixels[k] < lowest ? pixels[k] : lowest;
    highest = pixels[k] > highest ? pixels[k] : highest;
  }
  return {1, lowest, highest};
}

void SliceWriter::wait_for_images() {
  const Region region("tomo::write", Activity::Output);
  for (std::future<SlicesDone>& pending : std::exchange(writes_, {})) {
    const SlicesDone one = pending.get();
    done_ = {done_.count + 1, std::min(done_.lowest, one.lowest), std::max(done_.highest, one.highest)};
  }
}

SlicesDone SliceWriter::finish() {
  wait_for_images();
  if (picture_.valid()) picture_.get();
  return done_;
}

}  // namespace yoke::tomo
