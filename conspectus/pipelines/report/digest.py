"""digest: the summaries and stories of a group of storylines. As published, each leaf gets one G-FLOW paragraph."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import partial
from math import ceil, sqrt
from typing import TYPE_CHECKING

import polars as pl

from conspectus.analysis.storylines.plan import ANSWER
from conspectus.engine.memo import Memo
from conspectus.engine.stage import PREVIOUS, Inputs, Known, Stage, Unit, numbered_units
from conspectus.languages import decided
from conspectus.pipelines.report.stories import corpus_of
from conspectus.settings import Settings
from conspectus.store.artifact import Output

if TYPE_CHECKING:
    from conspectus.analysis.telling.group import Background

_ONE_GROUP, _MOST_GROUPS = 1000, 16
"""The groups grow with the root of the number of articles. Only a sample of a large corpus is read, so they stop."""


def compute(inputs: Inputs, settings: Settings, *, spares: bool = False) -> Output:
    from conspectus.analysis.telling.group import Group, tell_answer, tell_group
    from conspectus.analysis.telling.published import digest_leaves
    from conspectus.analysis.telling.told import tables

    corpus, memo = corpus_of(inputs, decided(settings.language)), None
    if settings.stories.enabled:
        answers = partial(_judged, settings.selection.query) if settings.selection.query else None
        background = replace(background_of(inputs), answers=answers, spares=spares)
        if inputs.part == ANSWER:
            told = tell_answer(corpus, background, settings)
        else:
            group = Group(*inputs.part)
            # An assistant chooses afresh among the spares, and a timeline's days all compete with each other.
            if inputs.refs[PREVIOUS] and not spares and not settings.timeline.enabled:
                memo = Memo(inputs, "telling", group.nth)
            told = tell_group(group, corpus, background, settings, memo)
    else:
        told = list(digest_leaves(Group(*inputs.part), corpus, settings))
    offered = tables([one.spare for one in told if one.spare]) if spares else {}
    spare = {f"spare_{name}": table for name, table in offered.items() if name != "recalled"}
    memory = memo.tables() if memo else {}
    return Output(tables=tables(told) | spare | memory, items=sum(one.read for one in told))


def background_of(inputs: Inputs) -> "Background":
    from conspectus.analysis.telling.earlier_words import WORDS
    from conspectus.analysis.telling.group import Background

    meta, earlier = inputs.meta("stories"), inputs.previous("memory_words")
    return Background(
        days=partial(inputs.batches_of, stage="traits", name="days"),
        stems=partial(_stems_of, inputs),
        household=frozenset(meta["household"]),
        title_words=meta["title_words"],
        lead_words=meta["lead_words"],
        earlier=pl.DataFrame(schema=WORDS) if earlier is None else earlier,
    )


def as_told(inputs: Inputs, name: str) -> pl.DataFrame:
    """This stage's `sentences`, `leads` or `summaries`, or those that the assistant has chosen in their place."""
    return inputs.table("choices" if "choices" in inputs.refs else "digest", name)


def all_stories(inputs: Inputs) -> pl.DataFrame:
    """Those of the stories stage, and the undated ones that this stage found recalled."""
    recalled = inputs.table("digest", "recalled").with_columns(articles=0)
    return pl.concat([inputs.table("stories", "stories"), recalled], how="diagonal_relaxed")


def _stems_of(inputs: Inputs, storylines: Collection[str]) -> pl.DataFrame:
    wanted = pl.col("storyline").is_in(list(storylines))
    return pl.concat(table.filter(wanted) for table in inputs.each("stories", "stems"))


def _groups(known: Known, settings: Settings) -> Iterator[Unit]:
    groups = ceil(sqrt(sum(ref.items for ref in known.refs["stories"]) / _ONE_GROUP))
    if settings.stories.enabled:
        groups = 1 if settings.timeline.enabled else min(groups, _MOST_GROUPS)
    yield from numbered_units(known.refs, "group", groups)
    if settings.selection.query and settings.stories.enabled and not settings.timeline.enabled:
        yield Unit(ANSWER, known.refs, "the answer", ANSWER, {"part": [ANSWER]})


def _judged(query: str, sentences: pl.Series) -> pl.DataFrame:
    from conspectus.inputs.archive.query_match import judged

    return judged(pl.DataFrame({"title": "", "subtitle": "", "text": sentences}), query)


STAGE = Stage(
    "digest",
    12,
    needs=("stories", "dedupe", "filter", "summarize", "traits", "boilerplate", "previous"),
    reads=("digest", "stories.enabled", "timeline", "report.pages", "selection.query", "models", "language"),
    compute=compute,
    per="group",
    coarse=True,
    units=_groups,
)
