# In gas at rest between walls, a cosine of dye decays as exp(-pi^2 t viscosity / (rho schmidt)), and none is lost.
solver: passive-scalar
plugins: [build]
passive-scalar:
  mesh:
    box: {cells: [6, 1], periodic: [y]}
  gas: {viscosity: 0.02}
  schmidt: 0.5
  initial: {rho: 2, p: 1, c: (1 + cos(pi*x))/2}
  boundaries: {x-lower: {type: adiabatic-wall}, x-upper: {type: slip-wall}}
  time: {end: 1}
  integrals:
    of: {dye: rho*c, amplitude: 4*c*cos(pi*x)}
expect:
  dye: {value: 1, rtol: 1e-12}
  amplitude: {value: 0.820869, rtol: 1e-5}
