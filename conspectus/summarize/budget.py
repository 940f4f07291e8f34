"""Which stories get a paragraph, and how long: the length rule, held within the page limit."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl

from conspectus.summarize.search import Limit

PAGE = 500
HEADING = 50
"""The room, in words, of a section's heading, headline and key words."""
HEADLINE = 30
"""The room of a paragraph's headline, dates and counts."""
SENTENCE = 27
ONE_SENTENCE = 40
"""The least that a paragraph is given: enough for nearly any lead."""
CHARACTERS_PER_WORD = 6
BIGGEST = 10
"""This many of the corpus's stories get a paragraph whatever their leaf's budget."""
BIG = 5
"""So does a story of this many articles, while the pages have room."""


@dataclass(frozen=True)
class Story:
    story: str
    leaf: str
    rank: int
    score: float
    articles: int


def summary_length(articles: int) -> int:
    """The published length rule, read as characters."""
    return 150 * (articles // 10) + 300 if articles < 70 else 200 * (articles // 10)


def leaf_limits(stories: pl.DataFrame, clusters: pl.DataFrame, pages: int) -> dict[str, Limit]:
    """By story, when each is a whole leaf: the length rule, shrunk by one factor to fit the pages."""
    lengths = {story.story: summary_length(story.articles) for story in _stories(stories)}
    room = pages * PAGE - HEADING * clusters.height - HEADLINE * len(lengths)
    words = _shrunk([length / CHARACTERS_PER_WORD for length in lengths.values()], room)
    return {story: Limit(own, length) for (story, length), own in zip(lengths.items(), words, strict=True)}


def story_limits(stories: pl.DataFrame, clusters: pl.DataFrame, pages: int) -> dict[str, Limit]:
    """By story: each leaf's first, the biggest of all, then others while their leaf and the pages allow."""
    ranked = _stories(stories)
    room = pages * PAGE - HEADING * clusters.height
    minor = set(clusters.filter("minor")["id"])
    allowance = {
        leaf: 0 if leaf in minor else summary_length(size) / CHARACTERS_PER_WORD
        for leaf, size in clusters.select("id", "size").iter_rows()
    }
    biggest = biggest_stories(stories)
    sure = [story for story in ranked if story.rank == 0]
    spare = max(room // (HEADLINE + ONE_SENTENCE) - len(sure), 0)
    sure += [story for story in ranked if story.rank and story.story in biggest][:spare]
    counts = [2 if s.leaf in minor and s.story not in biggest else _sentences(s.articles) for s in sure]
    words = _shrunk([SENTENCE * count for count in counts], room - HEADLINE * len(sure))
    limits = {s.story: Limit(own, sentences=n) for s, own, n in zip(sure, words, counts, strict=True)}
    spent: Counter[str] = Counter()
    for story, own in zip(sure, words, strict=True):
        spent[story.leaf] += int(own)
    room -= HEADLINE * len(sure) + spent.total()
    for story in ranked:
        count = _sentences(story.articles)
        own = SENTENCE * count
        leading = story.articles > 1 or story.rank < 3
        # Sentences seldom use all their room, so a leaf may plan one beyond its allowance.
        allowed = story.articles >= BIG or spent[story.leaf] + own <= allowance[story.leaf] + SENTENCE
        if leading and allowed and own + HEADLINE <= room and story.story not in limits:
            limits[story.story] = Limit(own, sentences=count)
            spent[story.leaf] += own
            room -= own + HEADLINE
    return limits


def biggest_stories(stories: pl.DataFrame) -> set[str]:
    return {story.story for story in _stories(stories, BIGGEST) if story.articles > 1}


def _stories(table: pl.DataFrame, most: int | None = None) -> list[Story]:
    ordered = table.sort("score", "rank", "story", descending=[True, False, False])[:most]
    return [Story(*row) for row in ordered.select("story", "leaf", "rank", "score", "articles").iter_rows()]


def _sentences(articles: int) -> int:
    return 3 + (articles >= 6) + (articles >= 20) + (articles >= 60) - (articles == 1)


def _shrunk(wishes: Sequence[float], room: float) -> list[float]:
    """All wishes times the largest factor up to 1 that fits, with none under one sentence."""
    left, factor = sum(wishes), 1.0
    for wish in sorted(wishes):
        factor = min(room / left, 1)
        if wish * factor >= ONE_SENTENCE:
            break
        room, left = room - ONE_SENTENCE, left - wish
    return [max(wish * factor, ONE_SENTENCE) for wish in wishes]
