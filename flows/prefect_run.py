"""The engine's run on Prefect: each batch of a stage is a task."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast

from prefect import Task, get_run_logger
from prefect.blocks.system import Secret
from prefect.task_runners import TaskRunner

from conspectus.engine.batches import batched
from conspectus.engine.run import Batch, Done, Run, Started
from conspectus.engine.stage import Work
from conspectus.errors import InputError
from flows.progress import Pace, announcer, listener
from tasks.cached import compute, with_retries

T = TypeVar("T")


@dataclass(frozen=True, kw_only=True)
class PrefectRun(Run):
    runner: TaskRunner[Any]
    """A flow's own runner is fixed when the flow is defined; this one follows the run's parameters."""
    task: Task[[Batch, bool], Done] = compute
    pace: Pace = field(default_factory=Pace)

    def batches(self, works: Sequence[Work]) -> list[Batch]:
        return batched(self, works)

    def start(self, batch: Batch, label: str, after: Sequence[Started]) -> Started:
        """Shown in Prefect as "<stage> <labels>", with an edge from each task in `after`."""
        name = " ".join(filter(None, (batch.stage.name, label, batch.label)))
        # Prefect formats the name as a template, and labels hold users' file names.
        named = self.task.with_options(
            name=batch.stage.name, task_run_name=name.replace("{", "{{").replace("}", "}}")
        )
        return self.runner.submit(named, {"batch": batch, "in_helpers": self.helpers > 0}, cast(Any, after))

    def advance(self, stage: str, done: int, total: int) -> None:
        listener.get()(stage, done, total)
        if line := self.pace.line(stage, done, total):
            get_run_logger().info("%s", line)

    def say(self, news: str) -> None:
        get_run_logger().info("%s", news)
        announcer.get()(news)

    def secret(self, name: str, setting: str) -> str:
        try:
            block: Secret = Secret.load(name.removeprefix("secret/"))  # type: ignore[assignment]
        except ValueError:
            raise InputError(f"{setting} names no Secret block on this Prefect server") from None
        if not isinstance(value := block.get(), str):
            raise InputError(f"{setting} must name a Secret block whose value is one string")
        return value

    def call(self, name: str, function: Callable[..., T], *args: Any) -> T:
        return with_retries(name, function, *args)
