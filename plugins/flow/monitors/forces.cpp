#include <map>
#include <yoke/csv.hpp>

#include "element/quadrature.hpp"
#include "monitors/monitors.hpp"

namespace yoke::flow {
namespace {

class Forces final : public Monitor {
 public:
  explicit Forces(const MonitorInput& input)
      : Monitor(input, input.cadence()), file_(input.name + ".csv"), sites_(input.scheme) {
    const Value& options = input.options;
    add_faces(input.scheme, input.boundary(options, options.key()));
    if (options.has("about")) about_ = input.point(options["about"]);
    if (options.has("mean-from")) mean_from_ = options["mean-from"].number();
    components_ = input.scheme.flow.dim == 3 ? std::vector{0, 1, 2, 3, 4, 5} : std::vector{0, 1, 5};
    for (const char* part : {"", "-pressure", "-viscous"}) {
      for (const int component : components_) columns_.push_back(std::string(component_names[component]) + part);
    }
    for (const std::string& column : columns_) result_names_.push_back(options.key() + "." + column);
    for (const int component : components_)
      result_names_.push_back(options.key() + ".mean-" + component_names[component]);
    integrals_.resize(components_.size());
  }

  std::size_t device_bytes() const override { return sites_.size() * (load_count + 6) * sizeof(double); }
  void set_up(Field& field) override { loads_ = field.surveyor()->loads(sites_, areas_, about_); }
  void start(Context& context) override { table_ = &context.history(file_, joined({"t"}, columns_)); }

  void record(const Moment& now, Context& context) override {
    std::vector<double> loads = loads_->sums(now.time);
    ranks_.sum(loads);
    const std::size_t count = components_.size();
    std::vector<double> row(3 * count);
    for (std::size_t k = 0; k < count; ++k) {
      row[count + k] = loads[components_[k]];
      row[2 * count + k] = loads[6 + components_[k]];
      row[k] = row[count + k] + row[2 * count + k];
    }
    table_->write_row(joined({now.time}, row));
    if (now.time >= mean_from_) add_to_mean(now.time, {row.data(), row.data() + count});
    for (std::size_t k = 0; k < count && duration_ > 0; ++k) row.push_back(integrals_[k] / duration_);
    set_results(context, row);
  }

  std::vector<double> save(CheckpointWriter& /*checkpoint*/) override {
    return joined(joined({mean_from_, duration_, last_time_}, integrals_), last_totals_);
  }

  void restore(const std::vector<double>& saved, const CheckpointReader& /*checkpoint*/) override {
    if (saved.at(0) != mean_from_ || saved.size() != 3 + 2 * components_.size()) return;
    duration_ = saved[1];
    last_time_ = saved[2];
    integrals_.assign(&saved[3], &saved[3 + components_.size()]);
    last_totals_.assign(&saved[3 + components_.size()], saved.data() + saved.size());
  }

 private:
  static constexpr const char* component_names[] = {"fx", "fy", "fz", "mx", "my", "mz"};

  void add_faces(const Discretisation& scheme, int boundary) {
    std::map<std::pair<int, int>, std::pair<Rule, SiteSet::Pattern>> patterns;
    for (const BoundaryFace& face : scheme.faces.boundary_faces) {
      if (face.boundary != boundary) continue;
      const std::pair key(scheme.block_of(face.element), face.face);
      const ShapeInfo& shape = info(scheme.blocks[key.first].shape);
      if (patterns.count(key) == 0) {
        Rule rule = gauss_rule(shape.faces[face.face].shape, scheme.flow.order + scheme.part.geometric_order);
        for (Point& point : rule.points) point = shape.on_face(face.face, point);
        patterns.emplace(key, std::pair(rule, sites_.add_pattern(key.first, rule.points)));
      }
      const auto& [rule, pattern] = patterns.at(key);
      sites_.visit(face.element, pattern);
      const ElementMap map = scheme.part.map(face.element);
      for (int site = 0; site < pattern.geometry.size(); ++site)
        areas_.push_back(rule.weights[site] * map.jacobian(pattern.geometry, site).area(shape.faces[face.face].normal));
    }
  }

  /// By the trapezoidal rule over the rows.
  void add_to_mean(double time, std::vector<double> totals) {
    for (std::size_t k = 0; k < last_totals_.size(); ++k)
      integrals_[k] += (time - last_time_) * (last_totals_[k] + totals[k]) / 2;
    if (!last_totals_.empty()) duration_ += time - last_time_;
    last_time_ = time;
    last_totals_ = std::move(totals);
  }

  std::string file_;
  SiteSet sites_;
  std::vector<Point> areas_;
  Point about_{};
  std::vector<int> components_;
  std::vector<std::string> columns_;
  std::unique_ptr<Summation> loads_;
  CsvWriter* table_ = nullptr;

  double mean_from_ = HUGE_VAL;
  double duration_ = 0;
  double last_time_ = 0;
  std::vector<double> integrals_;
  std::vector<double> last_totals_;
};

}  // namespace

MonitorKind forces_kind() {
  return monitor_kind<Forces>(Option::map(
      "forces", "The force and moment of the fluid on boundaries, with their pressure and viscous parts.",
      Option::group("BOUNDARY", "Gives forces-BOUNDARY.csv, and results such as BOUNDARY.fx, .mz and .fx-viscous.",
                    with_cadence({point_option("about", "The centre of moments; the origin unless given.").optional(),
                                  Option::number("mean-from",
                                                 "Averages the rows from this time on, as BOUNDARY.mean-fx and so on.")
                                      .at_least(0)
                                      .optional()}))));
}

}  // namespace yoke::flow
