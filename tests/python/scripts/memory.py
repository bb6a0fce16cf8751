"""Prints how far a fit raises the process's peak memory, as a share of its single-precision rows."""

import resource

import numpy as np

from yoke.linear import LogisticRegression

X = np.random.default_rng(0).standard_normal((20000, 1500), dtype=np.float32)
y = X[:, 0] + X[:, 1] > 0
LogisticRegression(C=1e-4).fit(X[:50], y[:50])
before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
assert LogisticRegression(C=1e-4).fit(X, y).score(X, y) > 0.8
print(1024 * (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before) / X.nbytes)
