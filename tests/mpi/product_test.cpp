#include <yoke/constant_matrix.hpp>
#include <yoke/device.hpp>

#include "support/device_tests.hpp"

namespace yoke::test {

/// Lets the candidate with a given number win, so that each is tested.
class RiggedTuner : public Tuner {
 public:
  const TuningKeys& keys() const override { return given; }
  std::size_t choose(const TuningTask& task) override {
    names.clear();
    for (const Candidate& candidate : task.candidates) names.push_back(candidate.name);
    return winner;
  }
  std::string remember(const std::string& /*key*/, const std::function<std::string()>& make) override { return make(); }

  TuningKeys given;
  std::size_t winner = 0;
  Strings names;
};

/// Small whole numbers and halves, whose products are exact. Row 3 is all zeros.
ConstantMatrix patterned_matrix() {
  ConstantMatrix matrix(29, 7);
  for (int k = 0; k < 29 * 7; ++k) matrix.entries[k] = k / 7 == 3 || k % 3 == 0 ? 0 : k % 11 - 5.5;
  return matrix;
}

template <class Real>
void expect_every_candidate_to_be_exact() {
  const ConstantMatrix matrix = patterned_matrix();
  RiggedTuner tuner;
  Backend backend = runtime().backend();
  backend.tuner = &tuner;
  do {
    const MatrixProduct<Real> product = make_products<Real>(backend, {{"test", matrix}}, 1024)[0];
    for (const int width : {1, 33, 301}) {
      std::vector<Real> in(matrix.columns * width);
      for (std::size_t k = 0; k < in.size(); ++k) in[k] = static_cast<Real>(k % 13);
      std::vector<Real> expected(matrix.rows * width);
      for (int k = 0; k < matrix.rows * width; ++k) {
        for (int j = 0; j < matrix.columns; ++j)
          expected[k] += static_cast<Real>(matrix(k / width, j)) * in[j * width + k % width];
      }
      const auto input = to_device(execution_space(), "in", in);
      const auto out = to_device(execution_space(), "out", std::vector<Real>(expected.size(), NAN));
      product(input.data(), out.data(), width);
      EXPECT_EQ(to_host(execution_space(), out), expected) << tuner.names[tuner.winner] << ' ' << width;
    }
  } while (++tuner.winner < tuner.names.size());
}

TEST(ConstantMatrixProduct, EveryCandidateIsExact) {
  if (runtime().ranks().size() > 1) GTEST_SKIP() << "one rank shows it";
  expect_every_candidate_to_be_exact<double>();
  expect_every_candidate_to_be_exact<float>();
}

TEST(ConstantMatrixProduct, CutoffDecidesForOrAgainstGeneratedKernels) {
  if (!on_gpu) GTEST_SKIP() << "only a GPU has generated kernels";
  const ConstantMatrix matrix = patterned_matrix();
  RiggedTuner tuner;
  Backend backend = runtime().backend();
  backend.tuner = &tuner;
  make_products<double>(backend, {{"test", matrix}}, 1024);
  EXPECT_THAT(tuner.names,
              AllOf(testing::Contains(HasSubstr("generated")), testing::Contains(HasSubstr("Kokkos Kernels"))));
  make_products<double>(backend, {{"test", matrix}}, 100);
  EXPECT_THAT(tuner.names, testing::Each(HasSubstr("Kokkos Kernels")));
  tuner.given.gimmik_max_nnz = matrix.non_zeros();
  make_products<double>(backend, {{"test", matrix}}, 100);
  EXPECT_THAT(tuner.names, testing::Each(HasSubstr("generated")));
  tuner.given.gimmik_max_nnz = matrix.non_zeros() - 1;
  make_products<double>(backend, {{"test", matrix}}, 100);
  EXPECT_THAT(tuner.names, testing::Each(HasSubstr("Kokkos Kernels")));
}

}  // namespace yoke::test
