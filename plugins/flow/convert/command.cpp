#include "convert/command.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <iostream>
#include <yoke/file.hpp>

#include "convert/convert.hpp"

namespace yoke::flow::pyfr {
namespace {

constexpr const char* help = R"(Usage: yoke convert CASE.ini MESH [--drop SECTION]... > DECK

Prints the deck for a PyFR case and its Gmsh mesh, or lists all that Yoke cannot honour.

  --drop SECTION  go without this section of CASE.ini
)";

struct Request {
  std::vector<std::string> files;
  std::vector<std::string> dropped;
};

[[noreturn]] void fail(const std::string& problem) {
  throw InputError({"yoke convert"}, problem, "Write it as  yoke convert CASE.ini MESH [--drop SECTION]...");
}

Request read_request(const std::vector<std::string>& words) {
  Request request;
  for (auto word = words.begin(); word != words.end(); ++word) {
    if (*word == "--drop") {
      if (++word == words.end()) fail("--drop needs the name of a section");
      request.dropped.push_back(*word);
    } else if (starts_with(*word, "--drop=")) {
      request.dropped.push_back(word->substr(word->find('=') + 1));
    } else if (starts_with(*word, "-")) {
      fail("unknown option " + *word);
    } else {
      request.files.push_back(*word);
    }
  }
  if (request.files.size() != 2) fail(fmt::format("expected 2 files, found {}", request.files.size()));
  return request;
}

std::string answer(const std::vector<std::string>& words) {
  if (std::any_of(words.begin(), words.end(), [](auto& word) { return word == "--help" || word == "-h"; })) return help;
  const Request request = read_request(words);
  Ini ini = parse_ini(request.files[0], read_file(request.files[0]));
  for (const std::string& name : request.dropped) ini.drop(name);
  return convert(ini, outline_mesh(request.files[1], ini));
}

void run(const std::vector<std::string>& words, Machine& /*machine*/) {
  if (!(std::cout << answer(words) << std::flush)) throw write_error("standard output", std::strerror(errno));
}

}  // namespace

Command convert_command() { return {"convert", "Print the deck for a PyFR case", run}; }

}  // namespace yoke::flow::pyfr
