# Is a breast mass malignant? 569 cases with 30 unscaled measurements: see breast-cancer.credit.
# Expected values: scikit-learn's Newton solver, as tools/make_breast_cancer.py runs it.
solver: linear
linear:
  data: breast-cancer.libsvm
  loss: logistic
  bias: 1
expect:
  primal: {value: 59.0701272949, rtol: 1e-6}
  train-accuracy: {value: 0.9596, atol: 0.002}
