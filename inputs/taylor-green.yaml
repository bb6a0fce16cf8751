# The Taylor-Green vortex at Re 1600 and Mach 0.08: 2.1 million solution points, a run for a GPU.
# Expected value: the spectral solution of van Rees, Leonard, Pullin and Koumoutsakos (2011).
solver: flow
tags: [gpu]
flow:
  mesh:
    box: {cells: [32, 32, 32], upper: [2*pi, 2*pi, 2*pi], periodic: [x, y, z]}
  equations: navier-stokes
  gas: {gamma: 1.4, viscosity: 6.25e-4, prandtl: 0.71}
  order: 3
  define:
    p0: 111.607
    dp: (cos(2*x) + cos(2*y)) * (cos(2*z) + 2) / 16
    volume: (2*pi)^3
  initial:
    rho: 1 + dp/p0
    u: sin(x)*cos(y)*cos(z)
    v: -cos(x)*sin(y)*cos(z)
    p: p0 + dp
  time: {dt: 4e-4, end: 4}
  integrals:
    every: 0.25
    of:
      kinetic-energy: rho*(u^2 + v^2 + w^2) / (2*volume)
      enstrophy: rho*((grad_w_y - grad_v_z)^2 + (grad_u_z - grad_w_x)^2 + (grad_v_x - grad_u_y)^2) / (2*volume)
expect:
  kinetic-energy: {value: 0.1215082, rtol: 2e-4}
