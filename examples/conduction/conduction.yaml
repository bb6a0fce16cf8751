solver: conduction
plugins: [build]
conduction:
  cells: [32, 24, 16]
  periodic: [x]
  diffusivity: 0.5
  initial: 1 + sin(2*pi*x)*cos(pi*y)*cos(pi*z)
  end: 0.02
  history: {every: 0.002}
  probes: {corner: [0.25, 0.25, 0.25]}
  fields: {every: 0.01}
  picture: {at: 0.1}
expect:
  mean: {value: 1, rtol: 1e-12}                      # No heat leaves.
  corner-temperature: {value: 1.27656, rtol: 3e-3}   # 1 + exp(-6 pi^2 diffusivity end) / 2
