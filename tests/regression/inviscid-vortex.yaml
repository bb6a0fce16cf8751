# The inviscid Taylor-Green vortex at Mach 0.1, on a mesh far too coarse for it. The standard form fails before t = 7.
solver: flow
flow:
  mesh:
    box: {cells: [4, 4, 4], upper: [2*pi, 2*pi, 2*pi], periodic: [x, y, z]}
  equations: euler
  volume-flux: kinetic-energy
  define:
    p0: 100/gamma
    dp: (cos(2*x) + cos(2*y)) * (cos(2*z) + 2) / 16
  initial: {rho: 1, u: sin(x)*cos(y)*cos(z), v: -cos(x)*sin(y)*cos(z), p: p0 + dp}
  time: {end: 20}
  integrals:
    of:
      mass: rho/(2*pi)^3
      energy: ((p - p0)/(gamma - 1) + rho*(u^2 + v^2 + w^2)/2) / (2*pi)^3
expect:   # Both keep their initial values.
  mass: {value: 1, rtol: 1e-12}
  energy: {value: 0.125, rtol: 1e-8}
