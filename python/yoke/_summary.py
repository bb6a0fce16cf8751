"""What a run gives back."""

from __future__ import annotations

import csv
import io
import json
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Summary(dict[str, Any]):
    """The contents of summary.json, with the run's `folder` and its `histories`."""

    def __init__(self, text: str, folder: Path) -> None:
        super().__init__(json.loads(text))
        self.folder = folder.absolute()
        # They are read now, since the next run may overwrite the folder.
        tables = [name for name in self["files"] if name.endswith(".csv") and (folder / name).is_file()]
        self._tables = {name.removesuffix(".csv"): (folder / name).read_text("utf-8", "replace") for name in tables}

    @cached_property
    def histories(self) -> dict[str, dict[str, NDArray[np.float64]]]:
        """Each CSV file of the run, by its name without `.csv`, as an array for each column."""
        return {name: _columns(text) for name, text in self._tables.items()}


def _columns(text: str) -> dict[str, NDArray[np.float64]]:
    import numpy as np

    names, *rows = list(csv.reader(io.StringIO(text))) or [[]]
    return {name: np.array([_number(row[k]) for row in rows if k < len(row)]) for k, name in enumerate(names)}


def _number(cell: str) -> float:
    try:
        return float(cell)
    except ValueError:
        return float("nan")
