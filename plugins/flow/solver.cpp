#include "solver.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "deck/mesh_source.hpp"
#include "mesh/connect.hpp"
#include "mesh/distribute.hpp"
#include "mesh/partition.hpp"
#include "mesh/validity.hpp"
#include "restart/definition.hpp"
#include "restart/mesh_record.hpp"
#include "restart/polynomials.hpp"
#include "scheme/initial_state.hpp"

namespace yoke::flow {
namespace {

using FieldMaker = std::unique_ptr<Field> (*)(const Discretisation&, const Backend&);

/// Null for a precision that is not among the build's YOKE_FLOW_PRECISIONS.
FieldMaker field_maker(Precision precision, int dim) {
#ifdef YOKE_FLOW_HAS_SINGLE
  if (precision == Precision::Single) return dim == 3 ? make_field<float, 3> : make_field<float, 2>;
#endif
#ifdef YOKE_FLOW_HAS_DOUBLE
  if (precision == Precision::Double) return dim == 3 ? make_field<double, 3> : make_field<double, 2>;
#endif
  return nullptr;
}

}  // namespace

FlowSolver::FlowSolver(const Value& options, const Environment& environment, const Parts& parts)
    : options_(options), environment_(environment) {
  const Communicator& ranks = environment.ranks;
  if (field_maker(environment.precision, 2) == nullptr) {
    options.fail("this build of flow lacks the precision in backend.precision",
                 "Use the other one, or add it to CMake's YOKE_FLOW_PRECISIONS and build again.");
  }
  WholeMesh whole;
  ranks.on_root([&] { whole.mesh = read_mesh(options); });
  const int dim = static_cast<int>(ranks.max(whole.mesh.dim));
  scheme_.shape_counts.resize(element_shapes);
  for (const Cell& cell : whole.mesh.cells) ++scheme_.shape_counts[static_cast<int>(cell.shape)];
  ranks.sum(scheme_.shape_counts);
  ranks.together([&] {
    scheme_.flow = read_case(options, dim, environment.precision, parts.physics);
    if (!ranks.is_root()) return;
    orient_and_check_cells(whole.mesh, scheme_.flow.order);
    whole.neighbours = connect(whole.mesh, options["boundaries"]);
    whole.owners = partition(whole.mesh, whole.neighbours, ranks.size());
  });
  scheme_.part = distribute(whole, dim, ranks, options["halo"]["periodic-through-mpi"].boolean());
  mesh_warnings_ = whole.mesh.warnings;
  whole = {};
  scheme_.slot_points = most_points_on_a_face();
  ranks.together([&] {
    for (const ElementBlock& block : scheme_.part.blocks)
      scheme_.blocks.emplace_back(block, scheme_.part, scheme_.flow, scheme_.slot_points);
    scheme_.faces = make_face_layout(scheme_.part, scheme_.flow);
    check_initial_state_in_each_element();
  });
  monitors_.emplace(parts.monitors, options, scheme_, ranks);
}

std::vector<std::string> FlowSolver::warnings() const { return joined(mesh_warnings_, monitors_->warnings()); }

int FlowSolver::most_points_on_a_face() const {
  int most = 0;
  for (int shape = 0; shape < element_shapes; ++shape) {
    if (scheme_.shape_counts[shape] == 0) continue;
    for (const FaceInfo& face : info(static_cast<Shape>(shape)).faces)
      most = std::max(most, points_on_face(face.shape, scheme_.flow.order, scheme_.flow.anti_aliasing));
  }
  return most;
}

double FlowSolver::solution_points() const {
  double points = 0;
  for (int shape = 0; shape < element_shapes; ++shape)
    points += scheme_.shape_counts[shape] *
              static_cast<double>(lattice(static_cast<Shape>(shape), scheme_.flow.order).size());
  return points;
}

std::string FlowSolver::description() const {
  std::vector<std::string> counts;
  for (int shape = 0; shape < element_shapes; ++shape) {
    if (scheme_.shape_counts[shape] > 0)
      counts.push_back(fmt::format("{:.0f} {}", scheme_.shape_counts[shape], info(static_cast<Shape>(shape)).plural));
  }
  return fmt::format("{} on {} at order {}: {:.0f} solution points",
                     scheme_.flow.physics.viscous ? "Navier-Stokes" : "Euler", fmt::join(counts, ", "),
                     scheme_.flow.order, solution_points());
}

std::size_t FlowSolver::device_bytes() const {
  return scheme_.device_bytes(environment_.precision == Precision::Single ? sizeof(float) : sizeof(double)) +
         monitors_->device_bytes();
}

std::string FlowSolver::describe_element(int element) const {
  return flow::describe_element(scheme_.part.elements[element].tag, scheme_.part.map(element), scheme_.flow.dim);
}

void FlowSolver::refuse_initial_state(int element) const {
  options_["initial"].fail("the state is not physical in " + describe_element(element),
                           "Every value must be finite there, and rho and p positive.");
}

/// Lets `yoke check` find most bad initial states. The device checks every point.
void FlowSolver::check_initial_state_in_each_element() {
  for (const Block& block : scheme_.blocks) {
    // A solution point, since a formula may be singular at the centre.
    const Sites site(block.shape, scheme_.part.geometric_order, {block.reference.points[0]});
    for (int element = block.first; element < block.first + block.count; ++element) {
      const auto state = initial_state_at(scheme_.flow, scheme_.part.map(element).position(site, 0));
      if (!state) refuse_initial_state(element);
      clues_.add(*state, scheme_.flow);
    }
  }
}

void FlowSolver::set_up(const Backend& backend) {
  field_ = field_maker(environment_.precision, scheme_.flow.dim)(scheme_, backend);
  field_->initialise();
  const auto fault = field_->first_fault();
  backend.ranks.together([&] {
    if (fault) refuse_initial_state(fault->element);
  });
  stepper_.emplace(scheme_.flow, *field_, environment_.ranks, solution_points() * (scheme_.flow.dim + 2),
                   monitors_->set_up(*field_));
  watch_.emplace(scheme_, *field_, *stepper_, environment_.ranks);
}

std::string FlowSolver::fingerprint() const { return mesh_fingerprint(scheme_, environment_.ranks); }

void FlowSolver::save(CheckpointWriter& checkpoint) {
  save_geometry(checkpoint, scheme_);
  save_polynomials(checkpoint, "flow/solution", scheme_, scheme_.flow.dim + 2, field_->solution(),
                   environment_.precision);
  stepper_->save(checkpoint);
  watch_->save(checkpoint);
  monitors_->save(checkpoint);
}

void FlowSolver::restore(const CheckpointReader& checkpoint) {
  Polynomials solution;
  environment_.ranks.together([&] {
    check_same_geometry(checkpoint, scheme_);
    solution = restore_polynomials(checkpoint, "flow/solution", scheme_, scheme_.flow.dim + 2);
  });
  field_->set_solution(solution.values, !solution.changed_order);
  stepper_->restore(checkpoint);
  check_restart(checkpoint);
  watch_->restore(checkpoint);
  monitors_->restore(checkpoint);
}

void FlowSolver::check_restart(const CheckpointReader& checkpoint) const {
  const double time = stepper_->schedule().time();
  const char* remedy = "Give a later flow.time.end, or start anew with another --output.";
  if (time > scheme_.flow.end)
    options_["time"]["end"].fail(fmt::format("the checkpoint is already at t = {}", time), remedy);
  if (time < scheme_.flow.end || time == 0) return;
  if (const std::string key = changed_physics(checkpoint.deck()["flow"], options_); !key.empty()) {
    checkpoint.refuse(
        fmt::format(
            "flow.{} has changed, but the run is already at its end, so the results would be those of the earlier deck",
            key),
        remedy);
  }
}

}  // namespace yoke::flow
