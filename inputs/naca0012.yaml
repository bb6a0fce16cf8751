# Steady laminar flow past the NACA 0012 at Mach 0.5 and Re 5,000: see naca0012.geo.
# Expected: the drag of Swanson and Langer, Computers & Fluids 126 (2016).
solver: flow
flow:
  mesh: {file: naca0012.msh.xz}
  equations: navier-stokes
  gas: {viscosity: 2e-4}
  order: 3
  define:
    degrees: 0
    U: cos(degrees*pi/180)
    V: sin(degrees*pi/180)
    P: 1/(gamma*0.5^2)
  initial: {rho: 1, u: U, v: V, p: P}
  boundaries:
    wing: {type: adiabatic-wall}
    far: {type: far-field, rho: 1, u: U, v: V, p: P}
  time: {steady: {tolerance: 1e-10}}
  forces:
    wing: {about: [0.25, 0], reference: {wind: [U, V]}}
  surfaces:
    wing:
      of: {cp: 2*(p - P), cf: 2*(shear_x*U + shear_y*V)}
tags: [gpu]
expect:
  wing.cd: {value: 0.0555, rtol: 0.015}
  wing.cl: {value: 0, atol: 1e-3}
