"""Cutting a stage's work into batches, for runs in which starting one has a cost."""

from collections.abc import Callable, Iterator, Sequence

from conspectus.engine.run import Batch, Run
from conspectus.engine.stage import Work

# A task costs tens of milliseconds, and far more on Dask, so each is given some seconds of work.
_BYTES_PER_TASK = 20_000_000
_ARTICLES_PER_TASK = 1200
_TASKS, _MOST_ARTICLES = 100, 10_000
"""A stage with more tasks than this gets larger ones, up to so many articles."""
_CHECKED = 50
"""So many stored artifacts are checked in the time that one is made."""
_TASKS_PER_SLOT = 4
"""Other units get a task each, until there are more than it takes to keep the run's slots evenly busy."""


def batched(run: Run, works: Sequence[Work], articles: int = _ARTICLES_PER_TASK) -> list[Batch]:
    """`articles` is the size of a per-shard batch, unless the corpus is large."""
    if works[0].stage.per == "file":
        groups = _stored_first(run, works, lambda work: work.unit.part.size, _BYTES_PER_TASK)
        labels = list(map(_label, groups))
    elif works[0].stage.per == "shard":
        limit = min(max(articles, sum(map(_articles, works)) // _TASKS), _MOST_ARTICLES)
        groups = _stored_first(run, works, _articles, limit)
        labels = [
            f"batch {n} of {len(groups)}, {sum(map(_articles, group)):,} articles"
            for n, group in enumerate(groups, 1)
        ]
    else:
        # A step of training takes long, and shows its progress on a task of its own.
        tasks = len(works) if works[0].stage.per == "step" else min(len(works), _TASKS_PER_SLOT * run.slots)
        groups = [list(works[first::tasks]) for first in range(tasks)]
        labels = list(map(_label, groups))
    return [Batch(run, group, label) for group, label in zip(groups, labels, strict=True)]


def _stored_first(
    run: Run, works: Sequence[Work], weigh: Callable[[Work], int], limit: int
) -> list[list[Work]]:
    """What the store seems to hold goes in few, large batches, so that a night's tasks are those of its news."""
    stage = works[0].stage
    if sum(map(weigh, works)) <= limit or run.forces(stage):
        return list(_groups(works, weigh, limit))
    held = set(run.call(f"list {stage.name}", (run.store.artifacts / stage.stored).names))
    stored, new = ([work for work in works if (work.job.key in held) == wanted] for wanted in (True, False))
    return [*_groups(stored, weigh, limit * _CHECKED), *_groups(new, weigh, limit)]


def _label(group: Sequence[Work]) -> str:
    return group[0].unit.label + (f" and {len(group) - 1} more" if group[1:] else "")


def _articles(work: Work) -> int:
    return next(iter(work.unit.refs.values()))[0].items


def _groups(works: Sequence[Work], weigh: Callable[[Work], int], limit: int) -> Iterator[list[Work]]:
    group: list[Work] = []
    weight = 0
    for work in works:
        if group and weight + weigh(work) > limit:
            yield group
            group, weight = [], 0
        group.append(work)
        weight += weigh(work)
    if group:
        yield group
