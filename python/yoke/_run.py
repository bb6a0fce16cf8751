"""Running a deck."""

import json
import math
import os
import re
import shutil
import sys
from collections.abc import Iterable, Mapping
from typing import Any

from yoke import _worker, _yoke
from yoke._errors import InputError, from_status
from yoke._summary import Summary


def run(
    deck: str | os.PathLike[str] | Mapping[str, Any],
    overrides: Mapping[str, Any] | Iterable[str] = (),
    output: str | os.PathLike[str] | None = None,
    *,
    comm: _worker.Communicator | None = None,
    overwrite: bool = False,
    restart: bool = False,
    quiet: bool = False,
) -> Summary:
    """Runs a deck, as `yoke run` does, and gives its summary.

    `deck` is a YAML file, or a dict whose paths are relative to the working folder. `overrides` replace parts of it:
    `{"flow.order": 3}` or `["flow.order=3"]`. `output` is the folder; `overwrite` replaces a run that it holds, and
    `restart` goes on with one. `comm` is an mpi4py communicator, all of whose ranks make this call; without it, all
    that the launcher started do. `quiet` drops the log.

    Raises InputError, RunError or Stopped. Ctrl-C writes a checkpoint before it raises KeyboardInterrupt.
    """
    if overwrite and restart:
        raise InputError("overwrite would delete the run that restart goes on with\n  Give one of them.")
    if isinstance(overrides, Mapping):
        assignments = [f"{key}={_to_yaml(value)}" for key, value in overrides.items()]
    else:
        assignments = [overrides] if isinstance(overrides, str) else list(overrides)
    path, text = ("", _to_yaml(deck)) if isinstance(deck, Mapping) else (deck, None)
    handle = _worker.handle_of(comm)
    stream = None if quiet else sys.stdout
    columns = shutil.get_terminal_size().columns if stream and stream.isatty() and handle is None else 0

    def write(lines: str) -> None:
        if stream:
            print(lines, end="", file=stream, flush=True)

    def work(stop: _yoke.Stop) -> Summary:
        status, error, folder, summary = _yoke.run(
            path, text, assignments, output or "", overwrite, restart, handle, write, columns, stop
        )
        if status != 0:
            raise from_status(status, error, Summary(summary, folder) if summary else None)
        return Summary(summary, folder)

    return _worker.call(work)


def _to_yaml(value: object) -> str:
    if hasattr(value, "tolist"):  # NumPy's arrays and numbers.
        value = value.tolist()
    if isinstance(value, os.PathLike):
        return json.dumps(os.fspath(value), ensure_ascii=False)
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{_to_yaml(key)}: {_to_yaml(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list | tuple | range):
        return "[" + ", ".join(map(_to_yaml, value)) + "]"
    if isinstance(value, float) and not math.isfinite(value):
        return str(value).replace("inf", ".inf").replace("nan", ".nan")
    # PyYAML reads 1e-3 as text, so a deck that came through it has numbers of that kind.
    if isinstance(value, str) and re.fullmatch(r"[-+]?(\d+\.?\d*|\.\d+)[eE][-+]?\d+", value):
        return value
    if value is None or isinstance(value, str | int | float):
        return json.dumps(value, ensure_ascii=False)
    raise InputError(f"a deck cannot hold a {type(value).__name__}\n  Use dicts, lists, text, numbers and paths.")
