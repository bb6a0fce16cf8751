#include "support/support.hpp"

#include <algorithm>
#include <cstdlib>
#include <iterator>
#include <sstream>
#include <yoke/hdf5.hpp>

#include "deck/validate.hpp"
#include "deck/yaml.hpp"

namespace yoke::test {
namespace {

std::shared_ptr<DeckNode> parse(const std::string& text) {
  auto root = std::make_shared<DeckNode>();
  root->location.file = "deck.yaml";
  parse_yaml_file(text, *root);
  return root;
}

}  // namespace

std::filesystem::path outside_file(const std::string& path) {
  const char* folder = std::getenv("YOKE_OUTSIDE_DATA");
  return std::filesystem::path(folder != nullptr ? folder : source_file("../shared")) / path;
}

Value yaml(const std::string& text) { return Value(parse(text)); }

Value validated(const Option& option, const std::string& text, const Strings& overrides) {
  const auto root = parse(text);
  for (const std::string& assignment : overrides) apply_override(assignment, *root);
  validate(option, *root);
  return Value(root);
}

std::string error_of(const std::function<void()>& work, ExitStatus status) {
  try {
    work();
  } catch (const Error& error) {
    EXPECT_EQ(error.status(), status) << error.what();
    return error.what();
  }
  ADD_FAILURE() << "no error was thrown";
  return "";
}

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  return text.replace(text.find(from), from.size(), to);
}

std::string as_windows_text(const std::string& text) {
  std::string saved = "\xEF\xBB\xBF";
  for (const char c : text) saved += c == '\n' ? "\r\n" : std::string(1, c);
  return saved;
}

std::size_t count_of(const std::string& text, const std::string& part) {
  std::size_t count = 0;
  for (std::size_t at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++count;
  return count;
}

std::vector<std::vector<double>> read_table(const std::filesystem::path& path) {
  std::istringstream lines(read_file(path));
  std::vector<std::vector<double>> rows;
  std::string line;
  for (std::getline(lines, line); std::getline(lines, line);) {
    std::replace(line.begin(), line.end(), ',', ' ');
    std::istringstream cells(line);
    rows.emplace_back(std::istream_iterator<double>(cells), std::istream_iterator<double>());
  }
  return rows;
}

std::vector<double> read_dataset(const std::filesystem::path& path, const std::string& name) {
  const Hdf5Handle file(H5Fopen(path.c_str(), H5F_ACC_RDONLY, H5P_DEFAULT));
  const Hdf5Handle dataset(H5Dopen2(*file, name.c_str(), H5P_DEFAULT));
  std::vector<double> values(std::max<hssize_t>(0, H5Sget_simple_extent_npoints(*Hdf5Handle(H5Dget_space(*dataset)))));
  EXPECT_TRUE(!values.empty() &&
              H5Dread(*dataset, H5T_NATIVE_DOUBLE, H5S_ALL, H5S_ALL, H5P_DEFAULT, values.data()) >= 0)
      << path << " has no " << name;
  return values;
}

Outcome run_command(const Strings& command) {
  const TemporaryFolder folder;
  const int status = run_process(command, folder / "out", folder / "err");
  return {status, read_file(folder / "out"), read_file(folder / "err")};
}

Outcome run_yoke(const Strings& arguments, int ranks, const Strings& environment) {
  Strings command = {"env"};
  command.insert(command.end(), environment.begin(), environment.end());
  if (ranks > 0) command.insert(command.end(), {mpi_launcher(), "-n", std::to_string(ranks)});
  command.emplace_back(built_file("bin/yoke"));
  command.insert(command.end(), arguments.begin(), arguments.end());
  return run_command(command);
}

}  // namespace yoke::test
