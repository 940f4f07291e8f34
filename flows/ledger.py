"""The tasks that a flow has submitted, by stage, and what they came to."""

from collections.abc import Sequence
from typing import Any, TypedDict

from prefect import Task
from prefect.futures import PrefectFuture

from flows.progress import listener
from tasks.cached import Done


class StageStats(TypedDict):
    """A stage's entry in run.json. `computed` and `cached` count tasks."""

    computed: int
    cached: int
    items_computed: int
    seconds: float
    recorded_seconds: float


class Ledger:
    def __init__(self) -> None:
        self.futures: dict[str, list[PrefectFuture[Done]]] = {}
        self._done: dict[str, list[Done]] = {}

    def submit(
        self, stage: str, task: Task[..., Done], label: str, *args: Any, **kwargs: Any
    ) -> PrefectFuture[Done]:
        """Start a task, shown in Prefect as "<stage> <label>". Futures among its arguments become graph edges."""
        # Prefect formats the name as a template, and labels hold users' file names.
        name = f"{stage} {label}".strip().replace("{", "{{").replace("}", "}}")
        future = task.with_options(name=stage, task_run_name=name).submit(*args, **kwargs)
        self.futures.setdefault(stage, []).append(future)
        return future

    def wait(self, stage: str) -> list[Done]:
        """The results of the stage's tasks; the first failure is raised."""
        futures, done = self.futures[stage], self._done.setdefault(stage, [])
        while len(done) < len(futures):
            listener.get()(stage, len(done), len(futures))
            done.append(futures[len(done)].result())
            if len(done) == len(futures):
                listener.get()(stage, len(done), len(futures))
        return done

    def finished(self) -> list[Done]:
        """The results that have been waited for."""
        return [done for results in self._done.values() for done in results]

    def branch(self, stages: Sequence[str]) -> "Ledger":
        """A new ledger that starts from these finished stages."""
        ledger = Ledger()
        for stage in stages:
            ledger.futures[stage], ledger._done[stage] = self.futures[stage], self.wait(stage)
        return ledger

    def stats(self) -> dict[str, StageStats]:
        """Of the tasks that have been waited for."""
        return {stage: _stats(results) for stage, results in self._done.items()}


def _stats(results: Sequence[Done]) -> StageStats:
    computed = sum(done.computed for done in results)
    return StageStats(
        computed=computed,
        cached=len(results) - computed,
        items_computed=sum(done.items_computed for done in results),
        seconds=round(sum(done.seconds for done in results), 3),
        recorded_seconds=round(sum(ref.seconds for done in results for ref in done.refs), 3),
    )
