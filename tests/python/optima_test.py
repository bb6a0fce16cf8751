"""With its defaults, each estimator comes within 1e-6 of the objective that scikit-learn reaches at a tight tolerance.

The pairs on which scikit-learn needs long run only with YOKE_THOROUGH=1.
"""

import os

import numpy as np
import pytest
from objectives import objective
from sklearn import linear_model, metrics, svm
from sklearn.datasets import dump_svmlight_file
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from support import load

from yoke import linear, run

pytestmark = pytest.mark.filterwarnings("error::sklearn.exceptions.ConvergenceWarning")

TWO_CLASSES = ["heart_scale", "breast_cancer", "svmguide1", "sms_tfidf", "a9a"]
MORE_CLASSES = ["iris", "wine", "dna.scale", "digits"]
REGRESSION = ["diabetes", "abalone"]
QUICK = {"heart_scale", "iris", "diabetes", "abalone"}

# Yoke's estimator, its settings, the sets, and what scikit-learn needs besides.
PROBLEMS = {
    "logistic": ("LogisticRegression", {}, TWO_CLASSES + MORE_CLASSES, {"solver": "newton-cg"}),
    "balanced": (
        "LogisticRegression",
        {"class_weight": "balanced"},
        TWO_CLASSES + MORE_CLASSES,
        {"solver": "newton-cg"},
    ),
    "l1-logistic": ("LogisticRegression", {"l1_ratio": 1, "solver": "liblinear"}, TWO_CLASSES, {"max_iter": 300}),
    "elastic-logistic": ("LogisticRegression", {"l1_ratio": 0.5}, TWO_CLASSES + MORE_CLASSES, {"solver": "saga"}),
    "squared-hinge": ("LinearSVC", {}, TWO_CLASSES + MORE_CLASSES, {"dual": False}),
    "hinge": ("LinearSVC", {"loss": "hinge"}, TWO_CLASSES + MORE_CLASSES, {}),
    "l1-squared-hinge": ("LinearSVC", {"penalty": "l1"}, TWO_CLASSES + MORE_CLASSES, {}),
    "crammer-singer": ("LinearSVC", {"multi_class": "crammer_singer"}, MORE_CLASSES, {}),
    "one-class": ("OneClassSVM", {"nu": 0.2}, ["iris", "wine", "heart_scale", "dna.scale"], {"kernel": "linear"}),
    "absolute": ("LinearSVR", {"epsilon": 0.1}, REGRESSION, {}),
    "squared-absolute": ("LinearSVR", {"loss": "squared_epsilon_insensitive", "epsilon": 0.1}, REGRESSION, {}),
    "ridge": ("Ridge", {}, [*REGRESSION, "sms_tfidf"], {}),
    "lasso": ("Lasso", {"alpha": 1e-3}, [*REGRESSION, "sms_tfidf", "a9a"], {}),
    "positive-lasso": ("Lasso", {"alpha": 0.01, "positive": True}, REGRESSION, {}),
    "elastic-net": ("ElasticNet", {"alpha": 1e-3}, [*REGRESSION, "sms_tfidf", "a9a"], {}),
}
CASES = [
    (problem, name)
    for problem, (_, _, names, _) in PROBLEMS.items()
    for name in names
    if name in QUICK or os.environ.get("YOKE_THOROUGH")
]


def peer_for(kind, settings):
    peer = getattr(svm if "SV" in kind else linear_model, kind)(**{"tol": 1e-10, "max_iter": 20000, **settings})
    return peer.set_params(random_state=0) if "random_state" in peer.get_params() else peer


def fit_quietly(peer, *data):
    with np.errstate(all="ignore"), pytest.MonkeyPatch.context() as patch:
        patch.setattr("warnings.warn", lambda *_, **__: None)
        return peer.fit(*data)


