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
    at: {behind: [2.92, 0.9], ahead: [3.05, 0.9]}
# At this height the incident shock has reached x = 2.996.
expect:
  behind.rho: {value: 8, rtol: 0.02}
  ahead.rho: {value: 1.4, rtol: 1e-3}
