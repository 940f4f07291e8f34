"""What every flow does first: open the store, and register the run with it."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from prefect.runtime import flow_run
from pydantic import BaseModel

from conspectus.errors import InputError
from conspectus.store.folder import absolute
from conspectus.store.runs import RunRecord, running
from conspectus.store.store import Store
from flows.prefect_run import PrefectRun
from flows.workers import task_runner
from tasks.cached import with_retries
from tasks.messages import in_a_deployment

_SLOTS_ON_A_CLUSTER = 10_000
"""Its size is not known, so its scheduler does the queueing."""


def located(path: str, field: str = "settings") -> str:
    """A path made absolute. A deployment's was typed or pasted, and a relative one would lie in a temporary folder."""
    if in_a_deployment():
        path = re.sub(r"""^(["'])(.*)\1$""", r"\2", path.strip())
        if len(path.splitlines()) != 1:
            raise InputError(f"`{field}` takes one path or URL, on one line")
        if "://" not in path and not path.startswith(("/", "~")) and not os.path.isabs(path):  # noqa: PTH117
            raise InputError(
                f"{path} in `{field}` is a relative path; a deployment needs an absolute path or a URL"
            )
    url = absolute(path)
    if field in ("out", "store") and os.path.isfile(url):  # noqa: PTH113 (it may be a URL)
        raise InputError(f"--{field} {url} is a file; name a folder")
    return url


def located_inputs(paths: Sequence[str]) -> list[str]:
    """In a form, one box may hold a path on each line, and another may be left empty."""
    if in_a_deployment():
        paths = [line for path in paths for line in path.splitlines() if line.strip()]
        if not paths:
            raise InputError("`inputs` is empty; name a file, folder, glob or URL")
    return [located(path, "inputs") for path in paths]


def lies_in(folder: str, inputs: Sequence[str]) -> bool:
    return any(f"{folder}/".startswith(f"{path}/") for path in inputs)


@contextmanager
def open_run(
    store: str,
    settings: BaseModel,
    inputs: Sequence[str],
    rerun: Sequence[str],
    workers: int,
    scheduler: str,
    sizing: Callable[..., int] | None = None,
) -> Iterator[PrefectRun]:
    """Inside a flow: register the run with the store, and send submitted tasks to this process or to Dask.

    In this process as many tasks run at once as there are helpers to compute for them, which `sizing` chooses.
    A flow with no `sizing` has no helpers, and its `workers` are a local Dask cluster.
    """
    store, scheduler = located(store, "store"), scheduler.strip()
    helpers = with_retries("size up the input", sizing, inputs, store, workers, scheduler) if sizing else 0
    opened = Store(store)
    record = RunRecord(id=str(flow_run.id), inputs=list(inputs), settings=settings.model_dump(mode="json"))
    with_retries("open store", opened.create)
    with running(opened, record), task_runner(0 if sizing else workers, scheduler, helpers) as runner:
        slots = _SLOTS_ON_A_CLUSTER if scheduler else max(helpers if sizing else workers, 1)
        yield PrefectRun(opened, record.id, tuple(rerun), slots, helpers=helpers, runner=runner)
