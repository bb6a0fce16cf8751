"""The three problems of linear_from_python.py, on a set that bench_linear saved."""

import copy
from pathlib import Path
from typing import Any

import numpy as np
import scipy.sparse
from numpy.typing import NDArray
from scipy.special import logsumexp

KINDS = ("logistic", "multinomial", "lasso-path")
Floats = NDArray[np.float64]
#: Coefficients by feature and by class or alpha, and the intercepts.
Model = tuple[Floats, Floats]


class Problem:
    """Logistic regression has C = 1 and an intercept. The path has none, and 20 alphas over a factor of 100."""

    def __init__(self, folder: Path, kind: str) -> None:
        self.kind = kind
        labels, values = np.fromfile(folder / "labels"), np.fromfile(folder / "values")
        columns = np.fromfile(folder / "columns", dtype=np.int32)
        starts = np.concatenate([[0], np.cumsum(np.fromfile(folder / "lengths", dtype=np.int64))]).astype(np.int32)
        self.X: Any = (
            scipy.sparse.csr_matrix((values, columns, starts)) if len(columns) else values.reshape(len(labels), -1)
        )
        random = np.random.default_rng(0)
        self.y: NDArray[Any] = (labels > 0).astype(int)
        if kind == "multinomial":
            scores = self._standard_scores(random.normal(size=(self.X.shape[1], 10)))
            self.y = np.argmax(3 * scores + random.gumbel(size=scores.shape), axis=1)
        if kind == "lasso-path":
            truth = random.normal(size=self.X.shape[1]) * (random.random(self.X.shape[1]) < 0.1)
            self.y = self._standard_scores(truth) + random.normal(size=len(labels)) / 2
            self.alphas = abs(self.X.T @ self.y).max() / len(labels) * np.geomspace(1, 0.01, 20)

    def first_rows(self, count: int) -> "Problem":
        part = copy.copy(self)
        part.X, part.y = self.X[:count], self.y[:count]
        return part

    def _standard_scores(self, weights: Floats) -> Floats:
        scores: Floats = self.X @ weights
        return np.asarray((scores - scores.mean(axis=0)) / scores.std(axis=0))

    def objectives(self, model: Model) -> Floats:
        """One, or one for each alpha."""
        coef, intercept = model
        scores = self.X @ coef + intercept
        if self.kind == "lasso-path":
            return np.asarray(
                np.mean((scores - self.y[:, None]) ** 2, axis=0) / 2 + self.alphas * abs(coef).sum(axis=0)
            )
        if self.kind == "logistic":
            scores = np.hstack([np.zeros_like(scores), scores])
        losses = logsumexp(scores, axis=1) - scores[np.arange(len(scores)), self.y]
        return np.array([losses.sum() + np.sum(coef**2) / 2])
