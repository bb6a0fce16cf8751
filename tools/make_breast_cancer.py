"""Writes inputs/breast-cancer.libsvm from scikit-learn's copy, and prints what inputs/breast-cancer.yaml expects."""

from pathlib import Path

import numpy as np
from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import LogisticRegression

data = load_breast_cancer()
labels = np.where(data.target == 0, 1, -1)  # Malignant is +1.
lines = [
    " ".join([f"{label:+d}", *(f"{j}:{value:g}" for j, value in enumerate(row, 1) if value != 0)])
    for label, row in zip(labels, data.data, strict=True)
]
(Path(__file__).parents[1] / "inputs/breast-cancer.libsvm").write_text("\n".join(lines) + "\n")

rows = np.hstack([data.data, np.ones((len(labels), 1))])
fit = LogisticRegression(solver="newton-cholesky", fit_intercept=False, tol=1e-14).fit(rows, labels)
weights = fit.coef_[0]
print("primal", weights @ weights / 2 + np.logaddexp(0, -labels * (rows @ weights)).sum())
print("train-accuracy", fit.score(rows, labels))
