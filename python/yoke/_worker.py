"""The one thread on which Yoke works.

Kokkos must be called on the thread that started it. And while the work is there, Python's main thread is free to run
its signal handlers, so Yoke needs none of its own.
"""

import atexit
import os
import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import Any, Protocol, TypeVar

from yoke import _yoke
from yoke._errors import Error, RunError

Result = TypeVar("Result")


class Communicator(Protocol):
    """What Yoke uses of an mpi4py communicator."""

    def py2f(self) -> int: ...
    def Get_size(self) -> int: ...
    def allgather(self, sendobj: Result) -> list[Result]: ...


_tasks: queue.SimpleQueue[tuple[Callable[[], Any], Future[Any]]] = queue.SimpleQueue()
_starting = threading.Lock()
_owner: int | None = None  # The process whose thread serves the tasks.


def handle_of(comm: Communicator | None) -> int | None:
    if comm is None:
        return None
    comm.Get_size()  # It raises for COMM_NULL, where MPI would abort.
    return comm.py2f()


def call(work: Callable[[_yoke.Stop], Result]) -> Result:
    """If a signal's handler raises, as Ctrl-C's does, this stops the work and waits for it before it passes that on."""
    _start()
    stop = _yoke.Stop()
    future: Future[Result] = Future()
    try:
        _tasks.put((lambda: work(stop), future))
        # A signal that lands on another thread does not end a wait.
        while not wait([future], timeout=0.1).done:
            pass
    except BaseException as interruption:
        stop.set()
        if not future.cancel() and isinstance(error := future.exception(), Error):
            raise interruption from error
        raise
    return future.result()


def _start() -> None:
    global _owner
    if _owner not in (None, os.getpid()):
        raise RunError(
            "this process is a fork of one that has used Yoke, and threads and GPUs do not survive a fork\n"
            '  Start processes with multiprocessing.get_context("spawn"), or with joblib.'
        )
    with _starting:
        if _owner is None:
            threading.Thread(target=_serve, name="yoke", daemon=True).start()
            atexit.register(_close)
            _owner = os.getpid()


def _serve() -> None:
    while True:
        _carry_out(*_tasks.get())


def _carry_out(task: Callable[[], Result], future: Future[Result]) -> None:
    if not future.set_running_or_notify_cancel():
        return
    try:
        future.set_result(task())
    except BaseException as error:
        future.set_exception(error)


def _close() -> None:
    if _owner == os.getpid():
        call(lambda _: _yoke.close())
