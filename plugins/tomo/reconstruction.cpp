#include "reconstruction.hpp"

#include <KokkosBlas3_gemm.hpp>
#include <yoke/kokkos_kernels.hpp>
#include <yoke/two_stages.hpp>

#include "kernels.hpp"

namespace yoke::tomo {
namespace {

template <class Real>
using Matrix = Kokkos::View<Real**, Kokkos::LayoutLeft, ExecutionSpace::memory_space, Kokkos::MemoryUnmanaged>;

template <class Real>
class DeviceReconstruction final : public Reconstruction {
 public:
  DeviceReconstruction(const Job& job, const Backend& backend)
      : job_(job),
        columns_(job.geometry.size),
        width_(job.geometry.filtered_columns()),
        lines_(job.geometry.views.size() * job.batch_rows),
        dark_("tomo::dark", job.batch_rows * columns_),
        beam_("tomo::beam", job.batch_rows * columns_),
        counts_("tomo::counts", lines_ * columns_),
        attenuation_("tomo::attenuation", lines_ * columns_),
        filtered_("tomo::filtered", lines_ * width_),
        image_("tomo::image", job.batch_rows * columns_ * job.band_rows),
        stages_(backend, {filtered_, 0, filtered_.size()}, static_cast<std::int64_t>(job.geometry.views.size()),
                job.share) {
    const std::vector<double> matrix = filter_matrix(job.filter, job.geometry);
    filter_ = to_device(space_, "tomo::filter", std::vector<Real>(matrix.begin(), matrix.end()));
    std::vector<DeviceView<Real>> views;
    views.reserve(job.geometry.views.size());
    for (const View& view : job.geometry.views) {
      views.push_back({static_cast<Real>(view.cosine), static_cast<Real>(view.sine), static_cast<Real>(view.weight)});
    }
    views_ = to_device(space_, "tomo::views", views);
  }

  std::vector<float> reconstruct(const Scan& scan, const std::vector<int>& wanted) override {
    // A short last batch repeats a row, so that the exchanges keep their plan.
    std::vector<int> rows = wanted;
    rows.resize(job_.batch_rows, wanted.back());
    const Calibration calibration = scan.calibration(rows);
    upload(calibration.dark, dark_, 0);
    upload(calibration.beam, beam_, 0);
    Kokkos::deep_copy(space_, image_, 0);

    const std::size_t pixels = wanted.size() * job_.band_rows * columns_;
    stages_.run([&](int first, int end) { correct_and_filter(scan.counts(first, end, rows), first); },
                [&](int first, int end) { back_project(first, end, pixels); });
    const std::vector<Real> image = to_host(space_, image_);
    return {image.begin(), image.begin() + pixels};
  }

  void report(Context& context) const override { context.setting("share", name_of(stages_.share()), stages_.reason()); }

 private:
  void upload(const std::vector<float>& values, const DeviceArray<float>& to, std::size_t at) const {
    Kokkos::deep_copy(space_, Kokkos::subview(to, std::pair(at, at + values.size())),
                      HostSpan<const float>(values.data(), values.size()));
    space_.fence();
  }

  void correct_and_filter(const std::vector<float>& counts, std::size_t first_projection) const {
    const std::size_t first_line = first_projection * job_.batch_rows;
    const std::size_t lines = counts.size() / columns_;
    const auto first = static_cast<std::int64_t>(first_line * columns_);
    upload(counts, counts_, first);
    Kokkos::parallel_for("tomo::correct", Range(space_, first, first + static_cast<std::int64_t>(counts.size())),
                         Correct<Real>{counts_.data(), dark_.data(), beam_.data(), views_.data(), attenuation_.data(),
                                       job_.batch_rows, job_.geometry.size});
    // As one matrix product, the convolutions cost a GPU a small part of the back-projection, and need no FFT.
    KokkosBlas::gemm(YOKE_ON_QUEUE "N", "N", Real(1), Matrix<const Real>(filter_.data(), width_, columns_),
                     Matrix<const Real>(attenuation_.data() + first, columns_, lines), Real(0),
                     Matrix<Real>(filtered_.data() + first_line * width_, width_, lines));
  }

  void back_project(int first, int end, std::size_t pixels) const {
    const Geometry& geometry = job_.geometry;
    Kokkos::parallel_for("tomo::back_project", Range(space_, 0, static_cast<std::int64_t>(pixels)),
                         BackProject<Real>{filtered_.data(), views_.data(), image_.data(), first, end, job_.batch_rows,
                                           geometry.filtered_columns(), geometry.size, job_.band_start, job_.band_rows,
                                           static_cast<Real>(geometry.centre - geometry.first_filtered_column())});
  }

  ExecutionSpace space_ = execution_space();
  Job job_;
  std::size_t columns_;
  std::size_t width_;
  std::size_t lines_;
  DeviceArray<float> dark_;
  DeviceArray<float> beam_;
  DeviceArray<float> counts_;
  DeviceArray<Real> attenuation_;
  DeviceArray<Real> filtered_;
  DeviceArray<Real> image_;
  DeviceArray<Real> filter_;
  DeviceArray<DeviceView<Real>> views_;
  TwoStages stages_;
};

}  // namespace

std::unique_ptr<Reconstruction> make_reconstruction(const Job& job, Precision precision, const Backend& backend) {
  if (precision == Precision::Single) return std::make_unique<DeviceReconstruction<float>>(job, backend);
  return std::make_unique<DeviceReconstruction<double>>(job, backend);
}

}  // namespace yoke::tomo
