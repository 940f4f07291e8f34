"""One pass over a graph with one set of settings."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from queue import SimpleQueue
from typing import Any, TypedDict

from conspectus.engine.graph import Graph
from conspectus.engine.run import Batch, Done, Lane, Run, Started
from conspectus.engine.stage import PREVIOUS, Inputs, Known, Work
from conspectus.store.artifact import Ref


class StageStats(TypedDict):
    """A stage's entry in run.json. `computed` and `cached` count batches, which Prefect runs as tasks."""

    computed: int
    cached: int
    items_computed: int
    seconds: float
    recorded_seconds: float


@dataclass
class _Open:
    """A stage whose needs are met, and that has not finished."""

    name: str
    works: list[Work]
    batches: list[Batch]
    started: int = 0
    done: dict[Started, Done] = field(default_factory=dict)


@dataclass(frozen=True)
class Walk:
    graph: Graph
    run: Run
    settings: Any
    given: Mapping[str, Any] = field(default_factory=dict)
    """What the first stages work on, such as the input `files`."""
    label: str = ""
    """Tells this walk's tasks from those of others in the same run."""
    previous: Ref | None = None
    made: dict[str, dict[Any, Ref]] = field(default_factory=dict)
    """The artifacts of each finished stage, by the names of its units."""
    _refs: dict[str, Sequence[Ref]] = field(default_factory=dict)
    _done: dict[str, dict[Started, Done]] = field(default_factory=dict)
    _settled: list[Any] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.graph.check_rerun(self.run.rerun)

    @property
    def results(self) -> Inputs:
        """The outputs of the stages that have finished."""
        return Inputs(self.run.store, self._refs | {PREVIOUS: [self.previous] if self.previous else []})

    @property
    def settled(self) -> Any:
        """The settings, with what the finished stages have decided."""
        return self._settled[-1] if self._settled else self.settings

    def compute(self, *targets: str) -> Inputs:
        """Finish these stages and all that they need, side by side as far as the run has slots.

        A free slot goes to the stage that the longest chain waits for, so the others fill the gaps.
        """
        needed = self.graph.leading_to(targets)
        waiting = [name for name in self.graph.names if name in needed and name not in self.made]
        opened: list[_Open] = []
        running: dict[Started, _Open] = {}
        finished: SimpleQueue[Started] = SimpleQueue()
        while True:
            opened += self._open(waiting)
            opened.sort(key=self._turn)
            for stage in opened:
                while stage.started < len(stage.batches) and len(running) < self.run.slots:
                    running[future := self._start(stage)] = stage
                    future.add_done_callback(finished.put)
            if not running:
                return self.results
            stage = running.pop(future := finished.get())
            stage.done[future] = future.result()
            if len(stage.done) == len(stage.batches):
                opened.remove(stage)
                self._done[stage.name] = stage.done
                by_key = {ref.key: ref for done in stage.done.values() for ref in done.refs}
                self.finish(stage.name, {work.unit.name: by_key[work.job.key] for work in stage.works})
            self.run.advance(stage.name, len(stage.done), len(stage.batches))

    def works(self, name: str) -> list[Work]:
        """The artifacts of a stage whose needs are met."""
        return self.graph[name].works(Known(self.results.refs, self.made, self.given), self.settled)

    def finish(self, name: str, made: dict[Hashable, Ref]) -> None:
        """Take these as the stage's artifacts."""
        self.made[name], self._refs[name] = made, list(made.values())
        self.derive(name, self._refs[name])

    def derive(self, name: str, refs: Sequence[Ref]) -> None:
        """Work out what the stage gives and settles, from these artifacts of it."""
        if settle := self.graph[name].settles:
            self._settled.append(settle(self._refs | {name: refs}, self.settled))
        for given, derive in self.graph[name].gives.items():
            self._refs[given] = derive(self._refs | {name: refs}, self.settings)

    def branch(self, settings: Any, label: str, keep: Sequence[str] | None = None) -> "Walk":
        """Another walk that starts from the finished stages in `keep`, or from all of them."""
        kept = [name for name in self.made if keep is None or name in keep]
        done = {name: self._done[name] for name in kept if name in self._done}
        walk = replace(self, settings=settings, label=label, made={}, _refs={}, _done=done, _settled=[])
        for name in kept:
            walk.finish(name, self.made[name])
        return walk

    def amended(self, **settings: Any) -> "Walk":
        """The same walk, with other values for settings that no finished stage reads."""
        settled = [own.model_copy(update=settings) for own in self._settled]
        return replace(self, settings=self.settings.model_copy(update=settings), _settled=settled)

    def stats(self) -> dict[str, StageStats]:
        return {
            name: stats_of(list(done.values())) for name in self.graph.names if (done := self._done.get(name))
        }

    def _open(self, waiting: list[str]) -> list[_Open]:
        """Take the stages whose needs are met out of `waiting`. Units that share a key are made once."""
        opened = []
        for name in list(waiting):
            if all(earlier in self.made for earlier in self.graph.after[name]):
                waiting.remove(name)
                if works := self.works(name):
                    distinct = list({work.job.key: work for work in works}.values())
                    opened.append(_Open(name, works, self.run.batches(distinct)))
                else:
                    self.finish(name, {})
        return opened

    def _start(self, stage: _Open) -> Started:
        batch, needs = stage.batches[stage.started], self.graph[stage.name].upstream
        read = {ref.key for work in batch.works for refs in work.unit.refs.values() for ref in refs}
        after = [
            future
            for name in dict.fromkeys(self.graph.after[stage.name])
            for future, done in self._done.get(name, {}).items()
            if name not in needs or not read or any(ref.key in read for ref in done.refs)
        ]
        if not stage.started:
            self.run.advance(stage.name, 0, len(stage.batches))
        stage.started += 1
        batch.lane = self._lane(stage)
        return self.run.start(batch, self.label, after)

    def _turn(self, stage: _Open) -> tuple[int, bool, int]:
        coarse = self.graph[stage.name].coarse
        return -self.graph.depth[stage.name] - coarse, not coarse, self.graph.names.index(stage.name)

    def _lane(self, stage: _Open) -> Lane:
        one_chain_left = len(self.graph.names) - len(self.made) == self.graph.depth[stage.name] + 1
        # A walk with a label is one of several, which may run side by side.
        if one_chain_left and len(stage.batches) == 1 and not self.label:
            return "last"
        return "main" if stage.name in self.graph.spine and self.graph[stage.name].per != "shard" else "side"


def stats_of(results: Sequence[Done]) -> StageStats:
    computed = sum(done.computed for done in results)
    return StageStats(
        computed=computed,
        cached=len(results) - computed,
        items_computed=sum(done.items_computed for done in results),
        seconds=round(sum(done.seconds for done in results), 3),
        recorded_seconds=round(sum(ref.seconds for done in results for ref in done.refs), 3),
    )
