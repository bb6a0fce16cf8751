# The vortex of Orszag and Tang (J. Fluid Mech. 90, 1979) steepens into shocks, which the subcells capture.
# For the manual's picture:  --set 'mhd.mesh.box.cells=[40, 40, 1]'
solver: mhd
plugins: [build]
mhd:
  mesh:
    box: {cells: [8, 8, 1], periodic: [x, y, z]}
  cleaning-speed: 2
  cleaning-rate: 10
  shock-capturing: subcell
  define: {b0: 1/sqrt(4*pi)}
  initial:
    rho: 25/(36*pi)
    u: -sin(2*pi*y)
    v: sin(2*pi*x)
    p: 5/(12*pi)
    bx: -b0*sin(2*pi*y)
    by: b0*sin(4*pi*x)
  time: {end: 0.5}
  integrals:
    of: {mass: rho, energy: p/(gamma - 1) + rho*(u^2 + v^2 + w^2)/2 + (bx^2 + by^2 + bz^2)/2}
  picture:
    of: {rho: rho, blending: blending}
expect:   # Both keep their initial values.
  mass: {value: 0.2210485320721, rtol: 1e-10}
  energy: {value: 0.3492566806739, rtol: 1e-10}
