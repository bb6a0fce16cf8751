#include <list>
#include <yoke/format.hpp>
#include <yoke/fr_solver/monitors/monitors.hpp>

#include "monitors/wall_fields.hpp"

namespace yoke::fr {
namespace {

class Fields final : public Monitor {
 public:
  explicit Fields(const MonitorInput& input)
      : Monitor(input, input.cadence()),
        layout_(input.layout()),
        expressions_(input.options["of"], input.scope),
        precision_(input.options["precision"].text() == "single" ? Precision::Single : Precision::Double) {
    const Value& options = input.options;
    for (const Variable& variable : input.system.visible())
      arrays_.push_back({variable.name, static_cast<int>(variable.keys.size())});
    for (const PointArray& array : arrays_) {
      if (options["of"].has(array.name))
        options["of"][array.name].fail("every file has this already", "Choose another name.");
    }
    for (const std::string& name : expressions_.names) arrays_.push_back({name});
    if (options["domain"].boolean()) parts_.push_back({"fields", domain_cells(input.scheme)});
    for (const Value& boundary : options["boundaries"].items()) {
      const std::string name = "boundary-" + plain_name(boundary.text());
      if (std::any_of(parts_.begin(), parts_.end(), [&](const Part& part) { return part.name == name; })) continue;
      const int number = input.boundary(boundary, boundary.text());
      parts_.push_back({name, boundary_cells(input.scheme, number)});
      if (!WallFields::exist(input.scheme.settings, number)) continue;
      Part& part = parts_.back();
      part.wall = std::make_unique<WallFields>(input, number, part.visible->samples, arrays_);
      device_bytes_ += part.wall->device_bytes();
    }
    if (parts_.empty())
      options.fail("this leaves nothing to write", "Name some boundaries, or leave out  domain: false");
    const std::size_t each = (layout_.values + expressions_.count()) * (precision_ == Precision::Single ? 4 : 8) +
                             (expressions_.reads.position() ? sizeof(Point) : 0);
    for (const Part& part : parts_) device_bytes_ += part.visible->samples.size() * each;
  }

  std::size_t device_bytes() const override { return device_bytes_; }

  void set_up(Field& field) override {
    for (Part& part : parts_) {
      part.sampler = field.sampler()->values_at(part.visible->samples, layout_, expressions_,
                                                part.wall ? Precision::Double : precision_);
      part.series =
          std::make_unique<FieldSeries>(part.name, std::move(part.visible->cells),
                                        part.wall ? joined(arrays_, part.wall->arrays()) : arrays_, precision_, ranks_);
      if (part.wall) part.wall->set_up(field);
      part.visible.reset();
    }
  }

  void start(Context& context) override {
    for (Part& part : parts_) part.series->claim(context);
  }

  void record(const Moment& now, Context& context) override {
    for (Part& part : parts_) {
      replace_if_repeated(context.series(part.name), now.time);
      if (part.wall) {
        write_wall(part, now.time, context);
      } else {
        part.series->write_lent(context, now.time, [&] { return part.sampler->queue_values(now.time); });
      }
    }
  }

  void poll() override {
    for (Part& part : parts_) part.series->poll();
  }

  void finish() override {
    for (Part& part : parts_) part.series->finish();
  }

 private:
  struct Part {
    std::string name;
    std::optional<VisibleCells> visible;  ///< Until set-up.
    std::unique_ptr<WallFields> wall = {};
    std::unique_ptr<SampleValues> sampler = {};
    std::vector<double> doubles = {};  ///< With `singles`, a wall's values while they are written.
    std::vector<float> singles = {};
    std::unique_ptr<FieldSeries> series = {};
  };

  /// A wall has few points, so the host joins its arrays.
  void write_wall(Part& part, double time, Context& context) const {
    const std::vector<double> state = part.sampler->fetch(time);
    const std::vector<double> loads = part.wall->at_nodes(part.wall->measure(time));
    part.series->write_lent(context, time, [&] {
      part.doubles = joined(state, loads);
      if (precision_ == Precision::Double) return FieldValues(part.doubles);
      part.singles.assign(part.doubles.begin(), part.doubles.end());
      return FieldValues(part.singles);
    });
  }

  SampleLayout layout_;
  Expressions expressions_;
  Precision precision_;
  std::vector<PointArray> arrays_;
  std::list<Part> parts_;
  std::size_t device_bytes_ = 0;
};

}  // namespace

MonitorKind fields_kind(const SystemDescription& system) {
  std::vector<std::string> names;
  for (const Variable& variable : system.visible()) names.push_back(variable.name);
  return monitor_kind<Fields>(Option::group(
      "fields", "The " + listed(names) + " for ParaView, which opens fields.vtkhdf.series.",
      with_cadence(
          {expressions_option("More arrays to write.").defaults_to("{}"),
           Option::boolean("domain", "Whether to write the whole domain.").defaults_to("true"),
           Option::list("boundaries",
                        "Each gets a series of its own, boundary-NAME.vtkhdf.series. A wall's has the shear, heat flux "
                        "and y+ too.",
                        Option::text("", ""))
               .defaults_to("[]"),
           Option::choice("precision", "The precision of the points and values in the files.", {"single", "double"})
               .defaults_to("single")})));
}

}  // namespace yoke::fr
