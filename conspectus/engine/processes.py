"""Helper processes, which make artifacts for the threads of a flow or of `make_report`.

A Dask worker must import Prefect and report to the server by itself, which costs more than a small report.
A helper imports only the library.
"""

import ctypes
import gc
import os
import pickle
import platform
import shutil
import signal
import tempfile
import threading
import time
from bisect import insort
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from itertools import count
from typing import NamedTuple, TypeVar

from loky import ProcessPoolExecutor
from loky.process_executor import ShutdownExecutorError

from conspectus.errors import RunError
from conspectus.models.light_spacy import keep_torch_out
from conspectus.store.io_errors import may_pass

T = TypeVar("T")

ONE_THREAD = dict.fromkeys(
    ["POLARS_MAX_THREADS", "RAYON_NUM_THREADS", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"], "1"
)
"""The environment of a process that has one core to itself."""

_TRIES = 2
_LONG_SECONDS = 5
"""After a call of this length, the tenth of a second that it takes to give memory back does not show."""

Load = Callable[[], object]
"""Imports a library or loads a model, so that later work finds it at hand."""


class _Helper(NamedTuple):
    age: int
    pool: ProcessPoolExecutor
    """Of one process, so that a killed helper takes no other task with it."""
    ready: Future[None]
    scratch: tempfile.TemporaryDirectory[str]
    """For its temporary files, which may hold articles, and which it cannot delete once it is killed."""

    def kill(self) -> None:
        self.pool.shutdown(kill_workers=True)
        self.scratch.cleanup()


_ages = count()
_idle: list[_Helper] = []
"""Oldest first."""
_busy: set[_Helper] = set()
_lists = threading.Lock()
_interrupted = threading.Event()


def in_helper(function: Callable[[], T], *, light: bool = False) -> T:
    """Call a function in an idle helper or a new one. The oldest has loaded most, so `light` work avoids it."""
    for _ in range(_TRIES):
        helper, alive = _take(light), False
        try:
            call = helper.pool.submit(_call, function)
            if alive := not isinstance(call.exception(), BrokenProcessPool | ShutdownExecutorError):
                return call.result()
        except BrokenProcessPool:
            pass  # it died while idle
        finally:
            with _lists:
                _busy.discard(helper)
                if alive:
                    insort(_idle, helper)
            if not alive:
                helper.scratch.cleanup()
    raise RunError("a helper process was killed twice, perhaps for lack of memory; --workers 1 needs least")


@contextmanager
def interruptible() -> Iterator[None]:
    """On Ctrl-C or a signal to end, kill the busy helpers, so that nothing waits for their work."""
    try:
        yield
    except BaseException as error:
        if not isinstance(error, Exception):
            _interrupted.set()
            for helper in list(_busy):
                helper.kill()
        raise


def has_helpers() -> bool:
    with _lists:
        return bool(_idle or _busy)


def start_helper(loads: Sequence[Load] = ()) -> None:
    """Have one more helper at hand. It takes no work until it has done these loads."""
    with _lists:
        _idle.append(_new_helper(loads))


def stop_helpers() -> None:
    _interrupted.clear()
    with suppress(IndexError):
        while True:
            _idle.pop().kill()


def collect_rarely() -> None:
    """The stages make millions of small objects and few cycles."""
    gc.set_threshold(100_000, 50)


def _take(light: bool) -> _Helper:
    """One that is still loading is waited for, since a new one would take longer."""
    while not _interrupted.is_set():
        with _lists:
            if not _idle:
                _busy.add(helper := _new_helper(()))
                return helper
            if ready := [helper for helper in _idle if helper.ready.done()]:
                _idle.remove(helper := ready[-1 if light else 0])
                _busy.add(helper)
                return helper
        _interrupted.wait(0.01)
    raise RunError("the run was interrupted")


def _new_helper(loads: Sequence[Load]) -> _Helper:
    # Unlike the standard library's pool, loky's does not run the calling script again.
    # loky would take the loaded models for a leak, and restart the process.
    environment = ONE_THREAD | {"LOKY_MAX_MEMORY_LEAK_SIZE": str(2**50)}
    scratch = tempfile.TemporaryDirectory(prefix="conspectus-", ignore_cleanup_errors=True)
    pool = ProcessPoolExecutor(1, initializer=_prepare, initargs=(os.getpid(), scratch.name), env=environment)
    return _Helper(next(_ages), pool, pool.submit(_load, loads), scratch)


def _prepare(parent: int, scratch: str) -> None:
    tempfile.tempdir = scratch
    for ending in (signal.SIGINT, signal.SIGTERM):
        signal.signal(ending, signal.SIG_IGN)  # these are the flow's to handle
    threading.Thread(target=_follow, args=(parent, scratch), daemon=True).start()
    collect_rarely()
    keep_torch_out()


def _load(loads: Sequence[Load]) -> None:
    """Nobody hears of an error here: the work that needs the load meets it again."""
    for load in loads:
        load()
    gc.freeze()


def _call(function: Callable[[], T]) -> T:
    """An error that cannot be pickled, such as aiohttp's, would kill the helper on its way back."""
    start = time.process_time()
    try:
        return function()
    except Exception as error:
        try:
            pickle.loads(pickle.dumps(error))
        except Exception:
            raise (OSError if may_pass(error) else RunError)(f"{type(error).__name__}: {error}") from error
        raise
    finally:
        if time.process_time() - start > _LONG_SECONDS:
            _give_back_memory()


def _give_back_memory() -> None:
    """Or each helper would go on holding what its largest stage took. Polars returns its own share."""
    gc.collect()
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)


def _follow(parent: int, scratch: str) -> None:
    while os.getppid() == parent:
        time.sleep(0.5)
    shutil.rmtree(scratch, ignore_errors=True)
    os._exit(1)
