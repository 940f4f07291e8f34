"""A run with no orchestrator that uses more than one core, and the sizes of work that pay for it."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Protocol

from loky import cpu_count

from conspectus.engine.batches import batched
from conspectus.engine.processes import has_helpers, in_helper, interruptible, stop_helpers
from conspectus.engine.run import Batch, Done, Run, Started
from conspectus.engine.stage import Work
from conspectus.store.store import Store

# Below this much text per helper, its imports and models cost more time than it saves.
_BYTES_PER_HELPER = 2_000_000
_PACKED = (".gz", ".bz2", ".xz", ".zst", ".zip", ".parquet", ".avro", ".xlsx")
_PACKING_RATIO = 2.6
_MOST = 8
_ARTICLES_PER_BATCH = 500
"""With no orchestrator a batch costs next to nothing, and small ones end together."""


class File(Protocol):
    @property
    def url(self) -> str: ...

    @property
    def size(self) -> int: ...


def kept_busy(files: Sequence[File]) -> int:
    """How many helper processes these files have work for."""
    size = sum(file.size * (_PACKING_RATIO if file.url.endswith(_PACKED) else 1) for file in files)
    return min(cpu_count(), _MOST, int(size // _BYTES_PER_HELPER))


def out_of_reach(places: Sequence[str]) -> bool:
    """Whether one of these lies in this process's memory, where no helper can read it."""
    return any("memory://" in place for place in places)


def settle_with_helpers(batch: Batch) -> Done:
    """A run that has come to its last stages without a helper, as an edit does, gains nothing by starting one."""
    if batch.lane == "last" and not has_helpers():
        return batch.settle(Work.make)
    light = batch.lane == "side"
    return batch.settle(lambda work, store: in_helper(partial(work.make, store), light=light))


@dataclass(frozen=True, kw_only=True)
class _ParallelRun(Run):
    threads: Executor

    def batches(self, works: Sequence[Work]) -> list[Batch]:
        return batched(self, works, _ARTICLES_PER_BATCH)

    def start(self, batch: Batch, label: str, after: Sequence[Started]) -> Started:
        return self.threads.submit(settle_with_helpers, batch)


@contextmanager
def parallel_run(store: Store, run_id: str, files: Sequence[File], workers: int) -> Iterator[Run]:
    """With so many helpers, or for 0 as many as the files can keep busy. One is none: the caller does the work."""
    helpers = workers or kept_busy(files)
    if helpers < 2 or out_of_reach([store.folder.url, *(file.url for file in files)]):
        yield Run(store, run_id)
        return
    try:
        with ThreadPoolExecutor(helpers) as threads, interruptible():
            yield _ParallelRun(store, run_id, slots=helpers, helpers=helpers, threads=threads)
    finally:
        stop_helpers()
