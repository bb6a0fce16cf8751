#include <fmt/format.h>

#include <algorithm>
#include <yoke/csv.hpp>
#include <yoke/fr/sampling/locate.hpp>
#include <yoke/fr_solver/monitors/monitors.hpp>

namespace yoke::fr {
namespace {

/// Writes a row with the state at each of its points that lies in the mesh.
class PointMonitor : public Monitor {
 public:
  PointMonitor(const MonitorInput& input, std::vector<Point> points)
      : Monitor(input, input.cadence()),
        file_(input.name + ".csv"),
        dim_(input.scheme.settings.dim),
        layout_(input.layout()),
        variables_(keys_of(input.system.primitive, dim_)),
        primitives_(variables_.size()),
        points_(std::move(points)),
        located_(locate_points(points_, input.scheme, input.ranks)) {
    if (!input.options.has("of")) return;
    expressions_ = Expressions(input.options["of"], input.scope);
    const Names taken = joined({"t", "x", "y", "z"}, variables_);
    for (const Value& entry : input.options["of"].items()) {
      if (std::count(taken.begin(), taken.end(), entry.key()) > 0)
        entry.fail("the file has such a column already", "Choose another name.");
    }
    variables_ = joined(variables_, expressions_.names);
  }

  void set_up(Field& field) override {
    sampler_ = field.sampler()->values_at(located_.samples, layout_, expressions_, Precision::Double);
  }
  void start(Context& context) override {
    table_ = &context.history(file_, joined(dim_ == 3 ? Names{"t", "x", "y", "z"} : Names{"t", "x", "y"}, variables()));
  }

  std::string why_idle(double /*end*/) const override { return points_.empty() ? " has no points." : ""; }
  void report(const Moment& now, Context& context) override { measure(now.time, context); }

  void record(const Moment& now, Context& context) override {
    const std::vector<double> states = measure(now.time, context);
    const std::size_t width = variables_.size();
    for (std::size_t point = 0; point < points_.size(); ++point) {
      if (!is_inside(point)) continue;
      std::vector<double> row = {now.time};
      std::copy_n(points_[point].begin(), dim_, std::back_inserter(row));
      std::copy_n(&states[point * width], width, std::back_inserter(row));
      table_->write_row(row);
    }
  }

 protected:
  using Names = std::vector<std::string>;
  const Names& variables() const { return variables_; }
  const Point& position_of(std::size_t index) const { return points_[index]; }
  bool is_inside(std::size_t point) const { return located_.inside[point]; }
  bool any_inside() const { return std::count(located_.inside.begin(), located_.inside.end(), true) > 0; }

 private:
  std::vector<double> measure(double time, Context& context) {
    const std::vector<double> own = sampler_->fetch(time);
    const std::int64_t samples = located_.samples.size();
    const std::size_t width = variables_.size();
    std::vector<double> states(points_.size() * width);
    for (std::int64_t sample = 0; sample < samples; ++sample) {
      for (std::size_t v = 0; v < width; ++v)
        states[located_.owned[sample] * width + v] =
            own[v < primitives_ ? layout_.index(static_cast<int>(v), sample, samples)
                                : (layout_.values + v - primitives_) * samples + sample];
    }
    ranks_.sum(states);
    if (!result_names_.empty()) set_results(context, states);
    return states;
  }

  std::string file_;
  int dim_;
  SampleLayout layout_;
  Names variables_;  ///< The primitive ones, and then the expressions.
  std::size_t primitives_;
  Expressions expressions_{};
  std::vector<Point> points_;
  LocatedPoints located_;
  std::unique_ptr<SampleValues> sampler_;
  CsvWriter* table_ = nullptr;
};

class Probes final : public PointMonitor {
 public:
  explicit Probes(const MonitorInput& input) : PointMonitor(input, read_points(input)) {
    std::size_t index = 0;
    for (const Value& entry : input.options["at"].items()) {
      if (const double moved = length(position_of(index) - input.point(entry)); moved > 0) {
        notes_.push_back(fmt::format("The probe {} lies {:.3g} outside the mesh, so it is moved to the boundary at {}.",
                                     entry.key(), moved, format_point(position_of(index), input.scheme.settings.dim)));
      }
      if (!is_inside(index++)) {
        entry.fail(format_point(input.point(entry), input.scheme.settings.dim) + " is outside the mesh",
                   "Move it into the domain.");
      }
      for (const std::string& variable : variables()) result_names_.push_back(entry.key() + "." + variable);
    }
  }

  void start(Context& context) override {
    for (const std::string& note : notes_) context.log(note);
    PointMonitor::start(context);
  }

 private:
  static std::vector<Point> read_points(const MonitorInput& input) {
    std::vector<Point> points;
    for (const Value& entry : input.options["at"].items()) points.push_back(input.point(entry));
    // A mesh only comes near the true surface on which a tap lies.
    const std::vector<bool> inside = locate_points(points, input.scheme, input.ranks).inside;
    for (std::size_t k = 0; k < points.size(); ++k) {
      if (!inside[k]) points[k] = nearby_boundary_point(points[k], input.scheme, input.ranks).value_or(points[k]);
    }
    return points;
  }

  std::vector<std::string> notes_;
};

class Line final : public PointMonitor {
 public:
  explicit Line(const MonitorInput& input) : PointMonitor(input, spread_points(input)) {
    if (!any_inside()) input.options.fail("every point of this line is outside the mesh", "Move it into the domain.");
  }

 private:
  static std::vector<Point> spread_points(const MonitorInput& input) {
    const Point from = input.point(input.options["from"]);
    const Point to = input.point(input.options["to"]);
    std::vector<Point> points(input.options["points"].integer());
    for (std::size_t k = 0; k < points.size(); ++k)
      points[k] = from + static_cast<double>(k) / static_cast<double>(points.size() - 1) * (to - from);
    return points;
  }
};

}  // namespace

MonitorKind probes_kind(const SystemDescription& system) {
  return monitor_kind<Probes>(Option::group(
      "probes", "The state at points, in probes.csv.",
      with_cadence({Option::map("at", "The points.",
                                point_option("NAME", ("Gives a result for each variable, such as NAME." +
                                                      system.primitive[0].keys[0] + '.')
                                                         .c_str())),
                    expressions_option("More columns, each with a result for each point too.").optional()})));
}

MonitorKind lines_kind() {
  return monitor_kind<Line>(Option::map(
      "lines", "The state along straight lines. Points outside the mesh are left out.",
      Option::group(
          "NAME", "Its rows are in lines-NAME.csv.",
          with_cadence(
              {point_option("from", "The first point."), point_option("to", "The last point."),
               Option::integer("points", "The number of points, equally spaced.").between(2, 10000).defaults_to("101"),
               expressions_option("More columns.").optional()}))));
}

}  // namespace yoke::fr
