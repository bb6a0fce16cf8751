solver: heat
plugins: [build]
heat:
  cells: 64
  diffusivity: 0.5
  end: 0.05
expect:
  rms: {value: 0.26354424, rtol: 1e-5}   # exp(-4 pi^2 diffusivity end) / sqrt(2)
