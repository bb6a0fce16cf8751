# A cube whose lid slides, at Re 100 and Mach 0.3: a steady solve of 21,952 hexes.
# The lid slows to rest at its edges. A jump in speed there would suck the corner cells of so fine a mesh empty.
solver: flow
tags: [gpu]
flow:
  mesh: {box: {cells: [28, 28, 28]}}
  equations: navier-stokes
  gas: {viscosity: 0.01, cp: 3.5}
  order: 2
  define: {P: 1/(gamma*0.3^2)}
  initial: {rho: 1, p: P}
  boundaries:
    x-lower: &wall {type: isothermal-wall, temperature: P}
    x-upper: *wall
    y-lower: *wall
    y-upper: {type: isothermal-wall, temperature: P, u: 16*x*(1 - x)*z*(1 - z)}
    z-lower: *wall
    z-upper: *wall
  time: {steady: {tolerance: 1e-8}}
  probes: {at: {centre: [0.5, 0.5, 0.5], low: [0.5, 0.4531, 0.5]}}
