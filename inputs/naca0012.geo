// The NACA 0012 with a closed trailing edge, in a C-grid of curved quads that reaches 50 chords.
// The mesh is made by: gmsh -2 naca0012.geo && xz naca0012.msh
// naca0012-turbulent.geo gives these other values. Each line of the grid has a count of points and a rate of growth.
DefineConstant[R = 50, order = 3, a4 = 0.1036, reach = 1];
DefineConstant[noseCount = 8, noseRate = 1.35, sideCount = 11, sideBump = 0.3];
DefineConstant[wakeCount = 13, wakeRate = 1.75, outCount = 19, outRate = 1.7, exitRate = 1.25];
n = 100;      // Points on each side, closer together at the nose.
split = 30;   // The point at which the nose's block ends.
Point(1) = {0, 0, 0};
Point(2) = {1, 0, 0};
Point(3) = {1 + R, 0, 0};
Point(4) = {1 - R, 0, 0};
Line(1) = {1, 4};
Line(2) = {2, 3};

For side In {1 : 2}
  up = 3 - 2*side;
  b = 1000*side;
  For k In {1 : n - 1}
    x = reach*(k/n)^2;
    Point(b + k) = {x/reach, up*0.6/reach*(0.2969*Sqrt(x) - 0.126*x - 0.3516*x^2 + 0.2843*x^3 - a4*x^4), 0};
  EndFor
  Point(b + 201) = {1 - R*Sin(0.35), up*R*Cos(0.35), 0};
  Point(b + 202) = {1, up*R, 0};
  Point(b + 203) = {1 + R, up*R, 0};
  Spline(b + 1) = {1, b + 1 : b + split};
  Spline(b + 2) = {b + split : b + n - 1, 2};
  Circle(b + 3) = {4, 2, b + 201};
  Circle(b + 4) = {b + 201, 2, b + 202};
  Line(b + 5) = {b + 202, b + 203};
  Line(b + 6) = {b + split, b + 201};
  Line(b + 7) = {2, b + 202};
  Line(b + 8) = {3, b + 203};
  Curve Loop(b + 1) = {b + 1, b + 6, -(b + 3), -1};
  Curve Loop(b + 2) = {b + 2, b + 7, -(b + 4), -(b + 6)};
  Curve Loop(b + 3) = {2, b + 8, -(b + 5), -(b + 7)};
  For k In {1 : 3}
    Plane Surface(b + k) = {b + k};
  EndFor
  Transfinite Curve{b + 1} = noseCount Using Progression noseRate;
  Transfinite Curve{b + 2} = sideCount Using Bump sideBump;
  Transfinite Curve{b + 3} = noseCount;
  Transfinite Curve{b + 4} = sideCount;
  Transfinite Curve{2} = wakeCount Using Progression wakeRate;
  Transfinite Curve{b + 5} = wakeCount Using Progression 1.15;
  Transfinite Curve{1, b + 6, b + 7} = outCount Using Progression outRate;
  Transfinite Curve{b + 8} = outCount Using Progression exitRate;
  Transfinite Surface{b + 1 : b + 3};
  Recombine Surface{b + 1 : b + 3};
EndFor
Mesh.ElementOrder = order;

Physical Surface("fluid") = {1001 : 1003, 2001 : 2003};
Physical Curve("wing") = {1001, 1002, 2001, 2002};
Physical Curve("far") = {1003 : 1005, 1008, 2003 : 2005, 2008};
