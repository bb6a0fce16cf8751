#include "convert/convert.hpp"

#include "convert/conversion.hpp"
#include "convert/deck_text.hpp"

namespace yoke::flow::pyfr {
namespace {

YAML::Node convert_backend(Section& section) {
  section.pass_over(
      {"memory-model", "autotune-ifac", "collect-wait-times", "collect-wait-times-len", "rank-allocator"});
  YAML::Node backend;
  put_text(backend, "precision", section.choice("precision", {"double", "single"}, "double"), "double");
  return backend;
}

void append(YAML::Node& block, const YAML::Node& more) {
  for (const auto& entry : more) block.force_insert(entry.first, entry.second);
}

YAML::Node convert_flow(Conversion& conversion, YAML::Node& checkpoint) {
  YAML::Node flow;
  flow["mesh"]["file"] = conversion.mesh.path;
  convert_equations(conversion, flow);
  YAML::Node scheme;
  convert_scheme(conversion, scheme);
  YAML::Node problem;
  convert_states(conversion, problem);
  convert_turbulence(conversion, problem);
  convert_time(conversion, problem);
  convert_monitors(conversion, problem);
  convert_writers(conversion, problem, checkpoint);

  // These two come early in a deck, but are whole only now.
  put_block(flow, "gas", conversion.gas);
  append(flow, scheme);
  put_block(flow, "define", conversion.names.definitions());
  append(flow, problem);
  return flow;
}

}  // namespace

std::string convert(const Ini& ini, const MeshOutline& mesh) {
  Conversion conversion(ini, mesh);
  conversion.findings.note("Converted from the PyFR case " + std::filesystem::path(ini.file).filename().string() + ".");
  for (const std::string& name : ini.dropped) conversion.findings.note("[" + name + "] is dropped, by --drop.");
  YAML::Node deck;
  YAML::Node checkpoint;
  put_text(deck, "solver", "flow");
  put_block(deck, "backend", convert_backend(conversion.open("backend")));
  put_block(deck, "flow", convert_flow(conversion, checkpoint));
  put_block(deck, "checkpoint", checkpoint);
  conversion.report_unread();
  conversion.findings.throw_refusals(ini.file);
  return deck_text(conversion.findings.notes(), deck);
}

}  // namespace yoke::flow::pyfr
