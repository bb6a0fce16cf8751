#include "backend/binding.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

namespace yoke {
namespace {

std::string list_gpus(const Inventory& inventory) {
  std::string text = "This rank sees:";
  for (std::size_t ordinal = 0; ordinal < inventory.gpus.size(); ++ordinal) {
    const Gpu& gpu = inventory.gpus[ordinal];
    text += fmt::format("\n    {}  {}  {}{}", ordinal, gpu.name, gpu.uuid, gpu.exclusive ? "  (exclusive)" : "");
  }
  return text;
}

std::string bare_uuid(std::string uuid) {
  std::transform(uuid.begin(), uuid.end(), uuid.begin(), [](unsigned char c) { return std::tolower(c); });
  return uuid.rfind("gpu-", 0) == 0 ? uuid.substr(4) : uuid;
}

Binding by_local_rank(const LocalRank& local, const Inventory& inventory) {
  const int count = static_cast<int>(inventory.gpus.size());
  if (count == 1) return {0, "local-rank: the only GPU that this rank sees"};
  return {local.index % count, fmt::format("local-rank: local rank {} ({}) {} {} GPUs", local.index, local.source,
                                           local.index < count ? "of" : "wraps round", count)};
}

Binding by_round_robin(const Inventory& inventory) {
  for (int ordinal = 0; ordinal < static_cast<int>(inventory.gpus.size()); ++ordinal) {
    if (inventory.accepts_context(ordinal)) return {ordinal, "round-robin: the first GPU that accepted a context"};
  }
  throw RunError("every GPU is busy: none accepts a context",
                 "An exclusive GPU serves one process, so start no more ranks on a node than it has free GPUs. " +
                     list_gpus(inventory));
}

Binding by_ordinal(const Value& ordinal, const std::string& reason, const Inventory& inventory) {
  if (ordinal.integer() >= static_cast<std::int64_t>(inventory.gpus.size())) {
    ordinal.fail(fmt::format("there is no GPU {}", ordinal.integer()),
                 "Use auto, or one of these. " + list_gpus(inventory));
  }
  return {static_cast<int>(ordinal.integer()), reason};
}

Binding by_list(const Value& list, const LocalRank& local, const Inventory& inventory) {
  const std::vector<Value> ordinals = list.items();
  if (local.index >= static_cast<int>(ordinals.size())) {
    list.fail(fmt::format("the list has no entry for local rank {}", local.index),
              "Give an ordinal for each rank of a node, or use auto.");
  }
  return by_ordinal(ordinals[local.index],
                    fmt::format("the list's entry for local rank {} ({})", local.index, local.source), inventory);
}

Binding by_uuid(const Value& uuid, const Inventory& inventory) {
  for (std::size_t ordinal = 0; ordinal < inventory.gpus.size(); ++ordinal) {
    if (bare_uuid(inventory.gpus[ordinal].uuid) == bare_uuid(uuid.text())) {
      return {static_cast<int>(ordinal), "the UUID in the deck"};
    }
  }
  uuid.fail(fmt::format("no GPU has the UUID \"{}\"", uuid.text()),
            "Use auto, or one of these. " + list_gpus(inventory));
}

Binding by_compute_mode(const LocalRank& local, const Inventory& inventory) {
  const bool exclusive =
      std::all_of(inventory.gpus.begin(), inventory.gpus.end(), [](const Gpu& gpu) { return gpu.exclusive; });
  Binding binding = exclusive ? by_round_robin(inventory) : by_local_rank(local, inventory);
  binding.reason = fmt::format("auto, in {} mode, took {}", exclusive ? "exclusive-process" : "shared", binding.reason);
  return binding;
}

Binding apply_setting(const Value& device_id, const LocalRank& local, const Inventory& inventory) {
  if (device_id.is_list()) return by_list(device_id, local, inventory);
  if (device_id.is_number()) return by_ordinal(device_id, "the ordinal in the deck", inventory);
  if (device_id.text() == "auto") return by_compute_mode(local, inventory);
  if (device_id.text() == "local-rank") return by_local_rank(local, inventory);
  if (device_id.text() == "round-robin") return by_round_robin(inventory);
  return by_uuid(device_id, inventory);
}

}  // namespace

Binding choose_device(const Value& device_id, const LocalRank& local, const Inventory& inventory) {
  if (inventory.gpus.empty()) {
    throw RunError(
        "this Yoke is built for CUDA and finds no GPU: " + inventory.why_none,
        "Run on a GPU node and ask the scheduler for its GPUs; check nvidia-smi and CUDA_VISIBLE_DEVICES; or "
        "use a build of the cpu preset.");
  }
  Binding binding = apply_setting(device_id, local, inventory);
  if (!inventory.accepts_context(binding.ordinal)) {
    throw RunError(fmt::format("GPU {} ({}) is busy: it accepts no context", binding.ordinal, binding.reason),
                   "Set backend.device-id to round-robin, which passes over busy GPUs. " + list_gpus(inventory));
  }
  return binding;
}

}  // namespace yoke
