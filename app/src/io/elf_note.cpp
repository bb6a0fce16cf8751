#include "io/elf_note.hpp"

#include <elf.h>

#include <algorithm>
#include <cstring>
#include <fstream>
#include <sstream>

namespace yoke {
namespace {

class ElfFile {
 public:
  explicit ElfFile(const std::filesystem::path& path) : file_(path, std::ios::binary | std::ios::ate) {
    if (!file_) throw std::runtime_error("it cannot be opened");
    size_ = static_cast<std::uint64_t>(file_.tellg());
  }

  bool holds(std::uint64_t offset, std::uint64_t count) const { return offset <= size_ && count <= size_ - offset; }

  void require(std::uint64_t offset, std::uint64_t count) const {
    if (!holds(offset, count)) throw std::runtime_error("it is truncated");
  }

  std::string bytes(std::uint64_t offset, std::uint64_t count) {
    require(offset, count);
    std::string text(count, '\0');
    file_.seekg(static_cast<std::streamoff>(offset)).read(text.data(), static_cast<std::streamsize>(count));
    return text;
  }

  template <class Record>
  Record record(std::uint64_t offset) {
    Record result{};
    std::memcpy(&result, bytes(offset, sizeof result).data(), sizeof result);
    return result;
  }

 private:
  std::ifstream file_;
  std::uint64_t size_ = 0;
};

std::string find_note(ElfFile& file, const Elf64_Phdr& segment) {
  const std::uint64_t alignment = segment.p_align == 8 ? 8 : 4;
  const auto padded = [&](std::uint64_t offset) { return (offset + alignment - 1) / alignment * alignment; };
  for (std::uint64_t at = segment.p_offset; at + sizeof(Elf64_Nhdr) <= segment.p_offset + segment.p_filesz;) {
    const auto note = file.record<Elf64_Nhdr>(at);
    const std::uint64_t text_at = padded(at + sizeof note + note.n_namesz);
    if (file.bytes(at + sizeof note, note.n_namesz) == std::string("Yoke") + '\0') {
      return file.bytes(text_at, note.n_descsz);
    }
    at = padded(text_at + note.n_descsz);
  }
  return "";
}

template <class Test>
bool has_dynamic_symbol(const std::filesystem::path& library, const Test& test) {
  ElfFile file(library);
  const auto header = file.record<Elf64_Ehdr>(0);
  const auto section = [&](std::uint64_t index) {
    return file.record<Elf64_Shdr>(header.e_shoff + index * header.e_shentsize);
  };
  for (std::uint64_t index = 0; index < header.e_shnum; ++index) {
    const Elf64_Shdr table = section(index);
    if (table.sh_type != SHT_DYNSYM) continue;
    const std::string names = file.bytes(section(table.sh_link).sh_offset, section(table.sh_link).sh_size);
    const std::string symbols = file.bytes(table.sh_offset, table.sh_size);
    for (std::size_t at = 0; at + sizeof(Elf64_Sym) <= symbols.size(); at += sizeof(Elf64_Sym)) {
      Elf64_Sym symbol{};
      std::memcpy(&symbol, &symbols[at], sizeof symbol);
      if (symbol.st_name < names.size() && test(symbol, std::string_view(names).substr(symbol.st_name))) return true;
    }
  }
  return false;
}

}  // namespace

Fingerprint parse_fingerprint(const std::string& text) {
  Fingerprint fields;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    const std::size_t equals = line.find('=');
    if (equals != std::string::npos) fields[line.substr(0, equals)] = line.substr(equals + 1);
  }
  return fields;
}

Fingerprint read_fingerprint(const std::filesystem::path& library) {
  ElfFile file(library);
  if (!file.holds(0, sizeof(Elf64_Ehdr)) || file.bytes(0, SELFMAG) != ELFMAG ||
      file.record<Elf64_Ehdr>(0).e_ident[EI_CLASS] != ELFCLASS64) {
    throw std::runtime_error("it is not a 64-bit shared library");
  }
  const auto header = file.record<Elf64_Ehdr>(0);
  std::string text;
  for (std::uint64_t index = 0; index < header.e_phnum; ++index) {
    const auto segment = file.record<Elf64_Phdr>(header.e_phoff + index * header.e_phentsize);
    file.require(segment.p_offset, segment.p_filesz);  // dlopen would die of a bus error.
    if (segment.p_type == PT_NOTE && text.empty()) text = find_note(file, segment);
  }
  if (text.empty()) throw std::runtime_error("it has no fingerprint, so it was not made with YOKE_PLUGIN");
  return parse_fingerprint(text);
}

bool defines_symbol_starting(const std::filesystem::path& library, const std::string& prefix) {
  return has_dynamic_symbol(library, [&](const Elf64_Sym& symbol, std::string_view name) {
    return symbol.st_shndx != SHN_UNDEF && symbol.st_info == ELF64_ST_INFO(STB_GLOBAL, STT_FUNC) &&
           name.substr(0, prefix.size()) == prefix;
  });
}

bool imports_symbol_starting(const std::filesystem::path& library, const std::vector<std::string>& prefixes) {
  return has_dynamic_symbol(library, [&](const Elf64_Sym& symbol, std::string_view name) {
    return symbol.st_shndx == SHN_UNDEF &&
           std::any_of(prefixes.begin(), prefixes.end(),
                       [&](const std::string& prefix) { return name.substr(0, prefix.size()) == prefix; });
  });
}

}  // namespace yoke
