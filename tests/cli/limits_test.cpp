#include <yoke/hdf5.hpp>

#include "support/support.hpp"

namespace yoke::test {
namespace {

// AddressSanitizer reserves terabytes at its start.
const bool can_cap_memory = !is_sanitized();

std::string repeated(const std::string& part, int count) {
  std::string text;
  for (int k = 0; k < count; ++k) text += part;
  return text;
}

template <class... Numbers>
std::string bytes_of(Numbers... numbers) {
  return (std::string(reinterpret_cast<const char*>(&numbers), sizeof numbers) + ...);
}

std::string flow_deck(const std::string& mesh, const std::string& more = "") {
  return "solver: flow\nflow:\n  equations: euler\n  order: 1\n  time: {end: 0}\n  initial: {rho: 1, p: 1}\n  mesh: " +
         mesh + "\n" + more;
}

std::string box_deck(const std::string& more) { return flow_deck("{box: {cells: [2, 2], periodic: [x, y]}}", more); }

/// Defines d0 to d`last`. Each uses the one before twice, so that written out it would have 2^last terms.
std::string chain_of_definitions(int last) {
  std::string text = "  define:\n    d0: x\n";
  for (int k = 1; k <= last; ++k) text += fmt::format("    d{0}: (d{1}+d{1})/2\n", k, k - 1);
  return text;
}

/// Runs the executable in 1 GiB of memory.
class Limits : public testing::Test {
 protected:
  static Outcome run(Strings command) {
    command.insert(command.begin(), built_file("bin/yoke"));
    if (can_cap_memory) command.insert(command.begin(), {"prlimit", fmt::format("--data={}", 1 << 30)});
    return run_command(command);
  }

  static std::string refusal(const Outcome& outcome) {
    EXPECT_EQ(outcome.status, 2) << outcome.err;
    return outcome.err;
  }

  Outcome check(const std::string& deck) const {
    write_file(folder / "deck.yaml", deck);
    return run({"check", folder / "deck.yaml"});
  }

  Outcome check_mesh(const std::string& format, const std::string& sections) const {
    const std::string byte_order = format.back() == '1' ? bytes_of(1) + "\n" : "";
    write_file(folder / "a.msh", "$MeshFormat\n" + format + " 8\n" + byte_order + "$EndMeshFormat\n" + sections);
    return check(flow_deck("{file: a.msh}"));
  }

  Outcome predict(const std::string& data, const std::string& model) const {
    write_file(folder / "data", data);
    write_file(folder / "model", "solver_type L2R_LR\nbias -1\n" + model);
    return run({"predict", folder / "data", folder / "model", folder / "predictions"});
  }

  /// The scan has these shapes, and no values.
  Outcome check_scan(const std::vector<hsize_t>& counts, const std::vector<hsize_t>& flats) const {
    {
      const Hdf5Handle file(H5Fcreate((folder / "scan.h5").c_str(), H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT));
      const Hdf5Handle group(H5Gcreate(*file, "exchange", H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT));
      for (const auto& [name, shape] : {std::pair("data", counts), {"data_white", flats}, {"theta", {counts[0]}}}) {
        const Hdf5Handle space(H5Screate_simple(static_cast<int>(shape.size()), shape.data(), nullptr));
        const Hdf5Handle data(H5Dcreate(*group, name, H5T_NATIVE_FLOAT, *space, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT));
      }
    }
    return check("solver: tomo\ntomo: {data: scan.h5}\n");
  }

  /// Writes "zeros", which unpacks to that many times 16 MiB.
  void pack_zeros(const std::string& packer, int parts) const {
    const std::string script =
        R"(head -c 16M /dev/zero | $0 >"$1.part" && for _ in $(seq $2); do cat "$1.part"; done >"$1")";
    ASSERT_EQ(run_command({"sh", "-c", script, packer, folder / "zeros", std::to_string(parts)}).status, 0);
  }

