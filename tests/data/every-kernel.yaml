# One step that launches each of flow's kernels, for tools/sanitize-gpu. Some elements are affine and some are not, and the
# jump in pressure makes the filter act.
solver: flow
flow:
  mesh:
    box: {cells: [3, 3, 1], periodic: [x, z], map: {y: y + 0.1*y*(1 - y)*(abs(x - 0.3) < 0.1)}}
  equations: navier-stokes
  gas: {viscosity: 0.002}
  order: 2
  shock-capturing: entropy-filter
  initial: {rho: 1 + 0.1*sin(2*pi*x), u: 0.3, p: 1 + (x + y < 0.9)}
  boundaries: {y-lower: {type: slip-wall}, y-upper: {type: far-field, rho: 1, u: 0.3, p: 1}}
  source: {energy: rho*t}
  time: {scheme: tvd-rk3, dt: 1e-4, end: 1e-4}
  integrals: {of: {shear: grad_u_y^2}}
  probes: {at: {a: [0.3, 0.4, 0.5]}}
  forces: {y-lower: {}}
  residuals: {}
  averages: {of: {u: u}}
  fields: {of: {vorticity: grad_v_x - grad_u_y}}
