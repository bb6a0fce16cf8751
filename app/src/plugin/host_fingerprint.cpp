#include <yoke/fingerprint.hpp>

#include "io/elf_note.hpp"

namespace yoke {

const char* host_fingerprint() { return YOKE_FINGERPRINT; }

}  // namespace yoke
