# A circularly polarised Alfven wave runs along the cube's diagonal at speed 1, and keeps its shape at any amplitude.
solver: mhd
plugins: [build]
mhd:
  mesh:
    box: {cells: [4, 4, 4], periodic: [x, y, z]}
  cleaning-speed: 1.2
  cleaning-rate: 1
  order: 3
  define:
    phase: 2*pi*(x + y + z - sqrt(3)*t)
    first: 0.1*sin(phase)/sqrt(2)    # along (1, -1, 0)
    second: 0.1*cos(phase)/sqrt(6)   # along (1, 1, -2)
    wave_x: first + second
    wave_y: second - first
    wave_z: -2*second
    mean: 1/sqrt(3)
  initial: {rho: 1, p: 0.1, u: -wave_x, v: -wave_y, w: -wave_z, bx: mean + wave_x, by: mean + wave_y, bz: mean + wave_z}
  time: {end: 0.2}
  integrals:
    of:
      squared-error: (bx - mean - wave_x)^2 + (by - mean - wave_y)^2 + (bz - mean - wave_z)^2
expect:
  squared-error: {value: 0, atol: 1e-7}
