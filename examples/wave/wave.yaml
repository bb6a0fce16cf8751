# The exact solution is (1 + t^2) sin(2 pi (x - c t)).
solver: wave
plugins: [build]
wave:
  cells: [66]
  periodic: [x]
  constants: {c: 2}
  speed: c
  initial: sin(2*pi*x)
  source: 2*t*sin(2*pi*(x - c*t))
  end: 0.5
  probes: {crest: [0.25]}
expect:
  crest-u: {value: 1.25, rtol: 1e-5}
  distance: {value: 1, rtol: 1e-12}
