#pragma once

#include "convert/formulas.hpp"
#include "convert/mesh_outline.hpp"

namespace yoke::flow::pyfr {

/// What the parts of one conversion share.
class Conversion {
 public:
  Conversion(const Ini& source, const MeshOutline& outline);

  /// A section that is never opened is refused in the end.
  Section& open(const std::string& name);
  /// The sections [soln-plugin-NAME] and [soln-plugin-NAME-SUFFIX], with the keys that only name files passed over.
  std::vector<Section*> open_plugins(const std::string& name);
  void report_unread();
  /// The mesh's spelling of a boundary that has a condition, or "".
  std::string boundary_named(const std::string& name) const;

  std::string formula(Section& section, const std::string& key, Variables variables) {
    return translate_formula(section, key, variables, names);
  }

  const Ini& ini;
  const MeshOutline& mesh;
  Findings findings;
  Names names;
  bool is_viscous = false;
  bool has_other_equations = false;
  int order = 0;
  YAML::Node gas{YAML::NodeType::Map};

 private:
  Interpolator interpolator_;
  std::map<std::string, const IniSection*> sources_;
  std::map<std::string, Section> opened_;
};

/// Leaves out a value that is the deck's default.
void put_number(YAML::Node& block, const std::string& key, double value, std::optional<double> usual = std::nullopt);
void put_text(YAML::Node& block, const std::string& key, const std::string& value, const std::string& usual = "");
void put_block(YAML::Node& block, const std::string& key, const YAML::Node& value);
/// Leaves out a formula that is 0.
void put_unless_zero(YAML::Node& block, const std::string& key, const std::string& formula);

/// Notes a rule of integration that Yoke's own, of this degree, can stand for, and refuses a finer one.
void compare_quadrature(Section& section, int degree);

// Each part adds its keys to the deck's `flow` block, in the order of a hand-written deck.
void convert_equations(Conversion& conversion, YAML::Node& flow);
void convert_scheme(Conversion& conversion, YAML::Node& flow);
void convert_states(Conversion& conversion, YAML::Node& flow);
void convert_turbulence(Conversion& conversion, YAML::Node& flow);
void convert_time(Conversion& conversion, YAML::Node& flow);
void convert_monitors(Conversion& conversion, YAML::Node& flow);
void convert_writers(Conversion& conversion, YAML::Node& flow, YAML::Node& checkpoint);

YAML::Node convert_boundaries(Conversion& conversion);
/// The gas's cp. PyFR knows only cp T, so a case that names no cp gets 1.
double specific_heat(Conversion& conversion);

}  // namespace yoke::flow::pyfr
