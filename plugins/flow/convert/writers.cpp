#include <fmt/format.h>

#include "convert/conversion.hpp"

namespace yoke::flow::pyfr {
namespace {

void refuse_post_action(Section& section) {
  section.pass_over({"post-action-mode"});
  if (section.has("post-action")) section.refuse("post-action", "Yoke runs no command after it writes a file");
}

/// Gives the boundary that the writer is limited to, or "" for the whole domain.
std::string read_region(Conversion& conversion, Section& section) {
  const std::string region = section.text("region", "*");
  section.pass_over({"region-type", "region-expand"});
  if (region == "*") return "";
  std::string boundary = conversion.boundary_named(region);
  if (boundary.empty()) {
    section.refuse("region", "Yoke writes the whole domain, or a boundary with a condition");
    return "";
  }
  section.number("region-expand", {"0", 0, 0}, 0);
  section.note("Yoke writes the boundary's faces, and not the elements behind them.");
  return boundary;
}

YAML::Node convert_fields(Conversion& conversion, YAML::Node& checkpoint) {
  std::optional<double> interval;
  std::set<std::string> regions;
  bool writes_gradients = false;
  for (Section* section : conversion.open_plugins("writer")) {
    const double own = section->number("dt-out", positive);
    if (own != interval.value_or(own))
      section->refuse("dt-out", "Yoke writes all fields at the first writer's interval");
    interval = interval.value_or(own);
    regions.insert(read_region(conversion, *section));
    refuse_post_action(*section);
    if (!section->flag("write-gradients")) continue;
    writes_gradients = true;
    section->note("The gradients are of the primitive variables.");
  }
  YAML::Node fields;
  if (!interval) return fields;
  put_number(fields, "every", *interval);
  // PyFR can restart only from a file of the whole domain.
  if (regions.erase("") > 0) {
    put_number(checkpoint, "every", *interval);
  } else {
    put_text(fields, "domain", "false");
  }
  put_block(fields, "boundaries", YAML::Node(std::vector<std::string>(regions.begin(), regions.end())));
  if (writes_gradients) {
    for (const std::string& name : conversion.names.gradients()) fields["of"][name] = name;
  }
  return fields;
}

YAML::Node convert_averages(Conversion& conversion, Section& section) {
  section.holds_formulas = true;
  section.pass_over({"precision", "region-type", "region-expand"});
  section.choice("region", {"*"}, "*");
  refuse_post_action(section);
  if (section.text("std-mode", "summary") != "summary") section.refuse("std-mode", "Yoke has no standard deviations");
  for (const std::string& key : section.keys("fun-avg-")) section.refuse(key, "Yoke has no functions of averages");
  if (section.keys("avg-").empty()) section.refuse("avg-NAME", "there is nothing to average");

  YAML::Node quantities;
  UniqueNames names;
  for (const std::string& key : section.keys("avg-")) {
    put_text(quantities, names.take(key == "avg-" ? key : key.substr(4)),
             conversion.formula(section, key, Variables::PrimitiveAndGradients));
  }
  YAML::Node averages;
  put_block(averages, "of", quantities);
  put_number(averages, "from", section.number("tstart", not_negative, 0), 0);
  put_number(averages, "sample-steps", section.number("nsteps", count_from_one));
  put_number(averages, "every", section.number("dt-out", positive));
  if (section.choice("mode", {"windowed", "continuous"}, "windowed") == "windowed")
    put_text(averages, "windows", "true");
  return averages;
}

}  // namespace

void convert_writers(Conversion& conversion, YAML::Node& flow, YAML::Node& checkpoint) {
  const std::vector<Section*> averages = conversion.open_plugins("tavg");
  for (Section* section : averages) {
    if (section == averages.front()) {
      put_block(flow, "averages", convert_averages(conversion, *section));
    } else {
      section->refuse_whole(fmt::format("Yoke keeps one set of averages, and [{}] is the first", averages[0]->name()));
    }
  }
  put_block(flow, "fields", convert_fields(conversion, checkpoint));
}

}  // namespace yoke::flow::pyfr
