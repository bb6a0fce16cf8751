#include "convert/conversion.hpp"

#include <fmt/format.h>

namespace yoke::flow::pyfr {

Conversion::Conversion(const Ini& source, const MeshOutline& outline)
    : ini(source), mesh(outline), names(outline.dim), interpolator_(source.file) {
  for (const IniSection& section : ini.sections) sources_[section.name] = &section;
}

Section& Conversion::open(const std::string& name) {
  Section& section = opened_.try_emplace(name, ini, sources_[name], name, interpolator_, findings).first->second;
  section.may_lack_keys = has_other_equations;
  return section;
}

std::vector<Section*> Conversion::open_plugins(const std::string& name) {
  std::vector<Section*> found;
  for (const IniSection& section : ini.sections) {
    if (!starts_with(section.name + "-", "soln-plugin-" + name + "-")) continue;
    found.push_back(&open(section.name));
    found.back()->pass_over(
        {"file", "file-format", "file-dataset", "header", "flushsteps", "basedir", "basename", "async-timeout"});
    if (name != "nancheck") findings.note("Output goes to the run's folder, with Yoke's file names and formats.");
  }
  return found;
}

void Conversion::report_unread() {
  for (const IniSection& section : ini.sections) {
    if (opened_.count(section.name) > 0) {
      open(section.name).report_unread_keys();
    } else if (starts_with(section.name, "backend-")) {
      open(section.name).note("is left out: Yoke sets up its devices itself.");
    } else {
      open(section.name).refuse_whole("Yoke has nothing for this section");
    }
  }
}

std::string Conversion::boundary_named(const std::string& name) const {
  for (const MeshOutline::Boundary& boundary : mesh.boundaries) {
    if (lower_case(boundary.name) != lower_case(name)) continue;
    if (ini.find(condition_section(ini, boundary.name)) != nullptr) return boundary.name;
  }
  return "";
}

void put_number(YAML::Node& block, const std::string& key, double value, std::optional<double> usual) {
  if (value != usual) block.force_insert(key, fmt::to_string(value));
}

void put_text(YAML::Node& block, const std::string& key, const std::string& value, const std::string& usual) {
  if (value != usual) block.force_insert(key, value);
}

void put_block(YAML::Node& block, const std::string& key, const YAML::Node& value) {
  if (value.size() > 0) block.force_insert(key, value);
}

void put_unless_zero(YAML::Node& block, const std::string& key, const std::string& formula) {
  if (parse_number(formula) != 0.0) block.force_insert(key, formula);
}

void compare_quadrature(Section& section, int degree) {
  for (const std::string& key : section.keys("quad-")) {
    if (starts_with(key, "quad-deg") && section.number(key, count_from_zero) > degree) {
      section.refuse(key, fmt::format("Yoke's rule here has a degree of at most {}; remove the key to use it", degree));
    } else if (starts_with(key, "quad-deg") || starts_with(key, "quad-pts") || key == "quad-npts") {
      section.pass_over({key});
      section.note(key + " is left out: Yoke integrates by its own rule.");
    }
  }
}

}  // namespace yoke::flow::pyfr
