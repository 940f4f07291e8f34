"""What every flow does first: open the store, and register the run with it."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any, TypeVar

from prefect.context import FlowRunContext
from prefect.runtime import deployment, flow_run
from pydantic import BaseModel

from conspectus.errors import InputError
from conspectus.store.folder import absolute
from conspectus.store.runs import RunRecord, running
from conspectus.store.store import Store
from flows.workers import task_runner
from tasks.cached import Run, stage_task

T = TypeVar("T")


def located(path: str) -> str:
    """A path made absolute. A deployment runs in a temporary folder, where a relative path would be lost."""
    if "://" not in path and not path.startswith(("/", "~")) and not os.path.isabs(path) and deployment.id:  # noqa: PTH117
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
    helpers: int = 0,
) -> Iterator[Run]:
    """Inside a flow: register the run with the store, and send submitted tasks to this process or to Dask.

    In this process as many tasks run at once as there are `helpers` to compute for them.
    """
    context = FlowRunContext.get()
    assert context, "open_run is for use inside a flow"
    run = Run(str(flow_run.id), Store(located(store)), tuple(rerun), helped=helpers > 0, workers=workers)
    record = RunRecord(id=run.id, inputs=list(inputs), settings=settings.model_dump(mode="json"))
    with ExitStack() as stack:
        with_retries("open store", run.store.create)
        stack.enter_context(running(run.store, record))
        runner = stack.enter_context(task_runner(workers, scheduler, helpers))
        # A flow's own runner is fixed when it is defined; this one follows the run's parameters.
        stack.enter_context(context.model_copy(update={"task_runner": runner}))
        yield run
