# PyFR's double Mach reflection of a Mach 10 shock. Its mesh is among the PyFR developers' test cases.
solver: flow
flow:
  mesh: {file: double-mach-reflection.msh.xz}
  equations: euler
  order: 3
  riemann: hllc
  shock-capturing: entropy-filter
  define:
    behind: x < 1/6 + (y + 20*t)/sqrt(3)
    RHO: if(behind, 8, 1.4)
    U: behind*7.14470958
    V: behind*-4.125
    P: if(behind, 116.5, 1)
  initial: {rho: RHO, u: U, v: V, p: P, project: true}
  boundaries:
    left: &given {type: supersonic-inlet, rho: RHO, u: U, v: V, p: P}
    right: *given
    bottom: *given
    top: *given
    wall: {type: slip-wall}
  time: {scheme: rk4, dt: 5e-6, end: 0.2}
  probes:
    at:
      behind: [2.92, 0.9]
      ahead: [3.05, 0.9]
      bow: [1.0, 0.1]
      bubble: [1.7, 0.2]
      reflected: [2.45, 0.36]
  integrals:
    of: {kinetic-energy: rho*(u^2 + v^2)/2, pressure-squared: p^2, lift: rho*v}
# At y = 0.9 the incident shock has reached x = 2.996. The others are PyFR 3.1's, on a mesh four times as coarse: see
# tests/bench/cases_by_pyfr.py. Their tolerances allow for that mesh.
expect:
  behind.rho: {value: 8, rtol: 0.02}
  ahead.rho: {value: 1.4, rtol: 1e-3}
  bow.p: {value: 321.15, rtol: 0.01}
  bow.u: {value: 6.1809, rtol: 0.01}
  bubble.rho: {value: 15.613, rtol: 0.01}
  bubble.v: {value: -0.4413, atol: 0.02}
  reflected.p: {value: 191.82, rtol: 0.02}
  kinetic-energy: {value: 906.16, rtol: 0.003}
  pressure-squared: {value: 117992, rtol: 0.005}
  lift: {value: -67.418, rtol: 0.003}