  TemporaryFolder folder;
};

TEST_F(Limits, GoodDecksFitInTheCap) {
  for (const char* name : {"cylinder", "breast-cancer", "phantom"}) {
    const Outcome outcome = run({"check", source_file(fmt::format("inputs/{}.yaml", name))});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
  }
}

TEST_F(Limits, DeckOfMoreThanOneMebibyteIsRefused) {
  EXPECT_THAT(refusal(check(box_deck("#" + std::string(1 << 20, '-')))), HasSubstr("the limit of 1 MiB"));
}

TEST_F(Limits, DeeplyNestedYamlIsRefused) {
  for (const std::string& deck : {repeated("[", 34) + repeated("]", 34), repeated("[", 1'000'000),
                                  repeated("{a: ", 250'000), repeated("- ", 500'000), repeated("? ", 500'000)}) {
    EXPECT_THAT(refusal(check(deck)), HasSubstr("may have 32 levels")) << deck.substr(0, 8);
  }
}

TEST_F(Limits, AliasesCannotMultiplyValuesOrText) {
  std::string laughs = "a0: &a0 [lol]\n";
  for (int level = 1; level <= 9; ++level)
    laughs += fmt::format("a{0}: &a{0} [{1}]\n", level, repeated(fmt::format("*a{}, ", level - 1), 10));
  const std::string long_texts = "a: &a " + std::string(500'000, 'x') + "\nb: [" + repeated("*a, ", 10'000) + "]";
  for (const std::string& deck : {laughs, long_texts, std::string("a: &a [*a]")})
    EXPECT_THAT(refusal(check(deck)), HasSubstr("With its aliases expanded")) << deck.substr(0, 12);
}

TEST_F(Limits, CommaOutsideBracketsIsRefusedAtItsPlace) {
  EXPECT_THAT(refusal(check(",")), HasSubstr("deck.yaml:1:1: this is not valid YAML"));
  EXPECT_THAT(refusal(check("{solver: flow},\n")), HasSubstr("deck.yaml:1:15: this is not valid YAML"));
  EXPECT_THAT(refusal(run({"check", source_file("inputs/sod.yaml"), "--set", "flow.mesh.box.cells=[8, 8],"})),
              HasSubstr("this is not valid YAML"));
}

TEST_F(Limits, DeeplyNestedExpressionIsRefused) {
  EXPECT_EQ(check(box_deck("  define: {a: " + repeated("(", 99) + "x" + repeated(")", 99) + "}")).status, 0);
  for (const char* level : {"(", "-", "sin(", "x^"}) {
    EXPECT_THAT(refusal(check(box_deck("  define: {a: " + repeated(level, 200'000) + "x}"))),
                HasSubstr("more than 100 levels of nesting"))
        << level;
  }
}

TEST_F(Limits, LongChainOfDefinitionsIsCompiled) {
  const Outcome outcome = check(box_deck(chain_of_definitions(30'000) + "  integrals: {every: 1, of: {a: d30000}}"));
  EXPECT_EQ(outcome.status, 0) << outcome.err;
}

TEST_F(Limits, DefinitionsCannotFormALoop) {
  EXPECT_THAT(refusal(check(box_deck("  define: {a: b, b: a}"))), HasSubstr("unknown variable \"b\""));
}

TEST_F(Limits, DefinitionsCannotMultiplyTheCompiledCode) {
  std::string deck = box_deck(chain_of_definitions(15'000) + "  integrals:\n    every: 1\n    of:\n");
  for (int k = 0; k < 20'000; ++k) deck += fmt::format("      i{}: d15000\n", k);
  EXPECT_THAT(refusal(check(deck)), HasSubstr("take more than 1000000 steps"));
}

TEST_F(Limits, ExpressionWithTooManyOperationsIsRefused) {
  EXPECT_THAT(refusal(check(box_deck("  define: {a: x" + repeated("+x", 500'000) + "}"))),
              HasSubstr("more than 100000 different numbers and operations"));
}

TEST_F(Limits, BoxWithTooManyElementsIsRefused) {
  EXPECT_THAT(refusal(check(flow_deck("{box: {cells: [1024, 1024, 257]}}"))), HasSubstr("the limit is 268435456"));
}

TEST_F(Limits, FalseCountsInAMeshRunIntoTheEndOfTheirSection) {
  constexpr std::int64_t many = 2'000'000'000;
  constexpr std::int64_t one = 1;
  constexpr std::int64_t none = 0;
  const std::string one_block = bytes_of(one, many, one, many);
  // The format, the section and its contents. In text, N stands for that many.
  const std::vector<std::array<std::string, 3>> cases = {
      {"2.2 0", "PhysicalNames", "N 1 1 \"wall\""},
      {"2.2 0", "Nodes", "N 1 0 0 0"},
      {"2.2 0", "Elements", "N 1 15 0 1"},
      {"2.2 0", "Elements", "1 1 15 N 1"},
      {"2.2 0", "Periodic", "N 1 1 2 0"},
      {"2.2 0", "Periodic", "1 1 1 2 N 1 2"},
      {"2.2 1", "Nodes", "2000000000\n" + bytes_of(1, 0.0, 0.0, 0.0)},
      {"2.2 1", "Elements", "2000000000\n" + bytes_of(15, int{many}, 0, 1, 1)},
      {"2.2 1", "Elements", "1\n" + bytes_of(15, 1, int{many}, 1, 1)},
      {"4.1 0", "Entities", "N N N N 1 0 0 0 0"},
      {"4.1 0", "Entities", "1 0 0 0 1 0 0 0 N 1"},
      {"4.1 0", "Nodes", "N N 1 N 0 1 0 0"},
      {"4.1 0", "Nodes", "1 N 1 N 0 1 0 N 1"},
      {"4.1 0", "Elements", "N N 1 N 0 1 15 0"},
      {"4.1 0", "Elements", "1 N 1 N 0 1 15 N 1 1"},
      {"4.1 0", "Periodic", "N 1 1 2 0 0"},
      {"4.1 0", "Periodic", "1 1 1 2 N 1"},
      {"4.1 0", "Periodic", "1 1 1 2 0 N 1 2"},
      {"4.1 1", "Entities", bytes_of(many, many, many, many)},
      {"4.1 1", "Entities", bytes_of(one, none, none, none, 1, 0.0, 0.0, 0.0, many)},
      {"4.1 1", "Nodes", bytes_of(many, many, one, many)},
      {"4.1 1", "Nodes", one_block + bytes_of(0, 1, 0, many, one)},
      {"4.1 1", "Elements", bytes_of(many, many, one, many)},
      {"4.1 1", "Elements", one_block + bytes_of(0, 1, 15, many, one, one)},
      {"4.1 1", "Periodic", bytes_of(many, 1, 1, 2, none, none)},
      {"4.1 1", "Periodic", bytes_of(one, 1, 1, 2, many)},
      {"4.1 1", "Periodic", bytes_of(one, 1, 1, 2, none, many)}};
  for (auto [format, section, contents] : cases) {
    while (format.back() == '0' && count_of(contents, "N") > 0)
      contents = replaced(contents, "N", std::to_string(many));
    EXPECT_THAT(refusal(check_mesh(format, fmt::format("${0}\n{1}\n$End{0}\n", section, contents))),
                AllOf(HasSubstr("a.msh"), HasSubstr("$" + section)))
        << format;
  }
}

TEST_F(Limits, GroupsAndLinksCannotMultiplyAMeshsFaces) {
  const std::string lines =
      "$Nodes\n1 2 1 2\n1 1 0 2\n1 2\n0 0 0\n1 0 0\n$EndNodes\n$Elements\n1 50000 1 1\n1 1 1 50000\n" +
      repeated("1 1 2\n", 50'000) + "$EndElements\n";
  const std::string groups = "$Entities\n0 1 0 0\n1 0 0 0 1 0 0 50000 " + repeated("1 ", 50'000) + "0\n$EndEntities\n";
  const std::string links = "$Periodic\n50000\n" + repeated("1 2 1 0 0\n", 50'000) + "$EndPeriodic\n";
  EXPECT_THAT(refusal(check_mesh("4.1 0", groups + lines)), HasSubstr("more than 64 physical groups"));
  EXPECT_THAT(refusal(check_mesh("4.1 0", lines + links)), HasSubstr("more than 64 times over"));
}

TEST_F(Limits, StripWithALinkForEachSquareIsJoined) {
  constexpr int squares = 20'000;
  std::string nodes;
  std::string elements;
  std::string links = fmt::format("1 1 1 2 {} 1 {} 2\n", 2 * squares + 1, 2 * squares + 2);
  for (int k = 0; k <= squares; ++k) nodes += fmt::format("{0} {2} 0 0\n{1} {2} 1 0\n", 2 * k + 1, 2 * k + 2, k);
  for (int low = 1; low < 2 * squares; low += 2) {
    elements += fmt::format("{0} 3 0 {0} {1} {2} {3}\n", low, low + 2, low + 3, low + 1);
    links += fmt::format("1 1 1 2 {} {} {} {}\n", low + 1, low, low + 3, low + 2);
  }
  const Outcome outcome = check_mesh(
      "2.2 0", fmt::format("$Nodes\n{}\n{}$EndNodes\n$Elements\n{}\n{}$EndElements\n$Periodic\n{}\n{}$EndPeriodic\n",
                           2 * squares + 2, nodes, squares, elements, squares + 1, links));
  EXPECT_THAT(outcome.out, HasSubstr("20000 quads")) << outcome.err;
}

TEST_F(Limits, NodeTooFarFromTheOriginIsRefused) {
  for (const std::string x : {"1e51", "-1e300", "inf"}) {
    EXPECT_THAT(refusal(check_mesh("2.2 0", "$Nodes\n1\n7 " + x + " 0 0\n$EndNodes\n")),
                HasSubstr("a.msh:6: $Nodes: node 7 is more than 1e+50 from the origin"));
  }
}

TEST_F(Limits, FeatureIndexIsRefusedPastItsLimitAndCostsNothingUpToIt) {
  const std::string model = "nr_class 2\nlabel 1 -1\nnr_feature 1\nw\n1\n";
  EXPECT_THAT(predict("1 1:1 268435456:1\n", model).out, HasSubstr("Accuracy = 100%"));
  for (const std::string index : {"268435457", "4294967297", "99999999999999999999999"})
    EXPECT_THAT(refusal(predict("1 " + index + ":1\n", model)), HasSubstr("past the limit of 268435456"));
}

TEST_F(Limits, FalseCountsInAModelRunIntoItsEnd) {
  const auto with = [&](const std::string& header) { return refusal(predict("1 1:1\n", header + "\nw\n1\n")); };
  EXPECT_THAT(with("nr_class 2 label 1 -1 nr_feature 2147483647"), HasSubstr("the model ends early"));
  EXPECT_THAT(with("nr_class 2 label 1 -1 nr_feature 2147483648"), HasSubstr("\"2147483648\" is not a number"));
  EXPECT_THAT(with("nr_feature 1 nr_class 2147483647 label 1 -1"), HasSubstr("\"w\" is not a number"));
  EXPECT_THAT(with("nr_feature 1 nr_class 2147483647"), HasSubstr("labels do not match its nr_class"));
}

TEST_F(Limits, ScanWithAnOutsizeShapeIsRefused) {
  EXPECT_THAT(refusal(check_scan({1, 1, 32769}, {1, 1, 32769})), HasSubstr("the limit is 32768"));
  EXPECT_THAT(refusal(check_scan({hsize_t{1} << 32, 1, 8}, {1, 1, 8})), HasSubstr("each of 1 to 1048576"));
  EXPECT_THAT(refusal(check_scan({1, hsize_t{1} << 32, 8}, {1, 1, 8})), HasSubstr("each of 1 to 1048576"));
}

TEST_F(Limits, ScanThatClaimsGigabytesAndHoldsNoneIsRefused) {
  EXPECT_THAT(refusal(check_scan({1 << 20, 1 << 20, 32768}, {1, 1 << 20, 32768})),
              AllOf(HasSubstr("/exchange/data has the shape"), HasSubstr("holds next to none of it")));
  EXPECT_THAT(refusal(check_scan({2, 1, 32768}, {1 << 20, 1, 32768})),
              HasSubstr("/exchange/data_white has the shape [1048576, 1, 32768], which is 128 GiB"));
}

TEST_F(Limits, FileThatUnpacksToGigabytesOfZerosIsRefused) {
  const auto too_large = HasSubstr("zeros: this file unpacks to more than 200 times its size");
  for (const char* packer : {"gzip", "xz -0"}) {
    pack_zeros(packer, 256);
    EXPECT_THAT(refusal(run({"check", folder / "zeros"})), HasSubstr("the limit of 1 MiB"));
    EXPECT_THAT(refusal(check(flow_deck("{file: zeros}"))), too_large);
    EXPECT_THAT(refusal(check("solver: linear\nlinear: {data: zeros, loss: logistic}")), too_large);
    EXPECT_THAT(refusal(run({"predict", source_file("inputs/breast-cancer.libsvm"), folder / "zeros", folder / "out"})),
                too_large);
  }
}

TEST_F(Limits, FileThatUnpacksTo64MebibytesIsReadWhateverItsSize) {
  pack_zeros("gzip", 4);
  EXPECT_EQ(read_file(folder / "zeros").size(), 64 << 20);
}

TEST_F(Limits, LargeFileThatUnpacksInProportionIsRead) {
  const std::string script = R"(gzip <"$0" >"$1.part" && for _ in $(seq 500); do cat "$1.part"; done >"$1")";
  const std::string rows = source_file("inputs/breast-cancer.libsvm");
  ASSERT_EQ(run_command({"sh", "-c", script, rows, folder / "rows"}).status, 0);
  EXPECT_EQ(read_file(folder / "rows").size(), 500 * read_file(rows).size());
}

}  // namespace
}  // namespace yoke::test
