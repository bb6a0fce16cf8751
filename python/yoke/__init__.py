"""Yoke from Python: `run` takes a deck, and `linear` has estimators for scikit-learn."""

import importlib
from typing import TYPE_CHECKING

from yoke._errors import Error, InputError, RunError, Stopped
from yoke._run import run
from yoke._summary import Summary
from yoke._yoke import is_gpu_build
from yoke._yoke import version as __version__

__all__ = ["Error", "InputError", "RunError", "Stopped", "Summary", "__version__", "is_gpu_build", "run"]

if TYPE_CHECKING:
    from yoke import linear as linear
else:

    def __getattr__(name: str) -> object:
        # Importing scikit-learn takes a second, and running a deck does not need it.
        if name != "linear":
            raise AttributeError(f"module 'yoke' has no attribute {name!r}")
        return importlib.import_module("yoke.linear")
