"""Linear models with scikit-learn's parameters, objectives and attributes.

`tol` bounds the relative duality gap, so the objective is proved to be within that share of the optimum. Parameters
that only choose among scikit-learn's algorithms, such as `dual`, `random_state` and `precompute`, have no effect.
"""

from yoke.linear._elastic_net import ElasticNet, Lasso, enet_path, lasso_path
from yoke.linear._logistic import LogisticRegression
from yoke.linear._ridge import Ridge
from yoke.linear._svm import LinearSVC, LinearSVR, OneClassSVM

__all__ = [
    "ElasticNet",
    "Lasso",
    "LinearSVC",
    "LinearSVR",
    "LogisticRegression",
    "OneClassSVM",
    "Ridge",
    "enet_path",
    "lasso_path",
]
