# Expected values: Ghia, Ghia and Shin (J. Comput. Phys. 48, 1982), tables I and II, to 3% of the lid's speed.
solver: cavity
plugins: [build]
cavity:
  cells: [48, 48]
  reynolds: 100
  steps: 9600   # The lid passes 20 times.
  history: {every-steps: 480}
  picture: {}
  fields: {}
  probes:
    u1: [0.5, 0.9766]
    u2: [0.5, 0.9688]
    u3: [0.5, 0.9609]
    u4: [0.5, 0.9531]
    u5: [0.5, 0.8516]
    u6: [0.5, 0.7344]
    u7: [0.5, 0.6172]
    u8: [0.5, 0.5]
    u9: [0.5, 0.4531]
    u10: [0.5, 0.2813]
    u11: [0.5, 0.1719]
    u12: [0.5, 0.1016]
    u13: [0.5, 0.0703]
    u14: [0.5, 0.0625]
    u15: [0.5, 0.0547]
    v1: [0.9688, 0.5]
    v2: [0.9609, 0.5]
    v3: [0.9531, 0.5]
    v4: [0.9453, 0.5]
    v5: [0.9063, 0.5]
    v6: [0.8594, 0.5]
    v7: [0.8047, 0.5]
    v8: [0.5, 0.5]
    v9: [0.2344, 0.5]
    v10: [0.2266, 0.5]
    v11: [0.1563, 0.5]
    v12: [0.0938, 0.5]
    v13: [0.0781, 0.5]
    v14: [0.0703, 0.5]
    v15: [0.0625, 0.5]
expect:
  u1-velocity-x: {value: 0.84123, atol: 0.03}
  u2-velocity-x: {value: 0.78871, atol: 0.03}
  u3-velocity-x: {value: 0.73722, atol: 0.03}
  u4-velocity-x: {value: 0.68717, atol: 0.03}
  u5-velocity-x: {value: 0.23151, atol: 0.03}
  u6-velocity-x: {value: 0.00332, atol: 0.03}
  u7-velocity-x: {value: -0.13641, atol: 0.03}
  u8-velocity-x: {value: -0.20581, atol: 0.03}
  u9-velocity-x: {value: -0.2109, atol: 0.03}
  u10-velocity-x: {value: -0.15662, atol: 0.03}
  u11-velocity-x: {value: -0.1015, atol: 0.03}
  u12-velocity-x: {value: -0.06434, atol: 0.03}
  u13-velocity-x: {value: -0.04775, atol: 0.03}
  u14-velocity-x: {value: -0.04192, atol: 0.03}
  u15-velocity-x: {value: -0.03717, atol: 0.03}
  v1-velocity-y: {value: -0.05906, atol: 0.03}
  v2-velocity-y: {value: -0.07391, atol: 0.03}
  v3-velocity-y: {value: -0.08864, atol: 0.03}
  v4-velocity-y: {value: -0.10313, atol: 0.03}
  v5-velocity-y: {value: -0.16914, atol: 0.03}
  v6-velocity-y: {value: -0.22445, atol: 0.03}
  v7-velocity-y: {value: -0.24533, atol: 0.03}
  v8-velocity-y: {value: 0.05454, atol: 0.03}
  v9-velocity-y: {value: 0.17527, atol: 0.03}
  v10-velocity-y: {value: 0.17507, atol: 0.03}
  v11-velocity-y: {value: 0.16077, atol: 0.03}
  v12-velocity-y: {value: 0.12317, atol: 0.03}
  v13-velocity-y: {value: 0.1089, atol: 0.03}
  v14-velocity-y: {value: 0.10091, atol: 0.03}
  v15-velocity-y: {value: 0.09233, atol: 0.03}
