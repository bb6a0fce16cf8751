#pragma once

#include <yoke/fingerprint.hpp>
#include <yoke/registry.hpp>

/// Opens a plugin's one entry point: `YOKE_PLUGIN("heat", registry) { registry.add_solver<Heat>(options()); }`
/// The fingerprint goes into an ELF note, which the host can read without running any of the library's code.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are a literal to join and a name to declare.
#define YOKE_PLUGIN(name, registry)                                                                          \
  __attribute__((section(".note.yoke"), used,                                                                \
                 aligned(4))) static const yoke::FingerprintNote<sizeof("name=" name "\n" YOKE_FINGERPRINT)> \
      yoke_fingerprint_note = {sizeof("Yoke"), sizeof("name=" name "\n" YOKE_FINGERPRINT), 1, "Yoke",        \
                               "name=" name "\n" YOKE_FINGERPRINT};                                          \
  extern "C" __attribute__((visibility("default"))) void yoke_register_plugin(yoke::Registry& registry)
// NOLINTEND(bugprone-macro-parentheses)
