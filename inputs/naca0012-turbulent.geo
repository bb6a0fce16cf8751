// The grid of naca0012.geo for a Reynolds number of 6 million: straight quads that reach 500 chords, the first 1e-5 high.
// The mesh is made by: gmsh -2 naca0012-turbulent.geo && xz naca0012-turbulent.msh
R = 500;
order = 1;
// NASA's shape: the original formula, taken on to where it closes, and scaled to a chord of 1.
a4 = 0.1015; reach = 1.008930411365;
noseCount = 15; noseRate = 1.2;
sideCount = 23; sideBump = 0.2;
wakeCount = 19; wakeRate = 1.75;
outCount = 33; outRate = 1.72; exitRate = 1.25;
Include "naca0012.geo";
