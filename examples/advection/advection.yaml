# A Gaussian spot spreads while it is carried a quarter turn, on curved quads and triangles.
solver: advection
plugins: [build]
advection:
  mesh:
    box:
      cells: [12, 12]
      lower: [-1, -1]
      upper: [1, 1]
      elements: mixed
      order: 3
      map: {x: x + 0.06*sin(pi*x)*sin(pi*y), y: y - 0.06*sin(pi*x)*sin(pi*y)}
  kappa: 0.002
  order: 4
  fixed: {u: -y, v: x}
  define:
    variance: 0.02 + 2*kappa*t
    exact: 0.02/variance * exp(-((x - cos(t)/2)^2 + (y - sin(t)/2)^2) / (2*variance))
  initial: {c: exact}
  boundaries:
    x-lower: &given {type: dirichlet, c: exact}
    x-upper: *given
    y-lower: *given
    y-upper: *given
  time: {end: pi/2}
  integrals:
    of: {squared-error: (c - exact)^2}
  probes:
    at: {centre: [0, 0.5]}
  fields: {}
  picture:
    of: {c: c}
    size: 400
expect:
  squared-error: {value: 0, atol: 1e-8}
  centre.c: {value: 0.760943, rtol: 2e-3}   # 0.02 / (0.02 + kappa pi)
