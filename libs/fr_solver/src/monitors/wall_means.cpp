#include "monitors/wall_means.hpp"

#include <utility>

namespace yoke::fr {

WallMeans::WallMeans(const MonitorInput& input, int boundary, const SamplePoints& nodes,
                     const std::vector<PointArray>& taken, std::string dataset)
    : fields_(input, boundary, nodes, taken), dataset_(std::move(dataset)) {
  const SchemeSettings& settings = input.scheme.settings;
  scheme_ = {1.0 * settings.resolution(), settings.anti_aliasing.surface_flux ? 1.0 : 0.0};
  constexpr std::int64_t max_faces = 6, max_face_points = 256;
  for (const BoundaryFace& face : fields_.samples().faces) {
    const std::int64_t first =
        (input.scheme.part.elements[face.element].cell * max_faces + face.face) * max_face_points;
    const bool is_same_face = !keys_.empty() && keys_.back() / max_face_points == first / max_face_points;
    keys_.push_back(is_same_face ? keys_.back() + 1 : first);
  }
  integrals_.resize(WallFields::width * keys_.size());
  last_values_ = integrals_;
}

void WallMeans::add(double time) {
  const std::vector<double> values = fields_.measure(time);
  const double interval = time - std::exchange(last_time_, time).value_or(time);
  duration_ += interval;
  for (std::size_t k = 0; k < values.size(); ++k) integrals_[k] += interval * (last_values_[k] + values[k]) / 2;
  last_values_ = values;
}

void WallMeans::begin_window() {
  duration_ = 0;
  std::fill(integrals_.begin(), integrals_.end(), 0);
}

std::vector<double> WallMeans::at_nodes() const {
  if (duration_ == 0) return fields_.at_nodes(last_values_);
  std::vector<double> means = integrals_;
  for (double& mean : means) mean /= duration_;
  return fields_.at_nodes(means);
}

void WallMeans::save(CheckpointWriter& checkpoint) const {
  if (!last_time_) return;
  checkpoint.put(dataset_ + "/scheme", scheme_);
  checkpoint.put(dataset_ + "/times", {*last_time_, duration_});
  checkpoint.put_rows(dataset_ + "/integrals", keys_, WallFields::width, integrals_);
  checkpoint.put_rows(dataset_ + "/last-values", keys_, WallFields::width, last_values_);
}

bool WallMeans::restore(const CheckpointReader& checkpoint) {
  if (!checkpoint.has(dataset_ + "/scheme")) return true;
  if (checkpoint.numbers(dataset_ + "/scheme") != scheme_) return false;
  const std::vector<double> times = checkpoint.numbers(dataset_ + "/times");
  last_time_ = times.at(0);
  duration_ = times.at(1);
  integrals_ = checkpoint.rows(dataset_ + "/integrals", keys_, WallFields::width);
  last_values_ = checkpoint.rows(dataset_ + "/last-values", keys_, WallFields::width);
  return true;
}

}  // namespace yoke::fr
