# A head phantom in 16-bit counts, with its axis off the middle. The scan is made by tools/make_phantom.py.
# Expected values: scikit-image's iradon on the exact line integrals, and the axis that the scan was made with.
solver: tomo
tomo:
  data: phantom.h5
expect:
  centre: {value: 83, atol: 0.05}
  max: {value: 0.01500693, rtol: 5e-3}
