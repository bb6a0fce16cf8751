# Vortex shedding behind a cylinder at Re 100 and Mach 0.2, on curved quads and triangles: see cylinder.geo.
# v at the probe swings at a Strouhal number of 0.160 to 0.168, which tests/regression/reference_test.cpp checks.
# Expected: the area between the two circles, pi (50^2 - 0.5^2), and a mean drag coefficient, 2 fx, of 1.30 to 1.40.
solver: flow
flow:
  mesh: {file: cylinder.msh.xz}
  equations: navier-stokes
  gas: {viscosity: 0.01}
  order: 3
  define:
    P: 1/(gamma*0.2^2)
    kick: 0.3*exp(-(x - 1.5)^2 - y^2)   # Starts the shedding sooner.
  initial: {rho: 1, u: 1 - exp(1 - 4*(x^2 + y^2)), v: kick, p: P}
  boundaries:
    wall: {type: adiabatic-wall}
    far: {type: far-field, rho: 1, u: 1, p: P}
  time: {scheme: rk45, end: 150}
  integrals:
    of: {area: 1}
  probes:
    every: 0.1
    at: {wake: [3, 0]}
  forces:
    wall: {every: 0.1, mean-from: 90}
  fields:
    every: 50
    of: {vorticity: grad_v_x - grad_u_y}
  picture:
    of: {vorticity: grad_v_x - grad_u_y}
    ranges: {vorticity: [-2, 2]}
    horizontal: [-2, 22]
    vertical: [-4, 4]
checkpoint: {every-seconds: 600}
tags: [gpu, long]
expect:
  area: {value: 7853.196236, rtol: 1e-5}
  wall.mean-fx: {value: 0.675, atol: 0.025}
