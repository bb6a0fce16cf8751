#include "convert/conversion.hpp"

namespace yoke::flow::pyfr {
namespace {

bool is_projected(Conversion& conversion, Section& section) {
  const double general_degree = section.number("quad-deg", count_from_zero, 0);
  std::size_t projected_shapes = 0;
  for (const std::string& shape : conversion.mesh.shapes) {
    section.pass_over({"quad-pts-" + shape});
    if (section.number("quad-deg-" + shape, count_from_zero, 0) + general_degree > 0) ++projected_shapes;
  }
  if (projected_shapes == 0) return false;
  if (projected_shapes < conversion.mesh.shapes.size()) {
    section.refuse("quad-deg", "Yoke projects on every shape or on none, so give this key");
  }
  section.note("The projection is by Yoke's own rule of integration.");
  return true;
}

YAML::Node convert_initial(Conversion& conversion) {
  Section& section = conversion.open("soln-ics");
  section.is_essential = section.holds_formulas = true;
  const auto formula = [&](const std::string& key) { return conversion.formula(section, key, Variables::Position); };
  YAML::Node initial;
  put_text(initial, "rho", formula("rho"));
  for (const std::string& key : conversion.names.velocities()) put_unless_zero(initial, key, formula(key));
  put_text(initial, "p", formula("p"));
  if (is_projected(conversion, section)) put_text(initial, "project", "true");
  return initial;
}

YAML::Node convert_source(Conversion& conversion) {
  Section& section = conversion.open("solver-plugin-source");
  section.holds_formulas = true;
  const auto formula = [&](const std::string& key) { return conversion.formula(section, key, Variables::Conserved); };
  YAML::Node source;
  if (!section.exists()) return source;
  put_unless_zero(source, "mass", formula("rho"));
  put_unless_zero(source, "momentum-x", formula("rhou"));
  put_unless_zero(source, "momentum-y", formula("rhov"));
  if (conversion.mesh.dim == 3) put_unless_zero(source, "momentum-z", formula("rhow"));
  put_unless_zero(source, "energy", formula("E"));
  return source;
}

}  // namespace

void convert_states(Conversion& conversion, YAML::Node& flow) {
  put_block(flow, "initial", convert_initial(conversion));
  put_block(flow, "boundaries", convert_boundaries(conversion));
  put_block(flow, "source", convert_source(conversion));
}

}  // namespace yoke::flow::pyfr
