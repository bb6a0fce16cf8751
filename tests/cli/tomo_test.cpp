#include <cmath>
#include <cstring>
#include <yoke/hdf5.hpp>

#include "cli_fixture.hpp"
#include "run/summary.hpp"

namespace yoke::test {
namespace {

using yoke::Hdf5Handle;

constexpr int columns = 64;

/// A Gaussian blob, off the axis, whose peak is 0.05 (row + 1).
double blob(double x, double y, int row) {
  return 0.05 * (row + 1) * std::exp(-((x - 9) * (x - 9) + (y + 5) * (y + 5)) / 32);
}

struct SyntheticScan {
  int rows = 1;
  double centre = 34;
  std::vector<double> degrees = steps(90, 2);
  hid_t type = H5T_NATIVE_FLOAT;
  double theta_scale = 1;
  std::function<void(std::vector<double>& counts, std::vector<double>& flat)> damage = [](auto&, auto&) {};

  static std::vector<double> steps(int count, double step) {
    std::vector<double> angles(count);
    for (int k = 0; k < count; ++k) angles[k] = k * step;
    return angles;
  }

  void write(const std::filesystem::path& path, const std::string& left_out = "") const {
    std::vector<double> flat(static_cast<std::size_t>(rows) * columns);
    for (std::size_t pixel = 0; pixel < flat.size(); ++pixel)
      flat[pixel] = 50000 + 3000 * static_cast<double>(pixel % 5);
    std::vector<double> counts;
    std::vector<double> theta;
    for (const double angle : degrees) {
      theta.push_back(angle * theta_scale);
      for (int pixel = 0; pixel < rows * columns; ++pixel) {
        const double offset =
            pixel % columns - centre - 9 * std::cos(angle * M_PI / 180) + 5 * std::sin(angle * M_PI / 180);
        counts.push_back(100 +
                         (flat[pixel] - 100) * std::exp(-std::sqrt(32 * M_PI) * blob(9 + offset, -5, pixel / columns)));
      }
    }
    damage(counts, flat);
    const Hdf5Handle file(H5Fcreate(path.c_str(), H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT));
    const Hdf5Handle group(H5Gcreate(*file, "exchange", H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT));
    const auto store = [&](const char* name, hid_t stored, const std::vector<double>& values,
                           std::vector<hsize_t> shape) {
      if (name == left_out) return;
      const Hdf5Handle space(H5Screate_simple(static_cast<int>(shape.size()), shape.data(), nullptr));
      const Hdf5Handle data(H5Dcreate(*group, name, stored, *space, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT));
      H5Dwrite(*data, H5T_NATIVE_DOUBLE, H5S_ALL, H5S_ALL, H5P_DEFAULT, values.data());
    };
    const auto height = static_cast<hsize_t>(rows);
    store("data", type, counts, {degrees.size(), height, columns});
    store("data_white", type, flat, {1, height, columns});
    store("data_dark", type, std::vector<double>(flat.size(), 100), {1, height, columns});
    store("theta", H5T_NATIVE_DOUBLE, theta, {degrees.size()});
  }
};

class Tomo : public testing::Test {
 protected:
  Outcome run(const Strings& settings, int ranks = 0) const {
    write_file(folder / "deck.yaml", "solver: tomo\ntomo: {data: scan.h5, centre: 34}\n");
    Strings command = {"run", folder / "deck.yaml", "--output", folder / "out", "--overwrite"};
    for (const std::string& setting : settings) command.insert(command.end(), {"--set", setting});
    return run_yoke(command, ranks);
  }

  std::vector<float> slices(const Strings& settings, int ranks = 0) const {
    const Outcome outcome = run(settings, ranks);
    if (outcome.status != 0) throw std::runtime_error(outcome.err);
    const Hdf5Handle file(H5Fopen((folder / "out/slices.h5").c_str(), H5F_ACC_RDONLY, H5P_DEFAULT));
    const Hdf5Handle data(H5Dopen(*file, "/slices", H5P_DEFAULT));
    std::vector<float> values(H5Sget_simple_extent_npoints(*Hdf5Handle(H5Dget_space(*data))));
    H5Dread(*data, H5T_NATIVE_FLOAT, H5S_ALL, H5S_ALL, H5P_DEFAULT, values.data());
    return values;
  }

