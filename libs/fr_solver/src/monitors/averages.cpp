#include <list>
#include <numeric>
#include <yoke/format.hpp>
#include <yoke/fr_solver/monitors/monitors.hpp>

#include "monitors/time_average.hpp"
#include "monitors/wall_means.hpp"

namespace yoke::fr {
namespace {

class Averages final : public TimeAverage {
 public:
  explicit Averages(const MonitorInput& input) : TimeAverage(input), windows_(input.options["windows"].boolean()) {
    std::vector<PointArray> arrays(count());
    for (int k = 0; k < count(); ++k) arrays[k].name = names_[k];
    parts_.push_back({"averages", domain_cells(input.scheme), arrays});
    for (const Value& entry :
         input.options.has("boundaries") ? input.options["boundaries"].items() : std::vector<Value>()) {
      const std::string name = "averages-" + plain_name(entry.text());
      if (std::any_of(parts_.begin(), parts_.end(), [&](const Part& part) { return part.name == name; })) continue;
      const int boundary = input.boundary(entry, entry.text());
      parts_.push_back({name, boundary_cells(input.scheme, boundary), arrays});
      if (!WallFields::exist(input.scheme.settings, boundary)) continue;
      Part& part = parts_.back();
      part.wall = std::make_unique<WallMeans>(input, boundary, part.visible.samples, arrays, group_ + '/' + name);
      part.arrays = joined(arrays, part.wall->fields().arrays());
    }
  }

  std::size_t device_bytes() const override {
    std::size_t bytes = TimeAverage::device_bytes();
    for (const Part& part : parts_) bytes += part.wall ? part.wall->fields().device_bytes() : 0;
    return bytes;
  }

  void set_up(Field& field) override {
    TimeAverage::set_up(field);
    for (Part& part : parts_) {
      part.series = std::make_unique<FieldSeries>(part.name, std::move(part.visible.cells), part.arrays,
                                                  Precision::Double, ranks_);
      if (part.wall) part.wall->fields().set_up(field);
    }
  }

  void poll() override {
    for (Part& part : parts_) part.series->poll();
  }
  void finish() override {
    for (Part& part : parts_) part.series->finish();
  }

  std::vector<double> save(CheckpointWriter& checkpoint) override {
    save_points(checkpoint);
    for (const Part& part : parts_) {
      if (part.wall) part.wall->save(checkpoint);
    }
    return {first_time_, last_time_};
  }

  void restore(const std::vector<double>& saved, const CheckpointReader& checkpoint) override {
    first_time_ = on_device_from_ = saved.at(0);
    last_time_ = saved.at(1);
    restore_points(checkpoint);
    for (Part& part : parts_) walls_begin_anew_ = (part.wall && !part.wall->restore(checkpoint)) || walls_begin_anew_;
  }

  void start(Context& context) override {
    if (walls_begin_anew_)
      context.note_restart("The points on the walls have changed, so the means of shear, heat flux and y+ begin anew.");
    for (Part& part : parts_) part.series->claim(context);
  }

 private:
  /// The domain or a boundary.
  struct Part {
    std::string name;
    VisibleCells visible;
    std::vector<PointArray> arrays;
    std::unique_ptr<WallMeans> wall = {};
    std::unique_ptr<FieldSeries> series = {};
    std::vector<double> values = {};  ///< Of the file that is being written.
  };

  void sampled(double time) override {
    for (Part& part : parts_) {
      if (part.wall) part.wall->add(time);
    }
  }

  void write(const Moment& now, Context& context) override {
    const BlockValues at_points = moments();
    for (Part& part : parts_) {
      part.series->write_lent(context, now.time, [&] {
        part.values = at_nodes(at_points, part.visible.samples);
        if (part.wall) part.values = joined(std::move(part.values), part.wall->at_nodes());
        return FieldValues(part.values);
      });
      if (windows_ && now.on_time && part.wall) part.wall->begin_window();
    }
    if (windows_ && now.on_time) begin_window();
  }

  std::vector<double> at_nodes(const BlockValues& at_points, const SamplePoints& nodes) const {
    const std::int64_t arrays = count();
    const std::int64_t samples = nodes.size();
    std::vector<double> means(arrays * samples);
    for (std::size_t block = 0; block < at_points.size(); ++block) {
      const SamplePoints::InBlock& own = nodes.blocks[block];
      const std::int64_t points = scheme_.blocks[block].reference.point_count();
#pragma omp parallel for
      for (const Visit& visit : own.visits) {
        for (std::int64_t k = 0; k < arrays; ++k) {
          const double* values = &at_points[block][(arrays * visit.element + k) * points];
          for (int sample = 0; sample < visit.count; ++sample) {
            means[k * samples + visit.first_sample + sample] =
                std::inner_product(values, values + points, &own.basis[(visit.first_row + sample) * points], 0.0);
          }
        }
      }
    }
    for (std::int64_t sample = 0; sample < samples; ++sample) clip_variances(&means[sample], samples);
    return means;
  }

  bool windows_;
  bool walls_begin_anew_ = false;
  std::list<Part> parts_;
};

}  // namespace

MonitorKind averages_kind() {
  return monitor_kind<Averages>(Option::group(
      "averages", "Averages over time for ParaView, which opens averages.vtkhdf.series. They go on across restarts.",
      with_time_average(
          "false", {Option::boolean("windows", "Whether averaging begins anew after each file.").defaults_to("false"),
                    Option::list("boundaries",
                                 "Each gets a series of its own, averages-NAME.vtkhdf.series. A wall's has the mean "
                                 "shear, heat flux and y+ too.",
                                 Option::text("", ""))
                        .optional()})));
}

}  // namespace yoke::fr
