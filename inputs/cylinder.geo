// A cylinder of diameter 1 in a far field of radius 50: curved quads round it, and triangles beyond.
// The mesh is made by: gmsh -2 cylinder.geo && xz cylinder.msh
Point(1) = {0, 0, 0};
radii[] = {0.5, 1.1, 50};
For ring In {0 : 2}
  For k In {0 : 3}
    Point(10*ring + 10 + k) = {radii[ring]*Cos(k*Pi/2), radii[ring]*Sin(k*Pi/2), 0};
  EndFor
  For k In {0 : 3}
    Circle(10*ring + 10 + k) = {10*ring + 10 + k, 1, 10*ring + 10 + (k + 1) % 4};
  EndFor
EndFor
For k In {0 : 3}
  Line(k + 1) = {10 + k, 20 + k};
EndFor
For k In {0 : 3}
  Curve Loop(k + 1) = {k + 1, 20 + k, -((k + 1) % 4 + 1), -(10 + k)};
  Plane Surface(k + 1) = {k + 1};
EndFor
Transfinite Curve{1 : 4} = 4 Using Progression 1.3;
Transfinite Curve{10 : 13, 20 : 23} = 6;
Transfinite Surface{1 : 4};
Recombine Surface{1 : 4};
Curve Loop(5) = {30 : 33};
Curve Loop(6) = {20 : 23};
Plane Surface(5) = {5, 6};

// Elements grow slowly along the wake, and fast away from it.
Field[1] = MathEval;
Field[1].F = "min(10, 0.4 + 0.04*abs(x) + 0.3*max(0, -x - 1) + 0.35*max(0, abs(y) - 1.5) + 0.2*max(0, x - 15))";
Background Field = 1;
Mesh.MeshSizeExtendFromBoundary = 0;
Mesh.ElementOrder = 3;

Physical Surface("fluid") = {1 : 5};
Physical Curve("wall") = {10 : 13};
Physical Curve("far") = {30 : 33};
