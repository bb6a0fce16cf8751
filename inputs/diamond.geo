// The upper half of a diamond aerofoil, with a chord of 1 and a half-angle of 10 degrees.
size = 0.08;
Point(1) = {-0.2, 0, 0, size};
Point(2) = {0, 0, 0, size/2};
Point(3) = {0.5, 0.5*Tan(10*Pi/180), 0, size/2};
Point(4) = {1, 0, 0, size/2};
Point(5) = {1.8, 0, 0, size};
Point(6) = {1.8, 0.9, 0, size};
Point(7) = {-0.2, 0.9, 0, size};
For k In {1 : 7}
  Line(k) = {k, k % 7 + 1};
EndFor
Curve Loop(1) = {1 : 7};
Plane Surface(1) = {1};
Recombine Surface{1};

Physical Surface("fluid") = {1};
Physical Curve("wing") = {2, 3};
Physical Curve("symmetry") = {1, 4};
Physical Curve("outlet") = {5};
Physical Curve("far") = {6};
Physical Curve("inlet") = {7};
