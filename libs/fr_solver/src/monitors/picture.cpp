#include <fmt/format.h>

#include <algorithm>
#include <yoke/format.hpp>
#include <yoke/fr/sampling/locate.hpp>
#include <yoke/fr_solver/monitors/monitors.hpp>
#include <yoke/picture.hpp>

#include "output/raster.hpp"

namespace yoke::fr {
namespace {

std::pair<double, double> read_range(const Value& list, Scope& scope) {
  const std::pair range(scope.constant(list.items()[0]), scope.constant(list.items()[1]));
  if (!(range.first < range.second)) list.fail("this range does not rise", "Give the lower end first.");
  return range;
}

Window read_window(const MonitorInput& input) {
  const Value& options = input.options;
  const int across = options["across"].text()[0] - 'x';
  if (input.scheme.settings.dim == 2 && across != 2)
    options["across"].fail("the mesh is two-dimensional", "Remove this key.");
  Window window{{across == 0 ? 1 : 0, across == 2 ? 1 : 2, across}, {}, {}, 0, 0};
  const auto [lowest, highest] = extent_of(input.scheme.part, input.ranks);
  for (int k = 0; k < 2; ++k) {
    const char* key = k == 0 ? "horizontal" : "vertical";
    std::tie(window.lower[k], window.upper[k]) = options.has(key)
                                                     ? read_range(options[key], input.scope)
                                                     : std::pair(lowest[window.axes[k]], highest[window.axes[k]]);
  }
  window.lower[2] = window.upper[2] =
      options.has("at") ? input.scope.constant(options["at"]) : (lowest[across] + highest[across]) / 2;
  const Point size = window.upper - window.lower;
  const auto pixels = [&](double side) {
    return std::max(16, static_cast<int>(std::lround(options["size"].number() * side / std::max(size[0], size[1]))));
  };
  window.width = pixels(size[0]);
  window.height = pixels(size[1]);
  return window;
}

class Picture final : public Monitor {
 public:
  explicit Picture(const MonitorInput& input)
      : Monitor(input, input.cadence()),
        layout_(input.layout()),
        expressions_(input.options["of"], input.scope),
        ranges_(expressions_.count()),
        window_(read_window(input)),
        raster_(input.scheme, window_) {
    const std::vector<std::string>& names = expressions_.names;
    for (const Value& range : input.options["ranges"].items()) {
      const auto name = std::find(names.begin(), names.end(), range.key());
      if (name == names.end()) range.fail("\"of\" has no such picture", suggest_name(range.key(), names));
      ranges_[name - names.begin()] = read_range(range, input.scope);
    }
    if (ranks_.sum(static_cast<double>(raster_.pixels.size())) == 0)
      input.options.fail("the picture shows no part of the mesh", "Check at, horizontal and vertical.");
  }

  std::string why_idle(double /*end*/) const override {
    return expressions_.count() == 0 ? " has nothing to draw." : "";
  }

  std::size_t device_bytes() const override {
    return raster_.samples.size() * (layout_.values + 3 + expressions_.count()) * sizeof(double);
  }

  void set_up(Field& field) override {
    sampler_ = field.sampler()->values_at(raster_.samples, layout_, expressions_, Precision::Double);
  }

  void record(const Moment& now, Context& context) override {
    std::vector<double>& times = context.series("picture");
    replace_if_repeated(times, now.time);
    const std::vector<double> samples = sampler_->fetch(now.time);
    for (int k = 0; k < expressions_.count(); ++k) {
      const std::vector<double> values = gather_pixels(samples.data() + (layout_.values + k) * raster_.samples.size());
      const std::string name = fmt::format("picture-{}-{:06}.png", plain_name(expressions_.names[k]), times.size());
      ranks_.on_root([&] { write_picture(context.output_file(name), window_.width, values, ranges_[k], now.time); });
    }
    times.push_back(now.time);
  }

 private:
  /// A pixel that ranks share gets their mean, and one that none has is NaN.
  std::vector<double> gather_pixels(const double* at_samples) const {
    const std::size_t count = std::size_t{1} * window_.width * window_.height;
    std::vector<double> sums(2 * count);
    for (const Raster::Pixel& pixel : raster_.pixels) {
      const double base = at_samples[pixel.samples[0]];
      sums[pixel.index] = base;
      for (int k = 1; k < 4; ++k) sums[pixel.index] += pixel.weights[k] * (at_samples[pixel.samples[k]] - base);
      sums[count + pixel.index] = 1;
    }
    ranks_.sum(sums);
    for (std::size_t pixel = 0; pixel < count; ++pixel)
      sums[pixel] = sums[count + pixel] > 0 ? sums[pixel] / sums[count + pixel] : NAN;
    sums.resize(count);
    return sums;
  }

  SampleLayout layout_;
  Expressions expressions_;
  std::vector<std::optional<std::pair<double, double>>> ranges_;
  Window window_;
  Raster raster_;
  std::unique_ptr<SampleValues> sampler_;
};

}  // namespace

MonitorKind picture_kind() {
  const auto range = [](const char* name, const char* help) {
    return Option::list(name, help, Option::expression("", "")).between(2, 2);
  };
  return monitor_kind<Picture>(Option::group(
      "picture", "Pictures of a 2D domain or of a plane of a 3D one, as picture-NAME-000000.png and so on.",
      with_cadence(
          {expressions_option("What to draw."),
           Option::map("ranges", "The ends of colour bars.",
                       range("NAME", "The lower and upper end; by default the range of each picture's values."))
               .defaults_to("{}"),
           Option::choice("across", "The axis normal to the plane. Of the other two, the first points right.",
                          {"x", "y", "z"})
               .defaults_to("z"),
           Option::expression("at", "The plane's place on that axis; the middle unless given.").optional(),
           range("horizontal", "The left and right edges; the mesh's unless given.").optional(),
           range("vertical", "The lower and upper edges.").optional(),
           Option::integer("size", "Pixels along the longer side.").between(16, 4096).defaults_to("800")})));
}

}  // namespace yoke::fr
