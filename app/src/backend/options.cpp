#include "backend/options.hpp"

#include <regex>
#include <yoke/tuner.hpp>

namespace yoke {
namespace {

const std::vector<std::string> policies = {"auto", "local-rank", "round-robin"};

}  // namespace

Option backend_options() {
  const auto automatic = [] { return Option::choice("", "", {"auto"}); };
  const auto threads = [] { return Option::integer("", "").between(1, most_threads_in_block); };
  return Option::group(
      "backend", "How the run uses the machine. The defaults suit any cluster.",
      {Option::either(
           "device-id", "The GPU of each rank: a policy, an ordinal, ordinals by local rank, or a UUID.",
           {Option::choice("", "", policies), Option::integer("", "").at_least(0),
            Option::list("", "", Option::integer("", "").at_least(0)).at_least(1), Option::text("", "a UUID")})
           .defaults_to("auto"),
       Option::choice("mpi-type",
                      "`standard` copies messages through the host; `cuda-aware` gives MPI the GPU's memory.",
                      {"auto", "standard", "cuda-aware"})
           .defaults_to("auto"),
       Option::either("gimmik-max-nnz", "The most non-zeros that a constant matrix may have to get a generated kernel.",
                      {automatic(), Option::integer("", "").at_least(0)})
           .defaults_to("auto"),
       Option::either("block-1d", "Threads in a block of a pointwise kernel over a list.", {automatic(), threads()})
           .defaults_to("auto"),
       Option::either("block-2d", "Elements and points in a block of a pointwise kernel over both.",
                      {automatic(), Option::list("", "", threads()).between(2, 2)})
           .defaults_to("auto"),
       Option::choice("precision", "The floating-point type of the solver's state.", {"double", "single"})
           .defaults_to("double")});
}

void check_device_id(const Value& device_id) {
  if (device_id.is_list()) return;
  const std::string& text = device_id.text();
  const std::regex ordinal_or_uuid("[0-9]{1,9}|(gpu-)?[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", std::regex::icase);
  if (std::count(policies.begin(), policies.end(), text) > 0 || std::regex_match(text, ordinal_or_uuid)) return;
  device_id.fail('"' + text + "\" is no policy, ordinal or UUID",
                 suggest_name(text, policies) + " Ordinals start at 0, and `nvidia-smi -L` prints UUIDs.");
}

}  // namespace yoke
