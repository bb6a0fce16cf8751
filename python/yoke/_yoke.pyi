from collections.abc import Callable, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

version: str
is_gpu_build: bool

class Stop:
    def set(self) -> None: ...

class Rows:
    @overload
    def __init__(self, values: object, /) -> None: ...
    @overload
    def __init__(self, values: object, columns: object, starts: object, width: int, /) -> None: ...

def close() -> None: ...
def run(
    deck: str | PathLike[str],
    text: str | None,
    overrides: Sequence[str],
    output: str | PathLike[str],
    overwrite: bool,
    restart: bool,
    comm: int | None,
    write: Callable[[str], object],
    columns: int,
    stop: Stop,
) -> tuple[int, str, Path, str]: ...
def multiply(rows: Rows, weights: NDArray[np.float64], /) -> NDArray[np.float64]: ...
def fit(rows: Rows, problem: object, comm: int | None, stop: Stop) -> list[dict[str, Any]]: ...
