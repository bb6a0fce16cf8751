# A small error in div B rings and decays as b'' + rate b' + (2 pi speed)^2 b = 0.
solver: mhd
plugins: [build]
mhd:
  mesh:
    box: {cells: [6, 1, 1], periodic: [x, y, z]}
  cleaning-speed: 1
  cleaning-rate: 2
  initial: {rho: 1, p: 0.1, bx: 1e-4*sin(2*pi*x)}
  time: {end: 2*pi/sqrt(4*pi^2 - 1)}
  integrals:
    of: {left: 1e4*grad_bx_x*cos(2*pi*x)/pi}
expect:
  left: {value: 0.363160, rtol: 1e-3}   # exp(-t), after one period
