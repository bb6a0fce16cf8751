// A unit square of unstructured quads, periodic from left to right.
size = 0.4;
Point(1) = {0, 0, 0, size};
Point(2) = {1, 0, 0, size};
Point(3) = {1, 1, 0, size};
Point(4) = {0, 1, 0, size};
Line(1) = {1, 2};
Line(2) = {2, 3};
Line(3) = {4, 3};
Line(4) = {1, 4};
Curve Loop(1) = {1, 2, -3, -4};
Plane Surface(1) = {1};
Recombine Surface{1};
Periodic Curve{2} = {4} Translate{1, 0, 0};
Physical Curve("floor") = {1};
Physical Curve("lid") = {3};
Physical Curve("ends") = {2, 4};
Physical Surface("air") = {1};