def expect_as_good(model, peer, *data):
    """The peer may stop short, so the bound on the other side is the certificate: it must not cut off the peer."""
    ours, theirs = objective(model.fit(*data), *data), objective(fit_quietly(peer, *data), *data)
    assert model.gap_ <= 1e-6
    assert ours - theirs <= (model.gap_ + 1e-12) * abs(ours)


@pytest.mark.parametrize(("problem", "name"), CASES)
def test_objective_is_within_the_proved_gap_of_scikit_learns(problem, name):
    kind, settings, _, extra = PROBLEMS[problem]
    expect_as_good(getattr(linear, kind)(**settings), peer_for(kind, settings | extra), *load(name))


@pytest.mark.parametrize("problem", [problem for problem in PROBLEMS if problem != "crammer-singer"])
def test_sample_weights_mean_what_they_do_in_scikit_learn(problem):
    kind, settings, names, extra = PROBLEMS[problem]
    X, y = load("diabetes" if "diabetes" in names else "iris")
    y = y == 2 if "Logistic" in kind and settings.get("solver") == "liblinear" else y
    weights = np.random.default_rng(1).choice([0, 0.3, 1, 4], len(y))
    expect_as_good(getattr(linear, kind)(**settings), peer_for(kind, settings | extra), X, y, weights)


def test_a_free_intercept_gives_the_linear_kernels_machine():
    X, y = load("iris")
    expect_as_good(
        linear.LinearSVC(loss="hinge", penalize_intercept=False), svm.SVC(kernel="linear", tol=1e-9), X, y == 2
    )


def test_a_lasso_path_has_scikit_learns_alphas_coefficients_and_exact_zeros():
    X, y = load("diabetes")
    alphas, coefs, gaps = linear.lasso_path(X, y, alphas=20, tol=1e-12)
    their_alphas, their_coefs, _ = linear_model.lasso_path(X, y, alphas=20, tol=1e-14, max_iter=10**6)
    np.testing.assert_allclose(alphas, their_alphas, rtol=1e-10)
    np.testing.assert_allclose(coefs, their_coefs, atol=0.05)
    np.testing.assert_array_equal(coefs[:, 1:] == 0, their_coefs[:, 1:] == 0)
    assert np.all(gaps <= 1e-12 * np.mean(y**2))


def test_probabilities_are_scikit_learns():
    for name in ("iris", "breast_cancer"):
        X, y = load(name)
        peer = linear_model.LogisticRegression(solver="newton-cholesky", tol=1e-12).fit(X, y)
        model = linear.LogisticRegression(tol=1e-13).fit(X, y)
        np.testing.assert_allclose(model.predict_proba(X), peer.predict_proba(X), atol=1e-5)


@pytest.mark.parametrize("classes", [2, 3])
def test_a_decks_scorings_are_scikit_learns(tmp_path, classes):
    X, y = load("iris")
    X, y = X[:130:3, :2], y[:130:3] if classes == 3 else y[:130:3] == 1
    dump_svmlight_file(X, y, str(tmp_path / "rows"), zero_based=False)
    # With a fold for each row, the two programs have the same folds.
    peer = linear_model.LogisticRegression(solver="newton-cg", tol=1e-12)
    chances = cross_val_predict(peer, X, y, cv=LeaveOneOut(), method="predict_proba")
    expected = {
        "balanced-accuracy": metrics.balanced_accuracy_score(y, chances.argmax(axis=1)),
        "auc": metrics.roc_auc_score(y, chances if classes == 3 else chances[:, 1], multi_class="ovr"),
        "log-loss": metrics.log_loss(y, chances),
    }
    options = {"data": tmp_path / "rows", "loss": "multinomial", "intercept": True, "folds": len(y), "gap": 1e-13}
    for scoring, mark in expected.items():
        summary = run({"solver": "linear", "linear": options | {"scoring": scoring}}, output=tmp_path / scoring)
        assert summary["results"][f"cv-{scoring}"] == pytest.approx(mark, rel=1e-6)
