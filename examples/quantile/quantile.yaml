# The labels are 1 to 5 and every row is x = 1, so the weight is their quantile, 4.
solver: quantile
plugins: [build]
quantile: {data: labels.libsvm, level: 0.7, C: 100, gap: 1e-10}
expect:
  primal: {value: 258, rtol: 1e-9}   # 4^2/2 + C (0.3 (3 + 2 + 1) + 0.7 (5 - 4))
