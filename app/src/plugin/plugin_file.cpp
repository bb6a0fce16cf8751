#include "plugin/plugin_file.hpp"

#include <cxxabi.h>
#include <dlfcn.h>
#include <fmt/format.h>
#include <link.h>

#include <cstdlib>
#include <set>

#include "comm/mpi_session.hpp"
#include "io/elf_note.hpp"

namespace yoke {
namespace {

constexpr const char* build_again = "Build it again against this Yoke, or take it off the search path.";

std::string mismatch(Fingerprint plugin) {
  for (const auto& [field, value] : parse_fingerprint(host_fingerprint())) {
    if (plugin[field] != value) {
      return fmt::format("it was built with {} {}, and this Yoke with {}", field, plugin[field], value);
    }
  }
  return "";
}

Plugin::Problem explain_load_error(const std::string& error) {
  const std::string marker = "undefined symbol: ";
  const std::size_t at = error.find(marker);
  if (at == std::string::npos) return {"it does not load: " + error, build_again};
  const std::string symbol = error.substr(at + marker.size());
  const std::unique_ptr<char, void (*)(void*)> readable(
      symbol.rfind("_Z", 0) == 0 ? abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr) : nullptr, std::free);
  return {fmt::format("the symbol {} is missing", readable ? readable.get() : symbol),
          "Give yoke_add_plugin the file that defines it, or link its library, and build it again."};
}

std::set<std::string> loaded_libraries() {
  std::set<std::string> paths;
  ::dl_iterate_phdr(
      [](dl_phdr_info* library, std::size_t /*size*/, void* found) {
        static_cast<std::set<std::string>*>(found)->insert(library->dlpi_name);
        return 0;
      },
      &paths);
  return paths;
}

/// From C, C++ or Fortran, or by giving a communicator to a library that the host has already.
bool calls_mpi(const std::string& library) {
  // The mesh library links this one, which calls MPI only when it is given a communicator.
  if (library.find("/libptscotch") != std::string::npos) return false;
  try {
    return imports_symbol_starting(
        library, {"MPI_", "PMPI_", "mpi_", "ompi_mpi_comm_world", "ompi_mpi_comm_self", "H5Pset_fapl_mpi"});
  } catch (const std::runtime_error&) {
    return true;
  }
}

}  // namespace

Plugin::Plugin(std::filesystem::path path) : file(std::move(path)), name(file.stem().string()) {
  try {
    Fingerprint fingerprint = read_fingerprint(file);
    name = fingerprint["name"];
    extends = fingerprint["extends"];
    if (fingerprint.count("commands") > 0) commands = fingerprint["commands"];
    problem = {mismatch(fingerprint), build_again};
    // Kokkos' headers give only weak symbols, so these come from its library.
    if (usable() && defines_symbol_starting(file, "_ZN6Kokkos4Impl")) {
      problem = {"it holds a static Kokkos of its own, and a process can have only one",
                 "Build it with find_package(Yoke) and yoke_add_plugin, which link Yoke's shared Kokkos."};
    }
  } catch (const std::runtime_error& error) {
    problem = {error.what(), build_again};
  }
}

void Plugin::load() {
  if (loaded || !usable()) return;
  const std::set<std::string> earlier = loaded_libraries();
  void* library = ::dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL);
  void* entry = library != nullptr ? ::dlsym(library, "yoke_register_plugin") : nullptr;
  if (entry == nullptr) return refuse(explain_load_error(::dlerror()));
  for (const std::string& brought : loaded_libraries()) {
    if (earlier.count(brought) == 0 && calls_mpi(brought)) MpiSession::require();
  }
  try {
    reinterpret_cast<void (*)(Registry&)>(entry)(registry);
  } catch (const std::exception& error) {
    return refuse({fmt::format("its entry point failed: {}", error.what()), build_again});
  } catch (...) {
    return refuse({"its entry point threw something that is no std::exception", build_again});
  }
  if (extends.empty() && !registry.parts().empty())
    return refuse({"it has parts for a solver, and does not say which", "Use YOKE_EXTENSION in place of YOKE_PLUGIN."});
  for (const Command& command : registry.commands()) {
    if (!may_have_command(command.name))
      return refuse({"it does not list its command " + command.name, "Add that to YOKE_PLUGIN_WITH_COMMANDS."});
  }
  loaded = true;
}

bool Plugin::may_have_command(const std::string& command) const {
  return !commands || (' ' + *commands + ' ').find(' ' + command + ' ') != std::string::npos;
}

void Plugin::refuse(Problem why) {
  problem = std::move(why);
  registry = {};
}

std::string Plugin::refusal() const {
  return fmt::format("the plugin {} cannot be used: {}", file.string(), problem.cause);
}

}  // namespace yoke
