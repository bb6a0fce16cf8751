# A vortex whose dip balances its swirl drifts with a stream. Under rotation it is a solution only with no stream.
solver: shallow-water
plugins: [build]
shallow-water:
  mesh:
    box: {cells: [16, 16], lower: [-7, -7], upper: [7, 7], periodic: [x, y]}
  g: 2
  order: 3
  define:
    stream: 0.5
    along: x - stream*(t - 1/2)
    bell: 0.4*exp((1 - along^2 - y^2)/2)
    depth: 1 - bell^2/(2*g) - f*bell/g
  initial: {h: depth, u: stream - y*bell, v: along*bell}
  time: {end: 1}
  integrals:
    of:
      squared-error: (h - depth)^2
      enstrophy: (grad_v_x - grad_u_y)^2
  fields:
    of: {vorticity: grad_v_x - grad_u_y}
expect:
  squared-error: {value: 0, atol: 1e-6}
  enstrophy: {value: 2.732715, rtol: 2e-3}   # 2 pi e 0.4^2
