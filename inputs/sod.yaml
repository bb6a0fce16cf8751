# Sod's shock tube. The expected values are those of its exact solution between the waves, from Toro's table 4.3.
solver: flow
flow:
  mesh:
    box: {cells: [100, 1], upper: [1, 0.01], periodic: [y]}
  equations: euler
  riemann: hllc
  shock-capturing: entropy-filter
  initial:
    rho: if(x < 0.5, 1, 0.125)
    p: if(x < 0.5, 1, 0.1)
  boundaries:
    x-lower: {type: slip-wall}
    x-upper: {type: slip-wall}
  time: {scheme: tvd-rk3, end: 0.2}
  probes:
    at: {behind-contact: [0.585, 0.005], behind-shock: [0.765, 0.005]}
expect:
  behind-contact.rho: {value: 0.42632, rtol: 0.005}
  behind-shock.rho: {value: 0.26557, rtol: 0.005}
  behind-shock.u: {value: 0.92745, rtol: 0.005}
  behind-shock.p: {value: 0.30313, rtol: 0.005}
