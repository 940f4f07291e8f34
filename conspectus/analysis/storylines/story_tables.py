"""From each storyline's articles to its stories, with their ids, days and weights."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date

import polars as pl

from conspectus.analysis.storylines.continuity import carry_on, told_on, with_today
from conspectus.analysis.storylines.genres import WORTH, forms
from conspectus.analysis.storylines.ids import story_ids
from conspectus.analysis.storylines.own_words import household_stems
from conspectus.analysis.storylines.weights import (
    REACH,
    RECALLERS,
    ranked_outline,
    recalled_days,
    tally,
    weigh,
)
from conspectus.analysis.tables import Batches, Previous
from conspectus.analysis.trends.significance import Turnover
from conspectus.settings import Settings

_STORIES = (
    *("story", "storyline", "section", "rank", "new", "kept", "today", "changed", "score", "worth"),
    *("articles", "recalled", "copies", "outlets", "first", "last", "day", "floor"),
)


@dataclass(frozen=True)
class ArticleFacts:
    """What is known of each article apart from its words."""

    features: Batches
    days: Batches
    """The days that it names."""
    relevance: pl.DataFrame
    """To the query, if there is one."""


def story_members(
    members: pl.DataFrame, articles: pl.DataFrame, previous: Previous, fresh_from: date | None
) -> pl.DataFrame:
    """With the day on which each was `told`, whether it was `added` since, and whether it is `fresh` news."""
    before = previous("memory_articles")
    added = articles if before is None else Turnover.between(before, articles).came
    members = members.join(articles.filter(status="reported").drop("record"), on="id", maintain_order="left")
    members = told_on(members, previous("memory_story_members"), previous("memory_told"))
    day = pl.col("published").dt.date()
    fresh = (day >= fresh_from).fill_null(False) if fresh_from else pl.lit(False)
    return members.with_columns(day, added=pl.col("record").is_in(added["record"].implode()), fresh=fresh)


def story_tables(
    members: pl.DataFrame,
    outline: pl.DataFrame,
    facts: ArticleFacts,
    grouped: Callable[[str], pl.DataFrame],
    previous: Previous,
    settings: Settings,
) -> tuple[dict[str, pl.DataFrame], dict[str, object]]:
    """The tables, and what the telling needs to know of the corpus as a whole.

    `members` is from `story_members`. `grouped` gives one of `grouping_tables`, over all parts.
    """
    members = members.join(grouped("members"), on="record", maintain_order="left").with_columns(
        group=pl.struct("storyline", "group").rank("dense").cast(pl.Int64) - 1
    )
    tables, corpus = {}, {}
    if settings.stories.enabled:
        members = _with_form(members, facts)
        stories = _developments(members, facts, previous, settings)
        if not settings.timeline.enabled:
            routine = (
                members.group_by("storyline")
                .agg((pl.col("form") == "routine").mean())
                .filter(pl.col("form") > 0.5)
            )
            outline = outline.with_columns(
                beat=pl.col("beat") | pl.col("id").is_in(routine["storyline"].implode())
            )
        outline = ranked_outline(outline, stories, members)
        tables["stems"] = grouped("stems").sort("storyline", maintain_order=True)
        corpus = members.select(pl.col("title_words", "lead_words").mean().fill_null(25).round(1)).row(
            0, named=True
        )
        corpus["household"] = household_stems(
            grouped("common")["stem"].unique(maintain_order=True), members["storyline"].n_unique()
        )
    else:
        members, stories = _whole_leaves(members)
    stories = stories.sort("score", "typical", "first_id", "group", descending=[True, True, False, False])
    story, memory = story_ids(members, stories, previous)
    members = members.with_columns(story=story)
    rank = pl.when(pl.col("articles") > 0).then(pl.int_range(pl.len()).over("storyline"))
    stories = stories.with_columns(story=story, rank=rank).select(_STORIES)
    tables |= {
        "outline": outline,
        "stories": stories.sort("storyline", "rank", "story", nulls_last=True),
        "members": members.select(
            "record", "id", "story", "centrality", "form", "day", "worth", "news", "fresh"
        ),
    }
    return tables | memory, corpus


def _with_form(members: pl.DataFrame, facts: ArticleFacts) -> pl.DataFrame:
    """The members with their `day`, `form` and `worth`."""
    features = pl.concat(facts.features(members["record"]))
    members = members.join(features, on="record", maintain_order="left")
    form = forms(members)
    members = members.join(facts.relevance, on="record", how="left", maintain_order="left")
    # Against the better hits, so that a query that is only ever mentioned in passing still gets a report.
    # Squared, or a large story that touches on the query would lead those that are about it.
    against = pl.col("relevance").quantile(0.75).clip(0.01)
    relevance = ((pl.col("relevance") / against) ** 2).clip(0.05, 1).fill_null(1)
    return members.with_columns(form, worth=form.replace_strict(WORTH) * relevance).drop(
        "skeleton", "names", "fillers"
    )


def _developments(
    members: pl.DataFrame, facts: ArticleFacts, previous: Previous, settings: Settings
) -> pl.DataFrame:
    """A row for each story and each day that is only recalled."""
    stories = with_today(carry_on(weigh(members), members, previous("memory_told")), members)
    named = pl.concat(facts.days(members["record"]))
    recalled = recalled_days(members, named, least=1 if settings.timeline.enabled else RECALLERS)
    both = pl.concat([stories, recalled], how="diagonal")
    return both.with_columns(
        pl.col("new", "kept", "changed").fill_null(False), pl.col("recalled").fill_null(0)
    )


def _whole_leaves(members: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
    none = pl.lit(None, pl.Int32)
    members = members.with_columns(
        form=pl.lit("report"),
        day=none,
        worth=1.0,
        news=0.5,
    )
    return members, tally(members).with_columns(
        score=REACH,
        worth=1.0,
        day=none,
        floor=none,
        today=none,
        recalled=0,
        new=False,
        kept=False,
        changed=True,
    )
