"""Helper processes, which make artifacts for tasks that run in the flow's own threads.

A Dask worker must import Prefect and report to the server by itself, which costs more than a small report.
A helper imports only the library.
"""

import gc
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from importlib import import_module
from typing import TypeVar

from loky import ProcessPoolExecutor

from conspectus.errors import RunError

T = TypeVar("T")

ONE_THREAD = dict.fromkeys(
    ["POLARS_MAX_THREADS", "RAYON_NUM_THREADS", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"], "1"
)
"""The environment of a process that has one core to itself."""

_TRIES = 2
_idle: list[ProcessPoolExecutor] = []
"""A pool of one process each, so that a killed helper takes no other task with it."""


def in_helper(function: Callable[[], T]) -> T:
    """Call a function in the helper that was used last, or in a new one if all are busy."""
    for _ in range(_TRIES):
        try:
            helper = _idle.pop()
        except IndexError:
            helper = _new_helper()
        with suppress(BrokenProcessPool):
            call = helper.submit(function)
            if not isinstance(call.exception(), BrokenProcessPool):
                _idle.append(helper)
                return call.result()
    raise RunError("a helper process was killed twice, perhaps for lack of memory; --workers 1 needs least")


def start_helper() -> Future[int]:
    """Have one more helper at hand. The future is done when it is ready."""
    helper = _new_helper()
    _idle.insert(0, helper)
    return helper.submit(os.getpid)


def stop_helpers() -> None:
    with suppress(IndexError):
        while True:
            _idle.pop().shutdown(kill_workers=True)


def _new_helper() -> ProcessPoolExecutor:
    # Unlike the standard library's pool, loky's does not run the calling script again.
    # loky would take the loaded models for a leak, and restart the process.
    environment = ONE_THREAD | {"LOKY_MAX_MEMORY_LEAK_SIZE": str(2**50)}
    return ProcessPoolExecutor(1, initializer=_prepare, initargs=(os.getpid(),), env=environment)


def _prepare(parent: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the flow's to handle
    threading.Thread(target=_follow, args=(parent,), daemon=True).start()
    # The stages make millions of small objects and few cycles.
    gc.set_threshold(100_000, 50)
    # spaCy imports torch wherever it is installed: two seconds and 200 MB that no report stage uses.
    sys.modules["torch"] = None  # type: ignore[assignment]
    import_module("spacy")
    del sys.modules["torch"]
    import_module("conspectus.pipeline")
    import_module("conspectus.summarize.terms")


def _follow(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(1)
