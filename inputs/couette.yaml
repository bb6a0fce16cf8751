# Air between two walls at 300 K, the upper one moving, settles to Couette's solution:
# u = U y and T = 300 + Pr U^2 y (1 - y) / (2 cp). The mesh is made by: gmsh -2 channel.geo
solver: flow
flow:
  mesh: {file: channel.msh}
  equations: navier-stokes
  gas: {gamma: 1.4, viscosity: 4, prandtl: 0.72, cp: 1005}
  order: 2
  define:
    U: 70
    R: cp*(gamma - 1)/gamma
  initial: {rho: 1.2, p: 1.2*R*300}
  boundaries:
    floor: {type: isothermal-wall, temperature: 300}
    lid: {type: isothermal-wall, temperature: 300, u: U}
  time: {scheme: rk45, dt: 2e-5, end: 0.4}
  integrals:
    every: 0.02
    of: {mean-temperature: p/(rho*R)}
  probes:
    at: {middle: [0.4, 0.5]}
expect:
  middle.u: {value: 35, rtol: 1e-4}
  mean-temperature: {value: 300.292537, atol: 1e-4}
