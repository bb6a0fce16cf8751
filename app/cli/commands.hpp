#pragma once

#include <string>
#include <vector>
#include <yoke/command.hpp>
#include <yoke/error.hpp>

namespace yoke::cli {

struct Arguments {
  std::string deck;
  std::vector<std::string> overrides;
  std::string output;
  bool overwrite = false;
  bool restart = false;
  std::vector<std::string> paths;
  std::string tag;
  std::string plugin;
  bool markdown = false;
};

ExitStatus run(const Arguments& arguments);
ExitStatus check(const Arguments& arguments);
ExitStatus test(const Arguments& arguments);
ExitStatus tune(const Arguments& arguments);
ExitStatus devices(const Arguments& arguments);
ExitStatus plugins(const Arguments& arguments);
ExitStatus schema(const Arguments& arguments);
ExitStatus run_plugin_command(const Command& command, const std::vector<std::string>& words);

}  // namespace yoke::cli
