// A plugin of another SDK version, which must be refused before any of its code runs.
#include <cstdlib>
#include <yoke/plugin.hpp>

#undef YOKE_SDK_VERSION
#define YOKE_SDK_VERSION 0

__attribute__((constructor)) static void on_load() { std::abort(); }

YOKE_PLUGIN("stale", registry) { registry = {}; }
