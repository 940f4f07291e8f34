"""Dividing whole storylines into their stories. One that is as it was in the last edition keeps them."""

from collections.abc import Callable

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from conspectus.analysis.storylines.own_words import common_stems, own_stems
from conspectus.analysis.storylines.stories import group_stories, story_vectors, within_storyline
from conspectus.analysis.topics.bags import centrality, groups_of, inverse_frequency
from conspectus.analysis.topics.stored_bags import SITE_TEXT, SUMMARY, TEXT, StoredBags
from conspectus.engine.memo import Memo
from conspectus.settings import Settings


def dealt(members: pl.DataFrame, part: int, parts: int) -> pl.DataFrame:
    """The members of one part's storylines. Ids are issued by size and they last, so parts are even and steady."""
    number = pl.col("storyline").str.extract(r"(\d+)\D*$").cast(pl.Int64).fill_null(0)
    return members.filter(number % parts == part)


def grouping_tables(
    members: pl.DataFrame, articles: int, stored: StoredBags, memo: Memo, settings: Settings
) -> dict[str, pl.DataFrame]:
    """The tables `members`, `stems` (the storylines' own) and `common` (the corpus's).

    `members` has `record`, `storyline` and `day`. Each gets its `group` within its storyline, and its `centrality`
    in that group. The whole corpus has so many `articles`.
    """
    # What the summary says counts twice: it is the development, and the rest is background.
    # Site text may be in the summary too, so it is taken off twice.
    bags, frequencies = stored.among_all(members["record"], TEXT + SUMMARY - 2 * SITE_TEXT)
    everywhere = frequencies.filter(pl.col("stem").is_in(bags.stems.tolist()))["articles"].to_numpy()
    # An article's length changes with its mask and its summary.
    described = members.select("record", "day", length=bags.counts.sum(axis=1))
    found, changed = np.zeros((members.height, 2)), []
    for rows in groups_of(members["storyline"].rank("dense").to_numpy()):
        question = described[rows].rows()
        if answer := memo.recall(question):
            found[rows] = np.frombuffer(answer).reshape(-1, 2)
        else:
            changed.append((question, rows))
    if changed:
        rows, sizes = np.concatenate([own for _, own in changed]), [len(own) for _, own in changed]
        vectors = story_vectors(bags.counts[rows], inverse_frequency(everywhere, articles))
        days = members["day"].cast(pl.Float64).to_numpy()[rows]
        found[rows] = _grouped(vectors, days, sizes, _method(settings))
        for question, own in changed:
            memo.keep(question, found[own].tobytes())
    tables = {"members": members.select("record", group=found[:, 0].astype(int), centrality=found[:, 1])}
    if settings.stories.enabled:
        tables["stems"] = own_stems(bags, members["storyline"], everywhere)
        tables["common"] = common_stems(frequencies, articles)
    return tables


Method = Callable[[csr_array, np.ndarray], np.ndarray]
"""From the vectors and days of one storyline's articles to their groups, numbered from 0."""


def _method(settings: Settings) -> Method:
    if not settings.stories.enabled:
        return lambda _, days: np.zeros(len(days), int)
    if settings.timeline.enabled:
        return lambda _, days: np.unique(days, return_inverse=True)[1]
    return lambda vectors, days: group_stories(within_storyline(vectors), days, settings.stories)


def _grouped(vectors: csr_array, days: np.ndarray, sizes: list[int], method: Method) -> np.ndarray:
    """The group and the centrality of each row. The rows are storylines of these sizes, one after another."""
    ends = np.cumsum(sizes)
    groups = [
        method(vectors[end - size : end], days[end - size : end])
        for size, end in zip(sizes, ends, strict=True)
    ]
    within = np.concatenate(groups)
    stories = within + np.repeat(ends - sizes, sizes)
    return np.column_stack([within, centrality(vectors, stories).round(4)])
