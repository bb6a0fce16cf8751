// A quarter of a thick pipe, of radii 1 and 2 and height 2, with every shape of element. Its volume is 3 pi / 2.
Point(1) = {0, 0, 0};
For k In {0 : 2}
  Point(2 + 2*k) = {Cos(k*Pi/4), Sin(k*Pi/4), 0};
  Point(3 + 2*k) = {2*Cos(k*Pi/4), 2*Sin(k*Pi/4), 0};
  Line(1 + k) = {2 + 2*k, 3 + 2*k};
EndFor
For k In {0 : 1}
  Circle(4 + k) = {2 + 2*k, 1, 4 + 2*k};
  Circle(6 + k) = {3 + 2*k, 1, 5 + 2*k};
  Curve Loop(1 + k) = {1 + k, 6 + k, -2 - k, -4 - k};
  Plane Surface(1 + k) = {1 + k};
EndFor
Transfinite Curve{1 : 7} = 3;
Transfinite Surface{1, 2};
Recombine Surface{1};
lower[] = Extrude {0, 0, 1} { Surface{1, 2}; Layers{1}; Recombine; };
Extrude {0, 0, 1} { Surface{lower[0], lower[6]}; }
Physical Volume("fluid") = Volume{:};
Physical Surface("outside") = CombinedBoundary{ Volume{:}; };
Mesh.MeshSizeMin = 0.6;
