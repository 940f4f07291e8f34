"""What is asked of a storyline, and how that shifts the rankers' scores."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from conspectus.analysis.storylines.plan import Room
from conspectus.analysis.telling.appraisal import Appraisal, Evidence

_UNDATED = 5
"""What an article with no date loses in a storyline that has dates: it has no place in the telling."""
_IN_PART, _NOT_AT_ALL = 1.5, 4
"""What a sentence's score loses if it has only a part of the query, and none of it."""
_REACH, _STATEMENT, _MERIT_IN_A_BEAT = 2, 0.4, 0.15
"""A report's stories are not whole days, so their reach and their likeness to a turning point count as well."""
_LEAD = 1.8
"""What a lead gains in a report, where its title can head it."""
_LATE = 0.3
"""What the last article on a story gains against the first, which may have been written before the event."""

Answers = Callable[[pl.Series], pl.DataFrame]
"""Under a query: whether each sentence is a `hit`, and its `relevance`."""


@dataclass(frozen=True)
class Request:
    """What is asked of one storyline."""

    storyline: str
    room: Room
    earlier: pl.DataFrame
    """The previous edition's `WORDS`."""
    household: frozenset[str]
    """The stems that so much of the corpus has that a surname among them needs no introduction."""
    answers: Answers | None = None
    main_point_first: bool = False
    spares: bool = False
    """Whether to offer an assistant more than is told."""
    reserves: int = 0
    """How many further stories to prepare for the next edition."""


def for_this_reader(appraisal: Appraisal, evidence: Evidence, request: Request) -> Appraisal:
    """With what journalists' timelines cannot teach: comment and routine, the query, and a story's reach."""
    dossier = evidence.dossier
    undated = pl.col("published").is_null() & (pl.col("published").is_null().mean() < 0.5)
    loss = (
        dossier.articles.select(_UNDATED * undated - pl.col("worth").log())
        .to_series()
        .to_numpy()[dossier.owners]
    )
    if request.answers:
        found = request.answers(dossier.sentences["text"])
        aside = pl.when("hit").then(0).when(pl.col("relevance") > 0).then(_IN_PART).otherwise(_NOT_AT_ALL)
        loss = loss + found.select(aside).to_series().to_numpy()
    entries = appraisal.entries.with_columns(loss=loss[appraisal.entries["sentence"].to_numpy()])
    least = entries.group_by("story").agg(pl.col("loss").min())
    stories = appraisal.stories.join(least, on="story", maintain_order="left")
    if evidence.whole_days:  # a timeline has no place for what is undated
        stories = stories.drop_nulls("day")
    else:
        reach = evidence.stories.select("story", reach=(pl.col("score") + pl.col("recalled") / 3).log1p())
        stating = pl.col("statement").max().clip(upper_bound=np.quantile(appraisal.statements, 0.99))
        statements = entries.with_columns(statement=appraisal.statements[entries["sentence"].to_numpy()])
        stories = stories.join(statements.group_by("story").agg(stating), on="story", maintain_order="left")
        stories = stories.with_columns(pl.col("merit") + _STATEMENT * pl.col("statement")).drop("statement")
        if not request.room.summary:  # a beat has no turning points, and gives its largest stories
            stories = stories.with_columns(pl.col("merit") * _MERIT_IN_A_BEAT)
        stories = stories.join(reach, on="story", maintain_order="left")
        stories = stories.with_columns(loss=pl.col("loss") - _REACH * pl.col("reach")).drop("reach")
        opens = (dossier.sentences["position"] == 0).to_numpy()[entries["sentence"].to_numpy()]
        late = ((pl.col("time").rank() - 1) / pl.len()).over("story").fill_null(0)
        gains = dossier.articles.select(_LATE * late + (pl.col("news") + 0.2).log()).to_series().to_numpy()
        gains = gains[dossier.owners[entries["sentence"].to_numpy()]] + _LEAD * opens
        entries = entries.with_columns(loss=pl.col("loss") - gains)
    return replace(
        appraisal,
        statements=appraisal.statements - loss * (2 if request.main_point_first else 0.5),
        entries=_less_loss(entries, "score"),
        stories=_less_loss(stories, "merit"),
    )


def _less_loss(table: pl.DataFrame, column: str) -> pl.DataFrame:
    lowered = table.with_columns((pl.col(column) - pl.col("loss")).round(4))
    return lowered.drop("loss").sort(column, descending=True, maintain_order=True)
