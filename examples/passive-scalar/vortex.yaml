# Dye that starts uniform stays so, while a viscous vortex crosses curved quads and triangles.
solver: passive-scalar
plugins: [build]
passive-scalar:
  mesh:
    box:
      cells: [8, 8]
      lower: [-5, -5]
      upper: [5, 5]
      periodic: [x, y]
      elements: mixed
      order: 3
      map: {x: x + 0.3*sin(pi*y/5), y: y + 0.3*sin(pi*x/5)}
  gas: {viscosity: 0.01}
  riemann: hllc
  define:
    bell: 0.8*exp((1 - x^2 - y^2)/2)
    T: 1 - (gamma - 1)*bell^2/(2*gamma)
  initial: {rho: T^(1/(gamma - 1)), u: 1 - y*bell, v: x*bell, p: T^(gamma/(gamma - 1)), c: 0.3}
  time: {end: 2}
  integrals:
    of: {mean-error: abs(c - 0.3)/100}
expect:
  mean-error: {value: 0, atol: 1e-14}
