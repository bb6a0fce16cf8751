#include <cmath>
#include <future>
#include <yoke/device.hpp>

#include "tune/generated_kernel.hpp"
#include "tune/products.hpp"

namespace yoke {
namespace {

/// Past this, NVRTC takes many seconds over a kernel that no longer fits the instruction cache.
[[maybe_unused]] constexpr std::int64_t most_non_zeros_tried = 8192;

/// Inputs and outputs of the real size, on which to time and check the products.
template <class Real>
class Trial {
 public:
  Trial(const ConstantMatrix& matrix, std::int64_t width) : matrix_(matrix), width_(width) {}

  KOKKOS_FUNCTION static Real input(std::int64_t index) { return static_cast<Real>(index * 37 % 101 - 50) / 64; }

  void allocate() {
    const auto in = in_ = DeviceArray<Real>("yoke::trial_input", matrix_.columns * width_);
    out_ = DeviceArray<Real>("yoke::trial_output", matrix_.rows * width_);
    Kokkos::parallel_for(
        "yoke::fill_trial", Range(execution_space(), 0, matrix_.columns * width_),
        KOKKOS_LAMBDA(std::int64_t index) { in(index) = input(index); });
  }

  void run(const MatrixProduct<Real>& product) const { product(in_.data(), out_.data(), width_); }

  /// Compares some columns, the first and the last among them, with the plain product. Then spoils the output.
  bool matches_plain_product() const {
    constexpr int samples = 8;
    const auto out = out_;
    const std::int64_t width = width_;
    const DeviceArray<Real> picked("yoke::trial_samples", matrix_.rows * samples);
    Kokkos::parallel_for(
        "yoke::sample_trial", Range(execution_space(), 0, matrix_.rows * samples), KOKKOS_LAMBDA(std::int64_t k) {
          picked(k) = out(k / samples * width + (width - 1) * (k % samples) / (samples - 1));
        });
    const std::vector<Real> found = to_host(execution_space(), picked);
    Kokkos::deep_copy(execution_space(), out_, std::numeric_limits<Real>::max());
    for (int k = 0; k < matrix_.rows * samples; ++k) {
      double sum = 0;
      double size = 0;
      for (int column = 0; column < matrix_.columns; ++column) {
        sum += matrix_(k / samples, column) * input(column * width + (width - 1) * (k % samples) / (samples - 1));
        size += std::abs(matrix_(k / samples, column));
      }
      if (!(std::abs(found[k] - sum) <= matrix_.columns * std::numeric_limits<Real>::epsilon() * size)) return false;
    }
    return true;
  }

 private:
  const ConstantMatrix& matrix_;
  std::int64_t width_;
  DeviceArray<Real> in_;
  DeviceArray<Real> out_;
};

template <class Real>
struct Ways {
  std::vector<std::pair<std::string, MatrixProduct<Real>>> products;
  std::vector<std::function<void()>> compilations;
};

template <class Real>
Ways<Real> find_ways(const ConstantMatrix& matrix, [[maybe_unused]] Tuner& tuner) {
  Ways<Real> ways;
#ifdef KOKKOS_ENABLE_CUDA
  const auto limit = tuner.keys().gimmik_max_nnz;
  if (limit != 0 && matrix.non_zeros() <= limit.value_or(most_non_zeros_tried)) {
    for (const KernelSource& source : write_kernels(matrix, sizeof(Real) == sizeof(float))) {
      const auto kernel = std::make_shared<GeneratedKernel>(source, tuner);
      ways.compilations.emplace_back([kernel] { kernel->compile(); });
      ways.products.emplace_back(source.name, [kernel](const Real* in, Real* out, std::int64_t width) {
        kernel->launch(execution_space().cuda_stream(), in, out, width);
      });
    }
    if (limit) return ways;
  }
#else
  ways.products.emplace_back("vectorised strips", host_product<Real>(matrix));
#endif
  ways.products.emplace_back("Kokkos Kernels gemm", dense_product<Real>(matrix));
  ways.products.emplace_back("Kokkos Kernels spmv", sparse_product<Real>(matrix));
  return ways;
}

}  // namespace

template <class Real>
MatrixProduct<Real> make_product(const Backend& backend, const std::string& name, const ConstantMatrix& matrix,
                                 std::int64_t width) {
  const Ways<Real> ways = find_ways<Real>(matrix, *backend.tuner);
  Trial<Real> trial(matrix, std::max<std::int64_t>(width, 1));
  TuningTask task{name,
                  std::to_string(matrix.rows) + " x " + std::to_string(matrix.columns) + ", " +
                      std::to_string(matrix.non_zeros()) + " non-zeros, " +
                      (sizeof(Real) == sizeof(float) ? "single, " : "double, ") + describe_count(width, "columns"),
                  {}};
  for (const auto& way : ways.products) {
    task.candidates.push_back(
        {way.first, [&] { trial.run(way.second); }, [&] { return trial.matches_plain_product(); }});
  }
  task.prepare = [&] {
    std::vector<std::future<void>> compilations;
    compilations.reserve(ways.compilations.size());
    for (const auto& compile : ways.compilations) compilations.push_back(std::async(std::launch::async, compile));
    for (auto& compilation : compilations) compilation.get();
    trial.allocate();
  };
  return
      [product = ways.products[backend.tuner->choose(task)].second](const Real* in, Real* out, std::int64_t columns) {
        if (columns > 0) product(in, out, columns);
      };
}

template MatrixProduct<double> make_product(const Backend&, const std::string&, const ConstantMatrix&, std::int64_t);
template MatrixProduct<float> make_product(const Backend&, const std::string&, const ConstantMatrix&, std::int64_t);

}  // namespace yoke
