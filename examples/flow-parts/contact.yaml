# A jump in density at rest, between elements of both shapes. AUSM leaves it as it is, where Rusanov's flux smears it.
solver: flow
plugins: [build]
flow:
  mesh:
    box: {cells: [4, 4], elements: mixed, periodic: [x, y]}
  equations: euler
  riemann: ausm
  order: 2
  define: {start: "if(abs(x - 0.5) < 0.25, 2, 1)"}
  initial: {rho: start, p: 1}
  time: {dt: 0.002, end: 0.1}
  integrals:
    of: {smear: abs(rho - start)}
expect:
  smear: {value: 0, atol: 1e-12}
