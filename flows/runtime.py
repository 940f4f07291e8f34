"""What every flow does first: open the store and choose where its tasks run."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any, TypeVar

from prefect.context import FlowRunContext
from prefect.runtime import deployment, flow_run
from prefect.task_runners import TaskRunner, ThreadPoolTaskRunner
from pydantic import BaseModel

from conspectus.errors import InputError
from conspectus.store.folder import absolute
from conspectus.store.runs import RunRecord, running
from conspectus.store.store import Store
from tasks.cached import Run, stage_task

T = TypeVar("T")


def located(path: str) -> str:
    """A path made absolute. A deployment runs in a temporary folder, where a relative path would be lost."""
    if deployment.id and "://" not in path and not path.startswith(("/", "~")) and not os.path.isabs(path):  # noqa: PTH117
        raise InputError(f"{path} is a relative path; a deployment needs an absolute path or a URL")
    return absolute(path)


def with_retries(name: str, function: Callable[..., T], *args: Any) -> T:
    """Call a function that touches storage as a task in this process, so that faults are retried."""
    return stage_task(name=name, task_run_name=name)(lambda: function(*args))()


@contextmanager
def open_run(
    store: str,
    settings: BaseModel,
    *,
    inputs: Sequence[str] = (),
    rerun: Sequence[str] = (),
    workers: int = 1,
    scheduler: str = "",
) -> Iterator[Run]:
    """Inside a flow: register the run with the store, and send submitted tasks to this process or to Dask."""
    context = FlowRunContext.get()
    assert context, "open_run is for use inside a flow"
    run = Run(str(flow_run.id), Store(located(store)), tuple(rerun))
    record = RunRecord(id=run.id, inputs=list(inputs), settings=settings.model_dump(mode="json"))
    with ExitStack() as stack:
        with_retries("open store", run.store.create)
        stack.enter_context(running(run.store, record))
        runner = stack.enter_context(_task_runner(workers, scheduler))
        # A flow's own runner is fixed when it is defined; this one follows the run's parameters.
        stack.enter_context(context.model_copy(update={"task_runner": runner}))
        yield run


def _task_runner(workers: int, scheduler: str) -> TaskRunner[Any]:
    if workers <= 1 and not scheduler:
        return ThreadPoolTaskRunner(max_workers=1)

    from prefect_dask import DaskTaskRunner

    if scheduler:
        if not re.fullmatch(r"(\w+://)?[^/@\s]+:\d+", scheduler):
            raise InputError("--scheduler takes an address with a port, such as tcp://dask:8786")
        return DaskTaskRunner(address=scheduler)
    return DaskTaskRunner(
        cluster_kwargs={
            "n_workers": workers,
            "threads_per_worker": 1,
            "host": "127.0.0.1",
            "dashboard_address": "127.0.0.1:0",
            # Dask would split the memory evenly and kill the one worker that runs a corpus-wide stage.
            "memory_limit": 0,
            "silence_logs": 50,
            "env": {"POLARS_MAX_THREADS": "1", "RAYON_NUM_THREADS": "1"},
        }
    )
