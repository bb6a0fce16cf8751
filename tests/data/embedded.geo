// A unit cube with a line embedded in a side and a point inside, which Gmsh's format 4.2 records.
SetFactory("OpenCASCADE");
Box(1) = {0, 0, 0, 1, 1, 1};
Point(100) = {0.4, 0.5, 0};
Point(101) = {0.6, 0.5, 0};
Point(102) = {0.5, 0.5, 0.5};
Line(100) = {100, 101};
Curve{100} In Surface{5};
Point{102} In Volume{1};
Mesh.MeshSizeMin = 1;
Physical Surface("sides") = {1 : 6};
Physical Volume("fluid") = {1};
