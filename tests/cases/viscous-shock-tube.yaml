# PyFR's viscous shock tube. Its mesh is among the PyFR developers' test cases.
solver: flow
flow:
  mesh: {file: viscous-shock-tube.msh.xz}
  equations: navier-stokes
  gas: {viscosity: 2e-4, prandtl: 0.73}
  order: 4
  riemann: hllc
  shock-capturing: entropy-filter
  initial:
    rho: if(x < 0, 120, 1.2)
    p: if(x < 0, 120, 1.2)/gamma
  boundaries:
    wall: {type: adiabatic-wall}
    sym: {type: slip-wall}
  time: {scheme: rk4, dt: 5e-5, end: 1}
  integrals:
    of: {mass: rho}
# The tube is closed.
expect:
  mass: {value: 30.3, rtol: 1e-9}
