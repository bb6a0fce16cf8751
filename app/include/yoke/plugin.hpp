#pragma once

#include <yoke/fingerprint.hpp>
#include <yoke/registry.hpp>

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are literals to join and a name to declare.

/// Opens a plugin's one entry point: `YOKE_PLUGIN("heat", registry) { registry.add_solver<Heat>(options()); }`
#define YOKE_PLUGIN(name, registry) YOKE_ENTRY_POINT("name=" name "\n" YOKE_FINGERPRINT, registry)

/// The same, with the names of all its commands, such as "train predict" or "". It is then not loaded for any other.
#define YOKE_PLUGIN_WITH_COMMANDS(name, commands, registry) \
  YOKE_ENTRY_POINT("name=" name "\ncommands=" commands "\n" YOKE_FINGERPRINT, registry)

/// The same, for a plugin that adds parts to another's solver. It is loaded whenever a deck names that solver.
#define YOKE_EXTENSION(name, solver, registry) \
  YOKE_ENTRY_POINT("name=" name "\nextends=" solver "\n" YOKE_FINGERPRINT, registry)

// The text goes into an ELF note, which the host can read without running any of the library's code.
#define YOKE_ENTRY_POINT(text, registry)                                                                    \
  __attribute__((section(".note.yoke"), used, aligned(4))) static const yoke::FingerprintNote<sizeof(text)> \
      yoke_fingerprint_note = {sizeof("Yoke"), sizeof(text), 1, "Yoke", text};                              \
  extern "C" __attribute__((visibility("default"))) void yoke_register_plugin(yoke::Registry& registry)

// NOLINTEND(bugprone-macro-parentheses)
