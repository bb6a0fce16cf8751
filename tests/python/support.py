"""What the tests of the Python module share. They find the module on PYTHONPATH."""

import lzma
import os
import subprocess
import sys
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from sklearn import datasets

ROOT = Path(__file__).resolve().parents[2]
OUTSIDE = Path(os.environ.get("YOKE_OUTSIDE_DATA", ROOT.parent / "shared")) / "data/linear"
YOKE = [sys.executable, "-m", "yoke"]


@cache
def load(name):
    """One of scikit-learn's bundled sets, dense, or one of LIBSVM's, sparse."""
    if hasattr(datasets, f"load_{name}"):
        return getattr(datasets, f"load_{name}")(return_X_y=True)
    if not OUTSIDE.is_dir():
        pytest.skip(f"{name} is absent: set YOKE_OUTSIDE_DATA")
    with open(OUTSIDE / name, "rb") if (OUTSIDE / name).exists() else lzma.open(OUTSIDE / f"{name}.xz") as file:
        X, y = datasets.load_svmlight_file(file)
    X.indices, X.indptr = X.indices.astype(np.int32), X.indptr.astype(np.int32)
    return X, y


def output_of(*command):
    done = subprocess.run([str(word) for word in command], capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def launcher(ranks):
    return [os.environ.get("MPIEXEC", "mpiexec"), "-n", ranks] if ranks else []


def run_script(script, *arguments, ranks=0):
    return output_of(*launcher(ranks), sys.executable, Path(__file__).parent / "scripts" / script, *arguments)
