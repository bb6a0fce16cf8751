// A plugin whose author left a file out of its build.
#include <yoke/plugin.hpp>

void forgotten_options(yoke::Registry& registry);

YOKE_PLUGIN("lacking", registry) { forgotten_options(registry); }
