# An isentropic vortex crosses a periodic box once, and should come back as it left.
solver: flow
flow:
  mesh:
    box: {cells: [20, 20], lower: [-10, -10], upper: [10, 10], periodic: [x, y]}
  equations: euler
  order: 4
  riemann: hllc
  define:
    strength: 5
    bell: exp((1 - x^2 - y^2) / 2)
    T: 1 - (gamma - 1)*strength^2*bell^2 / (8*gamma*pi^2)
    exact: T^(1/(gamma - 1))
  initial:
    rho: exact
    u: 1 - strength*y*bell / (2*pi)
    v: strength*x*bell / (2*pi)
    p: exact*T
  time: {dt: 0.0125, end: 20}
  integrals:
    every: 1
    of: {mass: rho, squared-error: (rho - exact)^2}
  probes:
    every: 0.25
    at: {core: [0.25, 0.25]}
  picture:
    of: {vorticity: grad_v_x - grad_u_y}
    horizontal: [-6, 6]
    vertical: [-3, 3]
    size: 640
expect:
  squared-error: {value: 0, atol: 2e-6}
  core.rho: {value: 0.54248, atol: 5e-4}  # The formula for "exact", at the probe.
