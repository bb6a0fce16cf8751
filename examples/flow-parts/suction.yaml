# Suction sets in at the right, and sends a rarefaction to the left. Behind it the gas moves at the wall's speed, and
# p = (1 - (gamma - 1) u / (2 c))^(2 gamma / (gamma - 1)).
solver: flow
plugins: [build]
flow:
  mesh:
    box: {cells: [24, 3], upper: [1, 0.125], periodic: [y]}
  equations: euler
  riemann: ausm
  order: 3
  initial: {rho: 1, p: 1}
  boundaries:
    x-lower: {type: slip-wall}
    x-upper: {type: suction, speed: "0.1*sin(pi/2*min(t/0.3, 1))^2"}
  time: {dt: 0.001, end: 0.7}
  probes:
    at: {wall: [0.9, 0.06]}
  peaks:
    every: 0.1
    of: {mass: rho, pulse: sin(pi*t)}
expect:
  wall.u: {value: 0.1, rtol: 1e-4}
  wall.p: {value: 0.8875122, rtol: 1e-5}
  peak.mass: {value: 0.125, rtol: 1e-12}    # at the start
  peak.pulse: {value: 0.125, rtol: 1e-12}   # at t = 1/2
