#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "convert/conversion.hpp"

namespace yoke::flow::pyfr {
namespace {

/// The innermost tuples or lists of a Python literal. None, after a refusal, unless each is a point of the mesh's
/// space.
std::vector<YAML::Node> read_points(Section& section, const std::string& key, int dim) {
  constexpr std::size_t max_points = 10'000;  // A deck may have 100,000 values.
  std::vector<YAML::Node> points;
  std::vector<std::string> coordinates;
  bool is_valid = true;
  const std::string text = section.text(key) + ")";
  for (std::size_t at = 0, stop = 0; at < text.size(); at = stop + 1) {
    stop = text.find_first_of("()[],", at);
    const std::string_view word = trimmed(std::string_view(text).substr(at, stop - at));
    const auto number = parse_number(word);
    if (number) coordinates.push_back(fmt::to_string(*number));
    is_valid = is_valid && (number || word.empty());
    if (text[stop] == ',' || coordinates.empty()) continue;
    is_valid = is_valid && static_cast<int>(coordinates.size()) == dim && points.size() < max_points;
    if (!is_valid) break;
    points.emplace_back(coordinates);
    coordinates.clear();
  }
  if (is_valid && !points.empty()) return points;
  if (section.has(key))
    section.refuse(key, fmt::format("Yoke needs up to {} points, each as {} numbers in brackets", max_points, dim));
  return {};
}

/// A deck has one monitor of a kind, which fires whenever one of the sections would.
YAML::Node with_shared_cadence(const std::vector<Section*>& sections) {
  std::int64_t shared = 0;
  for (Section* section : sections) shared = std::gcd(shared, std::llround(section->number("nsteps", count_from_one)));
  for (Section* section : sections) {
    if (std::llround(section->number("nsteps", count_from_one)) == shared) continue;
    section->note(fmt::format("shares a file with others of its kind, which gets rows every {} steps.", shared));
  }
  YAML::Node monitor;
  if (!sections.empty()) put_number(monitor, "every-steps", static_cast<double>(shared));
  return monitor;
}

YAML::Node convert_integrals(Conversion& conversion) {
  const std::vector<Section*> sections = conversion.open_plugins("integrate");
  YAML::Node integrals = with_shared_cadence(sections);
  YAML::Node integrands;
  UniqueNames columns;
  columns.take("t");
  for (Section* section : sections) {
    section->holds_formulas = true;
    section->choice("region", {"*"}, "*");
    compare_quadrature(*section, 2 * conversion.order + 1);
    const std::string norm = lower_case(section->text("norm", "none"));
    if (norm != "none" && parse_number(norm) != 1.0)
      section->refuse("norm", "Yoke takes no roots or maxima: integrate the power");
    if (section->keys("int-").empty()) section->refuse("int-NAME", "there is nothing to integrate");
    for (const std::string& key : section->keys("int-")) {
      const std::string formula = conversion.formula(*section, key, Variables::PrimitiveAndGradients);
      // A name with a dot could be that of a probe's result.
      const std::string name = key == "int-" || key.find('.') != key.npos ? key : key.substr(4);
      put_text(integrands, columns.take(name), norm == "none" ? formula : "abs(" + formula + ")");
    }
  }
  put_block(integrals, "of", integrands);
  return integrals;
}

YAML::Node convert_probes(Conversion& conversion) {
  const std::vector<Section*> sections = conversion.open_plugins("sampler");
  YAML::Node probes = with_shared_cadence(sections);
  YAML::Node points;
  int count = 0;
  for (Section* section : sections) {
    section->choice("format", {"primitive"}, "primitive");
    if (section->flag("sample-gradients")) section->refuse("sample-gradients", "Yoke's probes have no gradients");
    for (const YAML::Node& point : read_points(*section, "samp-pts", conversion.mesh.dim)) {
      put_block(points, fmt::format("point-{}", ++count), point);
    }
  }
  put_block(probes, "at", points);
  return probes;
}

YAML::Node convert_forces(Conversion& conversion) {
  const std::size_t prefix_length = std::string_view("soln-plugin-fluidforce-").size();
  YAML::Node forces;
  std::set<std::string> measured;
  for (Section* section : conversion.open_plugins("fluidforce")) {
    const std::string boundary =
        conversion.boundary_named(section->name().substr(std::min(prefix_length, section->name().size())));
    if (boundary.empty()) {
      section->refuse_whole("its name must end in that of a boundary with a condition");
      continue;
    }
    if (!measured.insert(boundary).second) section->refuse_whole("another section measures this boundary");
    YAML::Node force = with_shared_cadence({section});
    compare_quadrature(*section, 2 * conversion.order + 1);
    if (section->has("morigin")) {
      const std::vector<YAML::Node> points = read_points(*section, "morigin", conversion.mesh.dim);
      if (points.size() > 1) section->refuse("morigin", "this must be one point");
      if (points.size() == 1) put_block(force, "about", points[0]);
    }
    put_block(forces, boundary, force);
  }
  return forces;
}

}  // namespace

void convert_monitors(Conversion& conversion, YAML::Node& flow) {
  put_block(flow, "integrals", convert_integrals(conversion));
  put_block(flow, "probes", convert_probes(conversion));
  put_block(flow, "forces", convert_forces(conversion));

  const std::vector<Section*> residuals = conversion.open_plugins("residual");
  for (Section* section : residuals) section->number("norm", {"2", 2, 2}, 2);
  put_block(flow, "residuals", with_shared_cadence(residuals));

  if (!conversion.open_plugins("dtstats").empty()) flow["steps"]["every-steps"] = 1;
  // Yoke checks every stage.
  for (Section* section : conversion.open_plugins("nancheck")) section->pass_over({"nsteps"});
}

}  // namespace yoke::flow::pyfr
