"""Choosing the number of workers when the user has not."""

import os
from collections.abc import Sequence

from conspectus.archive.catalogue import ingest_job
from conspectus.archive.files import list_files
from conspectus.settings import Settings
from conspectus.store.store import Store
from flows.runtime import located, with_retries

# Below this much new text per worker, starting the worker and loading its models costs more than it saves.
_BYTES_PER_WORKER = 12_000_000
_PACKED = (".gz", ".bz2", ".xz", ".zst", ".zip", ".parquet", ".avro", ".xlsx")
_PACKING_RATIO = 2.6
_MOST = 8


def choose_workers(workers: int, inputs: Sequence[str], store: str, settings: Settings) -> int:
    """`workers`, or for 0 as many as the input that the store has not seen can keep busy."""
    if workers:
        return workers
    unseen = with_retries("size up the input", _unseen_bytes, inputs, Store(located(store)), settings)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return max(1, min(cores, _MOST, int(unseen // _BYTES_PER_WORKER)))


def _unseen_bytes(inputs: Sequence[str], store: Store, settings: Settings) -> float:
    seen = set((store.artifacts / "ingest").names())
    files = list_files(inputs, skip=[store.folder.url])
    unseen = (file for file in files if ingest_job(file, settings).key not in seen)
    return sum(file.size * (_PACKING_RATIO if file.url.endswith(_PACKED) else 1) for file in unseen)
