solver: poisson
plugins: [build]
poisson:
  cells: [16, 16, 16]
  periodic: [z]
  exact: x*(1 - x)*exp(x)*sin(pi*y)*cos(2*pi*z)
  source: (x*(x + 3) + 5*pi^2*x*(1 - x))*exp(x)*sin(pi*y)*cos(2*pi*z)
  steps: 1000
  history: {every-steps: 10}
  fields: {}
expect:
  error: {value: 0, atol: 0.01}   # Second order: about h^2 times the solution's second derivative, over 8.
