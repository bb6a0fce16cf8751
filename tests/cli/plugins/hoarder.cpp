// A plugin that defines a function of Kokkos' library, as one does that was linked with a static Kokkos.
#include <cstdlib>
#include <yoke/plugin.hpp>

namespace Kokkos::Impl {
void copy_of_the_library() {}
}  // namespace Kokkos::Impl

__attribute__((constructor)) static void on_load() { std::abort(); }

YOKE_PLUGIN("hoarder", registry) { registry = {}; }
