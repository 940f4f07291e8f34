"""Finding or making artifacts, a batch at a time. This run does so in the calling thread."""

import logging
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from typing import Any, Literal, Protocol, TypeVar

from conspectus.engine.stage import Stage, Work
from conspectus.errors import InputError
from conspectus.store.artifact import Ref
from conspectus.store.runs import claim
from conspectus.store.store import Store

T = TypeVar("T")
Lane = Literal["main", "side", "last"]
"""Where a batch lies in its graph: on the longest chain, beside it, or at the end with nothing beside it."""


# Done and Batch are not dataclasses, which an orchestrator would search field by field for futures.
class Done:
    """What came of a batch."""

    def __init__(self, refs: Sequence[Ref], fresh: Sequence[Ref], seconds: float) -> None:
        self.refs = list(refs)
        self.computed = bool(fresh)
        self.items_computed = sum(ref.items for ref in fresh)
        self.seconds = seconds


class Batch:
    """Some of one stage's artifacts, with all that another process needs to make them."""

    def __init__(self, run: "Run", works: Sequence[Work], label: str = "") -> None:
        self.store, self.run_id, self.works, self.label = run.store, run.id, works, label
        self.stage = works[0].stage
        self.forced = run.forces(self.stage)
        self.lane: Lane = "main"

    def settle(self, make: Callable[[Work, Store], Ref]) -> Done:
        """Find each artifact in the store, or else `make` it."""
        start, refs, fresh = time.perf_counter(), [], []
        if self.run_id:
            claim(self.store, self.run_id, (job for work in self.works for job in work.claims))
        for work in self.works:
            if self.forced or not (ref := work.find(self.store)):
                fresh.append(ref := make(work, self.store))
            refs.append(ref)
            work.drop_checkpoint(self.store)
        if self.run_id and self.stage.holds:
            held = (one for work, ref in zip(self.works, refs, strict=True) for one in work.held_by(ref))
            claim(self.store, self.run_id, held)
        return Done(refs, fresh, time.perf_counter() - start)


class Started(Protocol):
    """A batch under way: a future of the standard library's, or an orchestrator's."""

    def result(self) -> Done: ...

    def add_done_callback(self, fn: Callable[[Any], None], /) -> None: ...


def finished(done: Done) -> Started:
    future: Future[Done] = Future()
    future.set_result(done)
    return future


@dataclass(frozen=True)
class Run:
    """Where work is done. An orchestrator overrides the methods."""

    store: Store
    id: str = ""
    """Under which it claims its artifacts against `prune`; without one it claims none."""
    rerun: tuple[str, ...] = ()
    """The stages to compute even if they are cached."""
    slots: int = 1
    """How many batches may be under way at once."""
    watch: Callable[[Any], None] | None = None
    """Told of the progress within an artifact."""
    helpers: int = 0
    """The most helper processes that may make its artifacts."""

    def forces(self, stage: Stage) -> bool:
        """Whether it is computed even if it is cached."""
        return stage.name in self.rerun or stage.part_of in self.rerun

    def batches(self, works: Sequence[Work]) -> list[Batch]:
        return [Batch(self, works)]

    def start(self, batch: Batch, label: str, after: Sequence[Started]) -> Started:
        """`label` names the walk, and `after` holds the finished batches that this one builds on."""
        return finished(batch.settle(lambda work, store: work.make(store, self.watch)))

    def advance(self, stage: str, done: int, total: int) -> None:
        """Told how many of a stage's batches have finished."""

    def say(self, news: str) -> None:
        """Something that the user should hear before the run ends."""
        logging.getLogger("conspectus").info(news)

    def secret(self, name: str, setting: str) -> str:
        """The text that the orchestrator keeps under a name, which this setting gives."""
        raise InputError(
            f"{setting} names a Prefect block, which only a flow can read; use the environment here"
        )

    def call(self, name: str, function: Callable[..., T], *args: Any) -> T:
        """Do something outside the graph that touches storage."""
        return function(*args)
