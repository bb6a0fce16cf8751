# Turbulent flow past the NACA 0012 at Mach 0.15 and Re 6 million: see naca0012-turbulent.geo.
# Expected: CFL3D's values for this model, from NASA's Turbulence Modeling Resource.
solver: flow
flow:
  mesh: {file: naca0012-turbulent.msh.xz, curve: [wing]}
  equations: rans
  order: 2
  free-stream: {mach: 0.15, temperature: 300, reynolds: 6e6, degrees: 10}
  boundaries: {wing: {type: adiabatic-wall}, far: {type: far-field}}
  time: {steady: {tolerance: 1e-8}}
  forces: {wing: {about: [0.25, 0], every-steps: 1}}
  surfaces: {wing: {of: {cp: (p - p_inf)/q_inf, cf: shear/q_inf}}}
tags: [gpu]
expect:
  wing.cl: {value: 1.0906, rtol: 0.01}
  wing.cd: {value: 0.012262, rtol: 0.015}
