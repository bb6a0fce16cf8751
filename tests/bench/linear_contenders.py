"""Times one library on one problem, at the loosest tolerance that ends within 1e-4 of the optimum. Prints JSON.

Usage: linear_contenders.py FOLDER KIND CONTENDER SECONDS. It ends with no result if one fit takes longer than that.
Yoke must go first, since it leaves the optimum in the folder.
"""

import importlib
import json
import signal
import statistics
import sys
import time
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from linear_problems import KINDS, Model, Problem

TOLERANCE = 1e-4
LADDER = [1e-2, 1e-3, 1e-4, 1e-5, 1e-6, 1e-7, 1e-8, 1e-10]


def fit_like_scikit_learn(library: Any, problem: Problem, tol: float, **options: object) -> Model:  # noqa: ANN401
    if problem.kind == "lasso-path":
        return library.lasso_path(problem.X, problem.y, alphas=problem.alphas, tol=tol, max_iter=10**5)[1], np.zeros(1)
    model = library.LogisticRegression(tol=tol, max_iter=10**5, **options).fit(problem.X, problem.y)
    return model.coef_.T, model.intercept_


def yoke(problem: Problem, tol: float) -> Model:
    from yoke import linear

    return fit_like_scikit_learn(linear, problem, tol)


def scikit_learn(problem: Problem, tol: float, solver: str) -> Model:
    from sklearn import linear_model

    return fit_like_scikit_learn(linear_model, problem, tol, solver=solver)


def skglm(problem: Problem, tol: float) -> Model:
    from skglm import GeneralizedLinearEstimator, Lasso, datafits, penalties, solvers

    # It takes sparse rows by column.
    X = problem.X.tocsc() if hasattr(problem.X, "tocsc") else np.asfortranarray(problem.X)
    if problem.kind == "lasso-path":
        return Lasso(tol=tol, fit_intercept=False).path(X, problem.y, problem.alphas)[1], np.zeros(1)
    # Its L-BFGS fits no intercept.
    solver, ridge = (
        solvers.ProxNewton(tol=tol, max_iter=1000, fit_intercept=True),
        penalties.L1_plus_L2(1 / X.shape[0], 0),
    )
    model = GeneralizedLinearEstimator(datafits.Logistic(), ridge, solver).fit(X, problem.y)
    return model.coef_.T, np.ravel(model.intercept_)


def pytorch(problem: Problem, tol: float) -> Model:
    """L-BFGS in double precision, on the GPU if there is one."""
    import torch

    device = "cuda" if torch.cuda.is_available() else "cpu"
    rows = problem.X
    if hasattr(rows, "indptr"):
        X = torch.sparse_csr_tensor(rows.indptr, rows.indices, rows.data, rows.shape, device=device)
        transposed = X.t().to_sparse_csr()
    else:
        X = torch.as_tensor(rows, device=device)
        transposed = X.t()
    classes = 1 if problem.kind == "logistic" else 10
    y = torch.as_tensor(problem.y, device=device)[:, None]
    wanted = (y if classes == 1 else y == torch.arange(classes, device=device)).double()
    weights = torch.zeros(rows.shape[1] + 1, classes, dtype=torch.float64, device=device)
    options = {"max_iter": 10**5, "history_size": 10, "tolerance_grad": tol, "tolerance_change": 0}
    optimiser = torch.optim.LBFGS([weights], line_search_fn="strong_wolfe", **options)

    @torch.no_grad()  # type: ignore[untyped-decorator]
    def evaluate() -> object:
        coef = weights[:-1]
        scores = X @ coef + weights[-1]
        totals = torch.nn.functional.softplus(scores) if classes == 1 else scores.logsumexp(1, keepdim=True)
        errors = (scores - totals).exp() - wanted
        weights.grad = torch.vstack([transposed @ errors + coef, errors.sum(0)]) / len(y)
        return (totals.sum() - (scores * wanted).sum() + coef.square().sum() / 2) / len(y)

    optimiser.step(evaluate)
    found = weights.cpu().numpy()
    return found[:-1], found[-1]


CONTENDERS: dict[str, tuple[Callable[[Problem, float], Model], tuple[str, ...]]] = {
    "yoke": (yoke, KINDS),
    "scikit-learn": (partial(scikit_learn, solver="lbfgs"), KINDS),
    "scikit-learn, newton-cg": (partial(scikit_learn, solver="newton-cg"), KINDS[:2]),
    "scikit-learn, newton-cholesky": (partial(scikit_learn, solver="newton-cholesky"), KINDS[:2]),
    "skglm": (skglm, KINDS[::2]),
    "pytorch": (pytorch, KINDS[:2]),
}
ON_THE_GPU = {"yoke", "pytorch"}


def main() -> None:
    folder, kind, name, limit = Path(sys.argv[1]), sys.argv[2], sys.argv[3], float(sys.argv[4])
    problem, fit = Problem(folder, kind), CONTENDERS[name][0]
    optimum = folder / f"{kind}.npy"
    if "cholesky" in name and problem.X.shape[1] * len(set(problem.y)) > 10**4:
        return
    importlib.import_module(
        {"yoke": "yoke.linear", "skglm": "skglm", "pytorch": "torch"}.get(name, "sklearn.linear_model")
    )
    warnings.simplefilter("ignore")
    if name == "skglm":
        fit(problem.first_rows(1000), 1)  # Its first call compiles it.

    def timed(tol: float) -> tuple[float, Model]:
        start = time.perf_counter()
        signal.setitimer(signal.ITIMER_REAL, limit)
        model = fit(problem, tol)
        signal.setitimer(signal.ITIMER_REAL, 0)
        return time.perf_counter() - start, model

    first = None
    for tol in [TOLERANCE] if name == "yoke" else LADDER:
        seconds, model = timed(tol)
        first = first or seconds
        if name == "yoke":
            np.save(optimum, problem.objectives(fit(problem, 1e-8)))
        if np.all(problem.objectives(model) <= (1 + TOLERANCE) * np.load(optimum)):
            later = [timed(tol)[0] for _ in range(3)] if seconds < 3 or name in ON_THE_GPU else [seconds]
            print(json.dumps({"first": first, "later": statistics.median(later), "tol": tol}))
            return


if __name__ == "__main__":
    main()
