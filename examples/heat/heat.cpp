// Heat conduction round a ring of length 1, by explicit finite differences. Each rank has a run of cells.
#include <yoke/checkpoint.hpp>
#include <yoke/exchange.hpp>
#include <yoke/plugin.hpp>

#include "stencil.hpp"

using namespace yoke;

class Heat : public RestartableSolver {
 public:
  Heat(const Value& options, const Environment& environment)
      : options_(options), ranks_(environment.ranks), cells_(options["cells"].integer()) {
    if (cells_ < ranks_.size()) options["cells"].fail("there are fewer cells than ranks", "Use fewer ranks.");
  }
  std::string description() const override { return std::to_string(cells_) + " cells"; }
  std::size_t device_bytes() const override { return 2 * (own_.count + 2) * sizeof(double); }

  void set_up(const Backend& backend) override {
    std::vector<double> start = {0};  // The first and last entries are ghosts of the neighbours' cells.
    for (const auto cell : own_.keys()) start.push_back(std::sin(2 * M_PI * static_cast<double>(cell) * dx_));
    start.push_back(0);
    u_ = to_device(execution_space(), "heat::temperature", start);
    change_ = DeviceArray<double>("heat::change", u_.size());
    const int right = (ranks_.rank() + 1) % ranks_.size(), left = (ranks_.rank() + ranks_.size() - 1) % ranks_.size();
    enum Tag { leftwards, rightwards };  // On one or two ranks, both neighbours are the same rank.
    halo_ =
        NeighbourExchange(backend, {Message(left, u_, 1, 1, leftwards), Message(right, u_, own_.count, 1, rightwards)},
                          {Message(left, u_, 0, 1, rightwards), Message(right, u_, own_.count + 1, 1, leftwards)});
  }

  void solve(Context& context) override {
    const double end = options_["end"].number(), rate = options_["diffusivity"].number() / (dx_ * dx_);
    while (time_ < end) {
      const double dt = std::min(1 / (6 * rate), end - time_);  // At 1/6 the errors in time and space cancel.
      step(execution_space(), rate * dt);
      time_ += dt;
      context.progress(time_ / end, "t = " + std::to_string(time_), "");
      context.offer_checkpoint(time_);
    }
    double squares = 0;
    for (const double value : own_values()) squares += value * value;
    context.result("rms", std::sqrt(ranks_.sum(squares) * dx_));
  }

  // nvcc takes lambdas only in public functions. They copy the views, and never `this`.
  void step(const ExecutionSpace& space, double fourier) {
    const DeviceArray<double> u = u_, change = change_;
    const auto find = KOKKOS_LAMBDA(std::int64_t i) { change(i) = change_in_step(u(i - 1), u(i), u(i + 1), fourier); };
    const auto apply = KOKKOS_LAMBDA(std::int64_t i) { u(i) += change(i); };
    halo_->start(space);
    Kokkos::parallel_for("heat::interior", Range(space, 2, std::max<std::int64_t>(2, own_.count)), find);
    halo_->finish(space);  // The interior has hidden the exchange.
    for (const auto i : {std::int64_t{1}, own_.count}) Kokkos::parallel_for("heat::edge", Range(space, i, i + 1), find);
    Kokkos::parallel_for("heat::apply", Range(space, 1, own_.count + 1), apply);
  }

  std::string fingerprint() const override { return description(); }
  void save(CheckpointWriter& checkpoint) override {
    checkpoint.put("heat/time", {time_});
    checkpoint.put_rows("heat/temperature", own_.keys(), 1, own_values());
  }
  void restore(const CheckpointReader& checkpoint) override {
    time_ = checkpoint.numbers("heat/time").at(0);
    if (time_ > options_["end"].number()) options_["end"].fail("the checkpoint is past this", "Give a later end.");
    copy_to_device(execution_space(), part_of(u_, 1, own_.count), checkpoint.rows("heat/temperature", own_.keys(), 1));
  }

 private:
  std::vector<double> own_values() const { return to_host(execution_space(), part_of(u_, 1, own_.count)); }

  Value options_;
  Communicator ranks_;
  std::int64_t cells_;
  Slice own_ = ranks_.slice_of(cells_);
  double dx_ = 1 / static_cast<double>(cells_), time_ = 0;
  DeviceArray<double> u_, change_;
  std::optional<NeighbourExchange> halo_;
};

YOKE_PLUGIN("heat", registry) {
  registry.add_solver<Heat>(Option::group("heat", "Heat conduction round a ring, from a sine wave.",
                                          {Option::integer("cells", "Round the ring.").at_least(3).defaults_to("64"),
                                           Option::number("diffusivity", "Thermal.").above(0).defaults_to("1"),
                                           Option::number("end", "The final time.").at_least(0).stopping_rule()}));
}
