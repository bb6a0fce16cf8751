#include "options.hpp"

#include <yoke/share.hpp>

namespace yoke::tomo {

Option options() {
  const auto row = [](const char* name, const char* help) { return Option::integer(name, help).at_least(0); };
  return Option::group(
      "tomo", "Parallel-beam filtered back-projection of a Data Exchange scan.",
      {Option::path("data", "An HDF5 file with /exchange/data, data_white, theta and, if there is one, data_dark."),
       Option::either("rows",
                      "The detector rows to reconstruct, as a list or as {first: 0, last: 9}; all unless given.",
                      {Option::list("", "", row("", "")).at_least(1),
                       Option::group("", "", {row("first", "The first row."), row("last", "The last row.")})})
           .optional(),
       Option::number("centre", "The column of the rotation axis, from 0; found from the data unless given.")
           .optional(),
       Option::choice("filter", "The ramp is sharpest, and Hann's has the least noise.",
                      {"ramp", "shepp-logan", "hann"})
           .defaults_to("ramp"),
       Option::choice("angle-unit", "The unit of theta; degrees unless given.", {"degrees", "radians"}).optional(),
       Option::integer("batch-rows", "The rows on the device at a time; as many as fit in 1 GiB unless given.")
           .at_least(1)
           .optional(),
       share_option()});
}

}  // namespace yoke::tomo
