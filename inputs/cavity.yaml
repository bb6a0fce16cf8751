# The steady lid-driven cavity at Re 1,000 and Mach 0.1. The walls take away the heat that the lid makes.
# Expected: Ghia, Ghia and Shin, J. Comput. Phys. 48 (1982), to 3% of the lid's speed, and the mass that it starts with.
solver: flow
flow:
  mesh:
    box:
      cells: [10, 10]
      map: {x: x - 0.1*sin(2*pi*x), y: y - 0.1*sin(2*pi*y)}
  equations: navier-stokes
  gas: {viscosity: 0.001, cp: 3.5}
  order: 3
  riemann: hllc
  define:
    T: 1/(gamma*0.1^2)
  initial: {rho: 1, p: T}
  boundaries:
    x-lower: {type: isothermal-wall, temperature: T}
    x-upper: {type: isothermal-wall, temperature: T}
    y-lower: {type: isothermal-wall, temperature: T}
    y-upper: {type: isothermal-wall, temperature: T, u: 1}
  time: {steady: {tolerance: 1e-10}}
  integrals:
    of: {mass: rho}
  probes:
    at: {floor: [0.5, 0.1719], centre: [0.5, 0.5], lid: [0.5, 0.9531], left: [0.1563, 0.5], right: [0.9063, 0.5]}
  lines:
    upright: {from: [0.5, 0], to: [0.5, 1]}
    level: {from: [0, 0.5], to: [1, 0.5]}
tags: [long]
expect:
  mass: {value: 1, rtol: 1e-12}
  floor.u: {value: -0.38289, atol: 0.03}
  centre.u: {value: -0.06080, atol: 0.03}
  lid.u: {value: 0.46604, atol: 0.03}
  left.v: {value: 0.37095, atol: 0.03}
  right.v: {value: -0.51550, atol: 0.03}
