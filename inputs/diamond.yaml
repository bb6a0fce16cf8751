# A diamond aerofoil at Mach 2. The expected values are those of shock-expansion theory.
solver: flow
flow:
  mesh: {file: diamond.msh}
  equations: euler
  order: 2
  define: {U: 2*sqrt(gamma)}
  initial: {rho: 1, u: U, p: 1}
  boundaries:
    inlet: {type: supersonic-inlet, rho: 1, u: U, p: 1}
    outlet: {type: supersonic-outlet}
    far: {type: far-field, rho: 1, u: U, p: 1}
    symmetry: {type: slip-wall}
    wing: {type: slip-wall}
  time: {scheme: tvd-rk3, end: 1}
  probes:
    at: {front: [0.35, 0.12], back: [0.85, 0.06]}
  forces:
    wing: {every: 0.05}
  fields:
    every: 0.25
    of: {mach: sqrt((u^2 + v^2)*rho/(gamma*p))}
expect:
  front.p: {value: 1.7066, rtol: 0.005}
  back.p: {value: 0.5508, rtol: 0.005}
  wing.fx: {value: 0.1019, rtol: 0.005}   # (front.p - back.p) tan(10 degrees) / 2
