"""One call of the solver, which minimises l1_ratio |w|_1 + (1 - l1_ratio) w.w / 2 + C sum weight_i loss_i."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray
from sklearn.exceptions import ConvergenceWarning

from yoke import _worker, _yoke
from yoke.linear._matrix import Floats, Matrix

#: Stands in for no penalty, which would leave no dual bound. The weights of the rows are taken to be about 1.
LARGEST_COST = 1e12
#: Rounding may keep a smaller gap from being proved, so missing one draws no warning.
_GAP_OF_ROUNDING = 1e-10


@dataclass
class Problem:
    loss: str
    costs: Sequence[float]  # The rising values of C.
    gap: float
    max_iterations: int
    targets: Sequence[NDArray[np.float64]] = ()  # Each is solved for apart.
    starts: Sequence[NDArray[np.float64]] = ()  # For each target, weights laid out as in a Solution.
    sample_weights: NDArray[np.float64] | None = None
    labels: Sequence[int] = ()  # Of two, the first gets the positive scores.
    class_weights: dict[int, float] = field(default_factory=dict)
    l1_ratio: float = 0.0
    bias: float = -1.0  # The value of one more feature, unless it is negative.
    intercept: bool = False  # Whether its weight is not penalised.
    positive: bool = False
    epsilon: float = 0.0
    nu: float = 0.0
    costs_are_relative: bool = False  # To the largest C at which every coefficient is 0.


@dataclass
class Solution:
    weights: NDArray[np.float64]  # By feature and then by class, with the bias last.
    rho: float
    cost: float
    gap: float
    absolute_gap: float
    iterations: int

    def split(self, X: Matrix, bias: float) -> tuple[Floats, Floats]:
        """The coefficients by class, and the intercepts."""
        table = self.weights.reshape(X.shape[1] + (bias >= 0), -1)
        intercepts = bias * table[-1] if bias >= 0 else np.zeros(table.shape[1])
        return np.ascontiguousarray(table[: X.shape[1]].T, dtype=X.dtype), intercepts.astype(X.dtype)


def join(coef: Floats, intercept: Floats | float, bias: float) -> NDArray[np.float64]:
    """The inverse of `Solution.split`."""
    table = np.atleast_2d(coef).T
    if bias >= 0:
        table = np.vstack([table, np.broadcast_to(intercept, table.shape[1]) / bias])
    return np.ascontiguousarray(table, dtype=np.float64)


def solve(X: Matrix, problem: Problem, comm: _worker.Communicator | None) -> list[Solution]:
    """For each target in turn, a solution at each cost."""
    if comm is not None and len(set(comm.allgather(X.layout))) > 1:
        raise ValueError("Every rank's X must have the same number of features, and be dense on all or sparse on all.")
    problem.gap = max(problem.gap, 1e-14)
    rows, handle = X.rows(), _worker.handle_of(comm)
    solutions = [Solution(**found) for found in _worker.call(lambda stop: _yoke.fit(rows, problem, handle, stop))]
    if not solutions:
        raise X.not_finite()
    worst = max(solutions, key=lambda solution: solution.gap)
    if worst.gap > max(problem.gap, _GAP_OF_ROUNDING):
        warnings.warn(
            f"The relative duality gap is {worst.gap:.3g}, not {problem.gap:g}, after {worst.iterations} iterations. "
            "Scale the features, strengthen the penalty, or raise max_iter or tol.",
            ConvergenceWarning,
            stacklevel=4,
        )
    return solutions
