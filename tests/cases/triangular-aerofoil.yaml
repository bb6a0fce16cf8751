# PyFR's triangular aerofoil at Re 3,000, without inflow turbulence. Its mesh is among the PyFR developers' test cases.
solver: flow
flow:
  mesh: {file: triangular-aerofoil.msh.xz}
  equations: navier-stokes
  gas: {viscosity: 3.333333333333333e-4, prandtl: 0.71}
  order: 4
  define: {P: 1/(gamma*0.15^2)}
  initial: {rho: 1, u: 1, p: P}
  boundaries:
    inlet: &far {type: far-field, rho: 1, u: 1, p: P}
    outlet: *far
    horizontal: *far
    airfoil: {type: adiabatic-wall}
  time:
    scheme: rk45
    dt: 6e-5
    control: {atol: 1e-5, rtol: 1e-5}
    end: 1
  probes:
    at: {upstream: [-4, 0, 0.15], above: [0.5, 0.4, 0.15], below: [0.5, -0.05, 0.15], wake: [1.2, -0.15, 0.15]}
  integrals:
    of: {cross-energy: rho*v^2/2}
  forces:
    airfoil: {}
# Four chords ahead, the stream hardly feels the aerofoil.
expect:
  upstream.u: {value: 1, atol: 0.02}