  /// The largest difference from the blob, over its peak. Linear interpolation alone lowers the peak by 0.5%.
  double blob_error(const SyntheticScan& scan, const Strings& settings = {}) const {
    scan.write(folder / "scan.h5");
    const std::vector<float> slice = slices(settings);
    double worst = 0;
    for (int i = 0; i < columns; ++i) {
      for (int j = 0; j < columns; ++j)
        worst = std::max(worst, std::abs(slice.at(i * columns + j) - blob(j - 32, 32 - i, 0)));
    }
    return worst / 0.05;
  }

  double result(const char* name) const { return read_summary(folder / "out").results.at(name); }

  const TemporaryFolder folder;
};

TEST_F(Tomo, EachFilterBlursTheBlobAsItsWindowSays) {
  // A window of 1 - a k^2 lowers the peak of a Gaussian of variance 16 by 2 a / 16. Interpolation adds a = 1/12.
  for (const auto& [filter, a] :
       {std::pair("ramp", 0.0), std::pair("shepp-logan", 1.0 / 24), std::pair("hann", 0.25)}) {
    const double drop = 2 * (a + 1.0 / 12) / 16;
    EXPECT_NEAR(blob_error({}, {std::string("tomo.filter=") + filter}), drop, 0.1 * drop) << filter;
  }
  EXPECT_THAT(read_file(folder / "out/slice.png"), testing::StartsWith("\x89PNG"));
}

TEST_F(Tomo, ScansAsBeamlinesSaveThemGiveTheSameBlob) {
  const double clean = blob_error({});
  std::vector<SyntheticScan> scans(6);
  scans[0].type = H5T_STD_U16BE;
  scans[1].degrees = SyntheticScan::steps(91, 2);
  scans[2].degrees = SyntheticScan::steps(180, -2);
  for (double& angle : scans[3].degrees) angle += 15 * std::sin(angle * M_PI / 90);
  scans[4].theta_scale = M_PI / 180;
  for (std::size_t k = 0; k < scans.size(); ++k) {
    EXPECT_NEAR(blob_error(scans[k], {k == 4   ? "tomo.angle-unit=radians"
                                      : k == 5 ? "backend.precision=single"
                                               : "tomo.filter=ramp"}),
                clean, 1e-3)
        << k;
  }
}

TEST_F(Tomo, DeadPixelsAreBridged) {
  SyntheticScan scan;
  scan.damage = [](std::vector<double>& counts, std::vector<double>& flat) {
    for (const int column : {0, 20, 40, 63}) {
      flat[column] = column == 20 ? 103 : 100;
      for (std::size_t at = column; at < counts.size(); at += columns) counts[at] = 101;
    }
    counts[5 * columns + 42] = NAN;
    counts[9 * columns + 43] = 0;
  };
  EXPECT_LT(blob_error(scan), 0.05);
}

TEST_F(Tomo, FindsTheAxisOfAHalfTurnAndAFullOne) {
  for (const int projections : {90, 180}) {
    SyntheticScan scan;
    scan.centre = 29.3;
    scan.degrees = SyntheticScan::steps(projections, 2);
    EXPECT_LT(blob_error(scan, {"tomo.centre=null"}), 0.015);
    EXPECT_NEAR(result("centre"), 29.3, 0.05);
  }
}

TEST_F(Tomo, BatchesRanksAndSharesGiveTheSameSlices) {
  SyntheticScan scan;
  scan.rows = 5;
  scan.write(folder / "scan.h5");
  const std::vector<float> whole = slices({});
  constexpr std::ptrdiff_t pixels = std::ptrdiff_t{columns} * columns;
  ASSERT_EQ(whole.size(), 5 * pixels);
  EXPECT_NEAR(whole[4 * pixels + 37 * columns + 41], 0.25, 0.004);
  for (const auto& [ranks, share] :
       {std::pair(1, "exchange"), std::pair(2, "recompute"), std::pair(3, "exchange"), std::pair(4, "auto")}) {
    EXPECT_THAT(slices({"tomo.batch-rows=2", std::string("tomo.share=") + share}, ranks),
                testing::Pointwise(testing::FloatNear(1e-7), whole));
  }
  EXPECT_THAT(slices({"tomo.rows={first: 3, last: 4}"}),
              testing::Pointwise(testing::FloatNear(1e-7), std::vector(whole.begin() + 3 * pixels, whole.end())));
  EXPECT_NEAR(slices({"tomo.rows=[3, 0]"})[pixels + 37 * columns + 41], 0.05, 0.001);
}

TEST_F(Tomo, BadScansAreRefusedByName) {
  const auto expect_refused = [&](const Strings& settings, const std::string& message) {
    const Outcome outcome = run(settings);
    EXPECT_EQ(outcome.status, 2) << message;
    EXPECT_THAT(outcome.err, AllOf(HasSubstr(message), testing::Not(HasSubstr("HDF5-DIAG"))));
  };
  SyntheticScan scan;
  expect_refused({}, "there is no file");
  scan.write(folder / "scan.h5");
  expect_refused({"tomo.rows=[1]"}, "The scan has rows 0 to 0");
  expect_refused({"tomo.centre=64"}, "off the detector");
  std::filesystem::resize_file(folder / "scan.h5", 9000);
  expect_refused({}, "cannot open this as an HDF5 file");
  scan.write(folder / "scan.h5", "data_white");
  expect_refused({}, "no data set /exchange/data_white");
  scan.degrees.resize(50);
  scan.write(folder / "scan.h5");
  expect_refused({"tomo.centre=null"}, "cannot find the rotation axis");
  scan.theta_scale = M_PI / 180;
  scan.write(folder / "scan.h5");
  expect_refused({}, "angle-unit: radians");
}

TEST_F(Tomo, ToothMatchesScikitImageForEachShareAndRankCount) {
  SKIP_WITHOUT_OUTSIDE_FILE("data/tomo/tooth_row0_fbp.npy");
  const std::string file = read_file(outside_file("data/tomo/tooth_row0_fbp.npy"));
  std::vector<float> reference(std::size_t{640} * 640);
  std::memcpy(reference.data(), &file[file.size() - 4 * reference.size()], 4 * reference.size());
  const std::string tooth =
      fmt::format("tomo={{data: {}, rows: [0], centre: 296}}", outside_file("data/tomo/tooth.h5").string());
  double worst = 0;
  for (const std::string share : {"recompute", "exchange", "auto"}) {
    for (const int ranks : {1, 2, 3, 4}) {
      const std::vector<float> slice = slices({tooth, "tomo.share=" + share}, ranks);
      double error = 0;
      double norm = 0;
      for (int pixel = 0; pixel < 640 * 640; ++pixel) {
        if (std::hypot(pixel / 640 - 320, pixel % 640 - 320) > 290) continue;
        error += std::pow(slice.at(pixel) - reference[pixel], 2);
        norm += std::pow(reference[pixel], 2);
      }
      EXPECT_LT(std::sqrt(error / norm), 1e-4) << share << " on " << ranks;
      worst = std::max(worst, std::sqrt(error / norm));
    }
  }
  slices({tooth, "tomo.centre=null"});
  fmt::print("largest relative error {:.2e}; axis found at {:.2f}\n", worst, result("centre"));
  EXPECT_NEAR(result("centre"), 295.89, 0.4) << "TomoPy's search gives 295.89";
  EXPECT_NEAR(result("centre"), 295.935, 0.05) << "a clean scan keeps the axis that it was released with";
}

TEST_F(Tomo, AStoppedRunGoesOnOnOtherRanksAndRefusesAnotherFilter) {
  SyntheticScan scan;
  scan.rows = 3;
  scan.write(folder / "scan.h5");
  const std::vector<float> whole = slices({});
  const double highest = result("max");
  ASSERT_EQ(run({"tomo.batch-rows=1", "checkpoint.max-seconds=1e-9"}).status, 4);
  const Strings restart = {"run", folder / "deck.yaml", "--output", folder / "out", "--restart"};
  EXPECT_THAT(run_yoke(settings({"tomo.filter=hann"}, restart)).err, HasSubstr("with the ramp filter"));
  EXPECT_THAT(run_yoke(restart, 3).out, HasSubstr("Going on from"));
  EXPECT_THAT(read_dataset(folder / "out/slices.h5", "slices"), testing::Pointwise(testing::DoubleNear(1e-8), whole));
  EXPECT_NEAR(result("max"), highest, 1e-8);
}

}  // namespace
}  // namespace yoke::test
