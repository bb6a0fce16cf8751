"""Yoke's exit statuses, as exceptions."""

import re

from yoke._summary import Summary


class Error(Exception):
    """Anything that Yoke refuses or cannot finish. `summary` is that of the run, if it got as far as writing one."""

    summary: Summary | None = None


class InputError(Error, ValueError):
    """A bad deck, override or input file."""


class RunError(Error, RuntimeError):
    """A run that could not go on: not finite, not converged, or out of memory or disk."""


class Stopped(Error):
    """A run that reached `checkpoint.max-seconds`. It goes on with `restart=True`."""


_ARGUMENTS = {"--overwrite": "overwrite=True", "--restart": "restart=True", "--output": "output=..."}


def from_status(status: int, message: str, summary: Summary | None = None) -> Error:
    problem, newline, remedy = message.partition("\n")
    remedy = re.sub(r"(?<!\S)--(overwrite|restart|output)\b", lambda flag: _ARGUMENTS[flag[0]], remedy)
    error = {2: InputError, 4: Stopped}.get(status, RunError)(problem + newline + remedy)
    error.summary = summary
    return error
