#include "plugin/installation.hpp"

#include <dlfcn.h>

namespace yoke {

std::filesystem::path installation_prefix() {
  Dl_info libyoke{};
  ::dladdr(reinterpret_cast<const void*>(&installation_prefix), &libyoke);
  return std::filesystem::weakly_canonical(libyoke.dli_fname).parent_path().parent_path();
}

}  // namespace yoke
