// A unit cube of 3 x 2 x 2 hexes, whose opposite sides are joined by $Periodic.
Point(1) = {0, 0, 0};
Extrude{1, 0, 0}{Point{1};}
Extrude{0, 1, 0}{Curve{1};}
sides[] = Extrude{0, 0, 1}{Surface{5};};
Transfinite Curve{:} = 3;
Transfinite Curve{1, 2, 7, 9} = 4;
Transfinite Surface{:};
Recombine Surface{:};
Transfinite Volume{:};
Periodic Surface{sides[0]} = {5} Translate{0, 0, 1};
Periodic Surface{sides[3]} = {sides[5]} Translate{1, 0, 0};
Periodic Surface{sides[4]} = {sides[2]} Translate{0, 1, 0};
Physical Volume("fluid") = {sides[1]};
Physical Surface("sides") = {5, sides[0], sides[{2:5}]};
