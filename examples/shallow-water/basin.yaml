# A small standing wave between walls has turned over after half its period, L / sqrt(g h).
solver: shallow-water
plugins: [build]
shallow-water:
  mesh:
    box: {cells: [6, 2], upper: [2, 1], elements: triangles}
  g: 4
  initial: {h: 1 + 1e-5*cos(pi*x/2)}
  boundaries: {x-lower: {type: wall}, x-upper: {type: wall}, y-lower: {type: wall}, y-upper: {type: wall}}
  time: {end: 1}
  integrals:
    of: {volume: h, amplitude: 1e5*(h - 1)*cos(pi*x/2)}
expect:
  volume: {value: 2, rtol: 1e-12}
  amplitude: {value: -1, rtol: 1e-4}
