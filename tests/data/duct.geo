// A unit cube of hexes, cut from tetrahedra so that they meet in every orientation.
Point(1) = {0, 0, 0, 2};
Extrude{1, 0, 0}{Point{1};}
Extrude{0, 1, 0}{Curve{1};}
sides[] = Extrude{0, 0, 1}{Surface{5};};
Mesh.SubdivisionAlgorithm = 2;
Physical Volume("fluid") = {sides[1]};
Physical Surface("back") = {5};
Physical Surface("front") = {sides[0]};
Physical Surface("floor") = {sides[2]};
Physical Surface("outlet") = {sides[3]};
Physical Surface("lid") = {sides[4]};
Physical Surface("inlet") = {sides[5]};
