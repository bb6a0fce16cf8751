#include <algorithm>
#include <random>
#include <set>
#include <yoke/element/quadrature.hpp>
#include <yoke/mesh/box.hpp>
#include <yoke/mesh/connect.hpp>
#include <yoke/mesh/gmsh.hpp>
#include <yoke/mesh/partitioner.hpp>
#include <yoke/mesh/validity.hpp>

#include "loaded_mesh.hpp"

namespace yoke::test {
namespace {

// Two unit squares side by side, periodic in y.
const std::string two_squares = R"($MeshFormat
2.2 0 8
$EndMeshFormat
$PhysicalNames
3
1 1 "Side Wall"
1 2 "periodic_0_l"
1 3 "periodic_0_r"
$EndPhysicalNames
$Nodes
6
1 0 0 0
2 1 0 0
3 2 0 0
4 0 1 0
5 1 1 0
60 2 1 0
$EndNodes
$Elements
8
1 1 2 1 1 1 4
2 1 2 1 1 3 60
3 1 2 2 2 1 2
4 1 2 2 2 2 3
5 1 2 3 3 4 5
6 1 2 3 3 5 60
7 3 2 9 1 1 2 5 4
8 3 2 9 1 2 3 60 5
$EndElements
)";

Loaded load(const std::string& text, const Strings& boundaries = {"Side Wall"}) {
  return connected(parse_gmsh("a.msh", text), boundaries);
}

std::string refusal(const std::string& text, const std::vector<std::string>& boundaries = {"Side Wall"}) {
  return error_of([&] { load(text, boundaries); });
}

TEST(Gmsh, EveryFormatGivesThePeriodicCube) {
  for (const char* name :
       {"cube-22.msh", "cube-22-binary.msh", "cube-41.msh", "cube-41-binary.msh", "cube-22-parametric-binary.msh"}) {
    const Loaded cube = load(fixture(name), {});
    EXPECT_EQ(cube.mesh.cells.size(), 12) << name;
    EXPECT_NEAR(cube.volume(), 1, 1e-10) << name;
    EXPECT_EQ(cube.boundary_faces(), 0) << name;
  }
}

TEST(Gmsh, Format42MayHaveEmbeddedEntities) {
  for (const char* name : {"embedded-42.msh", "embedded-42-partitioned-binary.msh"})
    EXPECT_NEAR(load(fixture(name), {"sides"}).volume(), 1, 1e-10) << name;
}

TEST(Gmsh, EveryFormatGivesTheChannel) {
  const Loaded plain = load(read_file(source_file("inputs/channel.msh")), {"floor", "lid"});
  for (const char* name : {"channel-22.msh", "channel-22.msh.gz", "channel-22.msh.xz", "channel-41-everything.msh",
                           "channel-22-parametric.msh"}) {
    const Loaded channel = load(fixture(name), {"floor", "lid"});
    EXPECT_EQ(channel.mesh.cells.size(), plain.mesh.cells.size()) << name;
    EXPECT_NEAR(channel.volume(), 1, 1e-10) << name;
    EXPECT_EQ(channel.boundary_faces(), 8) << name;
  }
}

TEST(Gmsh, CurvedElementsOfEveryShapeFillThePipe) {
  // Interpolating an arc of angle a at order g errs in area as a^2, a^4, a^4 and a^6; here a is pi / 8.
  const std::array<double, 4> tolerances = {0.2, 1e-3, 1e-3, 1e-5};
  for (int order = 1; order <= 4; ++order) {
    const Loaded pipe = load(fixture(fmt::format("pipe-{}.msh.xz", order)), {"outside"});
    EXPECT_NEAR(pipe.volume(), 1.5 * M_PI, tolerances[order - 1]) << order;
    std::set<Shape> shapes;
    for (const Cell& cell : pipe.mesh.cells) shapes.insert(cell.shape);
    EXPECT_EQ(shapes.size(), 4);
  }
}

TEST(Gmsh, ClockwiseCurvedElementsAreTurnedRound) {
  Mesh mesh = parse_gmsh("a.msh", read_file(source_file("inputs/cylinder.msh.xz")));
  for (std::vector<Point>* points : {&mesh.nodes, &mesh.node_offsets}) {
    for (Point& point : *points) point[1] = -point[1];
  }
  orient_and_check_cells(mesh, 3);
  EXPECT_NEAR((Loaded{mesh, {}}.volume()), M_PI * (2500 - 0.25), 0.01);
}

TEST(Gmsh, FilesAsPeopleSaveThemReadAsCleanOnes) {
  const std::string in_two_groups =
      replaced(replaced(two_squares, "\n8\n", "\n9\n"), "$EndElements", "9 3 2 7 1 2 3 60 5\n$EndElements");
  const std::string clockwise = replaced(replaced(two_squares, "1 2 5 4", "4 5 2 1"), "2 3 60 5", "5 60 3 2");
  for (const std::string& text :
       {as_windows_text(two_squares), "$Comments\nmade by $cript\n$EndComments\n\n" + two_squares,
        two_squares.substr(0, two_squares.size() - 1), replaced(two_squares, "2 1 0 0", " 2\t+1.0E+00  0 0 "),
        replaced(replaced(two_squares, "periodic_0_l", "Periodic-Y-L"), "periodic_0_r", "Periodic-Y-R"), in_two_groups,
        clockwise}) {
    const Loaded loaded = load(text, {"side wall"});
    EXPECT_DOUBLE_EQ(loaded.volume(), 2) << text;
    EXPECT_EQ(loaded.boundary_faces(), 2) << text;
  }
}

TEST(Gmsh, EveryTruncationIsRefused) {
  for (const char* name : {"cube-22.msh", "cube-22-binary.msh", "cube-41.msh", "cube-41-binary.msh"}) {
    const std::string whole = fixture(name);
    for (std::size_t size = 0; size + 1 < whole.size(); size += 7) {
      ASSERT_THAT(refusal(whole.substr(0, size), {}), testing::ContainsRegex("^(a.msh|deck.yaml).*\n  ."))
          << name << size;
    }
  }
  EXPECT_THAT(refusal(two_squares.substr(0, two_squares.find("5 1 1 0"))),
              HasSubstr("a.msh:15: the file ends inside $Nodes\n  It is truncated"));
}

TEST(Gmsh, DamagedBytesAreRefusedOrHarmless) {
  std::mt19937 random(11);
  int refused = 0;
  for (const char* name : {"cube-22.msh", "cube-22-binary.msh", "cube-41.msh", "cube-41-binary.msh"}) {
    for (int trial = 0; trial < 300; ++trial) {
      std::string text = fixture(name);
      text[random() % text.size()] = static_cast<char>(trial % 2 == 0 ? random() : '0' + random() % 10);
      try {
        EXPECT_GT(load(text, {}).volume(), 0);
      } catch (const InputError&) {
        ++refused;
      }
    }
  }
  EXPECT_GT(refused, 300);
}

TEST(Gmsh, FaultsGiveTheirLine) {
  const auto with = [](const char* from, const char* to) { return refusal(replaced(two_squares, from, to)); };
  EXPECT_THAT(with("2.2 0 8", "4.0 0 8"), HasSubstr("a.msh:2: the mesh is in Gmsh's format 4"));
  EXPECT_THAT(with("\n6\n", "\n600000000000\n"), HasSubstr("a.msh:18: $Nodes: expected a whole number"));
  EXPECT_THAT(with("2 1 0 0", "2 1,0 0 0"), HasSubstr("a.msh:13: $Nodes: expected a number, found \"1,0\""));
  EXPECT_THAT(with("2 1 0 0", "2 nan 0 0"), HasSubstr("a.msh:13:"));
  EXPECT_THAT(with("2 3 60 5", "2 3 61 5"), HasSubstr("a.msh:28: $Elements: there is no node 61"));
  EXPECT_THAT(with("8 3 2", "8 43 2"), HasSubstr("only those of order 1 to 6"));
  EXPECT_THAT(with("60 2 1 0", "60 2 1 1"), HasSubstr("a.msh:28: the mesh has no volume elements"));
  EXPECT_THAT(refusal("solid cube\n"), HasSubstr("a.msh:1: expected a section of a Gmsh file"));
}

TEST(MeshValidity, InvertedElementIsNamed) {
  const auto with = [](const char* from, const char* to) { return refusal(replaced(two_squares, from, to)); };
  EXPECT_THAT(with("2 3 60 5", "5 60 3 2"), HasSubstr("a.msh:28: element 8 at (1.5, 0.5) is inverted"));
  EXPECT_THAT(with("2 3 60 5", "2 3 5 60"), HasSubstr("a.msh:28: element 8"));
  EXPECT_THAT(with("60 2 1 0", "60 1.2 0.2 0"), HasSubstr("element 8 at (1.3, 0.3) is inverted"));
  EXPECT_THAT(with("2 3 60 5", "2 3 3 5"), HasSubstr("an edge of no length"));

  Mesh hexes = make_box({3, {2, 1, 1}, {}, {{2, 1, 1}}, {}});
  std::rotate(hexes.cells[1].nodes.begin(), hexes.cells[1].nodes.begin() + 4, hexes.cells[1].nodes.end());
  EXPECT_THAT(error_of([&] { orient_and_check_cells(hexes, 1); }),
              HasSubstr("element 2 at (1.5, 0.5, 0.5) is inverted"));
}

TEST(MeshValidity, SurfaceFoldedOverItsNeighbourIsRefused) {
  const std::string folded = replaced(replaced(replaced(two_squares, "3 2 0 0", "3 0.5 0 0"), "60 2 1 0", "60 0.5 1 0"),
                                      "8 3 2 9 1", "8 3 2 9 2");
  EXPECT_THAT(refusal(folded), HasSubstr("a.msh:28: element 8 at (0.75, 0.5) is inverted or twisted"));
}

TEST(MeshBoundaries, EachNeedsOneCondition) {
  EXPECT_THAT(refusal(two_squares, {}),
              HasSubstr("a.msh: the mesh has a boundary \"Side Wall\" with no condition\n  Add one"));
  EXPECT_THAT(refusal(two_squares, {"Side Wal"}), HasSubstr("Did you mean \"Side Wall\"?"));
  EXPECT_THAT(refusal(two_squares, {"Side Wall", "side wall"}), HasSubstr("has a condition already"));
  EXPECT_THAT(refusal(replaced(two_squares, "2 1 2 1 1 3 60", "2 1 2 0 1 3 60")),
              HasSubstr("a.msh:28: the boundary face at (2, 0.5) of element 8 is in no physical group"));
  EXPECT_EQ(load(replaced(two_squares, "2 1 2 1 1 3 60", "2 1 2 44 1 3 60"), {"Side Wall", "44"}).boundary_faces(), 2);
}

TEST(MeshBoundaries, AllThatLackAConditionAreNamedAtOnce) {
  EXPECT_THAT(refusal(replaced(replaced(two_squares, "periodic_0_l", "bottom"), "periodic_0_r", "top"), {}),
              HasSubstr(R"(the boundaries "Side Wall", "bottom" and "top" with no condition)"));
}

TEST(PeriodicFaces, ThoseThatDoNotPairAreNamed) {
  EXPECT_THAT(refusal(replaced(two_squares, "5 1 1 0", "5 1.1 1 0")),
              AllOf(HasSubstr("a.msh:8: the periodic faces of \"periodic_0_l\" and \"periodic_0_r\" do not pair"),
                    HasSubstr("the face at (0.5, 0) of element 7 has no partner at (0.5, 1)")));
  EXPECT_THAT(refusal(replaced(two_squares, "periodic_0_r", "top")), HasSubstr("one side has 2 faces and the other 0"));
  EXPECT_THAT(refusal(replaced(fixture("channel-22.msh"), "\n3 1 1 0\n", "\n3 1.01 1 0\n"), {"floor", "lid"}),
              HasSubstr("this link of $Periodic do not pair"));
}

TEST(PeriodicFaces, ConditionOverridesALink) {
  EXPECT_EQ(load(fixture("channel-22.msh"), {"floor", "lid", "ends"}).boundary_faces(), 16);
}

TEST(PeriodicFaces, LinkMayListOnlySomeNodes) {
  const std::string unnamed = replaced(replaced(two_squares, "periodic_0_l", "bottom"), "periodic_0_r", "top");
  EXPECT_EQ(load(unnamed + "$Periodic\n1\n1 3 2\n2\n4 1\n60 3\n$EndPeriodic\n").neighbours[1][2].cell, 1);
}

TEST(PeriodicFaces, LinkMayGiveOnlyItsTranslation) {
  const std::string unnamed = replaced(replaced(two_squares, "periodic_0_l", "bottom"), "periodic_0_r", "top");
  const std::string link = "$Periodic\n1\n1 33 22\nAffine 1 0 0 0 0 1 0 1 0 0 1 0 0 0 0 1\n0\n$EndPeriodic\n";
  EXPECT_EQ(load(unnamed + link).neighbours[1][2].cell, 1);
}

TEST(Partition, BalancesCostAndCutsFewFaces) {
  Mesh mesh = make_box({2, {32, 32, 1}, {}, {{1, 1, 0}}, {true, true}});
  for (Point& node : mesh.nodes)
    node[1] += node[0] < 0.5 ? 0.02 * std::sin(2 * M_PI * node[0]) * std::sin(2 * M_PI * node[1]) : 0;
  const auto neighbours = connect(mesh, {});
  const std::vector<int> owners = partition_cells(mesh, neighbours, 4);
  std::array<double, 4> costs{};
  int cut = 0;
  for (int cell = 0; cell < 1024; ++cell) {
    costs.at(owners[cell]) += cell % 32 < 16 ? 3 : 2;
    for (int face : {1, 3}) cut += owners[neighbours[cell][face].cell] != owners[cell] ? 1 : 0;
  }
  EXPECT_THAT(costs, testing::Each(testing::DoubleNear(640, 0.03 * 640)));
  EXPECT_LT(cut, 1.5 * 128) << "four squares would cut 128";
}

TEST(ElementMap, OnePointGetsWhatATabulationGives) {
  for (int index = 0; index < element_shapes; ++index) {
    const auto shape = static_cast<Shape>(index);
    Corners corners{};
    std::copy(info(shape).corners.begin(), info(shape).corners.end(), corners.begin());
    const Point reference = {{-0.41, -0.29, info(shape).dim == 3 ? -0.61 : 0}};
    for (int order = 2; order <= max_geometric_order; ++order) {
      std::vector<Point> offsets(lattice(shape, order).size());
      for (std::size_t k = 0; k < offsets.size(); ++k)
        offsets[k] = 0.01 * Point{{std::sin(k), std::cos(3 * k), reference[2] * std::sin(7 * k)}};
      const ElementMap map(shape, corners, order, offsets.data());
      const TabulatedPoints tabulated(shape, order, {reference});
      EXPECT_LT(length(map.position(reference) - map.position(tabulated, 0)), 1e-14) << info(shape).name;
      EXPECT_NEAR(map.jacobian(reference).determinant, map.jacobian(tabulated, 0).determinant, 1e-13)
          << info(shape).name;
      EXPECT_LT(length(map.locate(map.position(reference)).value() - reference), 1e-13) << info(shape).name;
    }
  }
}

}  // namespace
}  // namespace yoke::test
