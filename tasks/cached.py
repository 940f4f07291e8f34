"""Caching a task on the store's manifests.

Prefect's own cache would report a hit for a deleted or truncated file, and needs blocks to work on S3.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar, cast

from prefect import task
from prefect.cache_policies import NO_CACHE
from prefect.states import Completed, State

from conspectus.engine.parallel import settle_with_helpers
from conspectus.engine.run import Batch, Done
from conspectus.engine.stage import Work
from conspectus.store.io_errors import may_pass
from tasks.messages import wording_errors

T = TypeVar("T")


def _worth_retrying(_task: Any, _task_run: Any, state: State) -> bool:
    return isinstance(state.data, BaseException) and may_pass(state.data)


stage_task = partial(
    task,
    cache_policy=NO_CACHE,
    persist_result=False,
    retries=5,
    retry_delay_seconds=[1, 2, 4, 8, 16],
    retry_condition_fn=_worth_retrying,
)
"""`@stage_task(name=...)`. Submit a task that returns `shown(...)`: a direct call returns a hit's State."""


@stage_task(name="stage")
def compute(batch: Batch, in_helpers: bool) -> Done:
    """Any batch of any stage, in this process or in a helper."""
    with wording_errors():
        return shown(settle_with_helpers(batch) if in_helpers else batch.settle(Work.make))


def with_retries(name: str, function: Callable[..., T], *args: Any) -> T:
    """Call a function that touches storage as a task in this process, so that faults are retried."""
    return stage_task(name=name, task_run_name=name)(wording_errors()(lambda: function(*args)))()


def shown(done: Done) -> Done:
    """Have Prefect show a task that computed nothing as Cached. Its future still resolves to `done`."""
    return done if done.computed else cast(Done, Completed(name="Cached", data=done))
