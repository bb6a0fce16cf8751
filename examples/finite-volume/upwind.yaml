# Upwinding conserves the scalar, and in a periodic channel of unstructured cells it mixes it evenly in the end.
solver: upwind
plugins: [build]
upwind: {mesh: channel.msh, walls: [floor, lid], dt: 0.05, steps: 4000}
expect:
  gain: {value: 0, atol: 1e-12}
  variance: {value: 0, atol: 1e-12}
