"""A headline for each story, storyline and section of a report, and a heading for those that have none yet."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import astuple, dataclass
from typing import TYPE_CHECKING

import polars as pl

from conspectus.analysis.corpus import Corpus, most_central
from conspectus.analysis.headlines.distinct import (
    headline_headings,
    leading_headlines,
    published_headlines,
    story_headlines,
)
from conspectus.analysis.headlines.dtatg import Headline, Material, Sentence, key_phrases, rank_headlines
from conspectus.analysis.headlines.publishers import Titled, title_headlines
from conspectus.analysis.headlines.remembered import remembered
from conspectus.analysis.outline import Part, parts_of
from conspectus.analysis.tables import looked_up
from conspectus.engine.memo import Memo
from conspectus.settings.titles import Titles

if TYPE_CHECKING:
    from spacy.language import Language as Spacy

_SENTENCE = {"record": pl.String, "id": pl.String, "start": pl.Int64, "end": pl.Int64, "text": pl.String}
_CENTRAL, _OPENING = 6, 1200
"""So many articles' summaries give a story's key phrases, and so many characters of an article bear out its title."""


@dataclass(frozen=True)
class Telling:
    """What has been told of a corpus."""

    stories: pl.DataFrame
    """The corpus's own, and those that are only recalled."""
    sentences: pl.DataFrame
    leads: pl.DataFrame
    headings: pl.DataFrame
    """Those that are chosen already."""
    leftovers: str
    """The heading of whatever gathers the rest."""


def headline_tables(
    corpus: Corpus, telling: Telling, nlp: Callable[[], Spacy | None], memo: Memo, settings: Titles
) -> dict[str, pl.DataFrame]:
    """`nlp` loads the model that parses English, and is called only if there is something to parse."""

    def cut(materials: Mapping[str, Material]) -> dict[str, list[Headline]]:
        options = rank_headlines(list(materials.values()), nlp(), settings, corpus.language)
        return dict(zip(materials, options, strict=True))

    parts = parts_of(corpus.outline)
    told = {
        story: [Sentence(*row) for row in rows]
        for story, rows in telling.sentences.select("story", *_SENTENCE).rows_by_key("story").items()
    }
    stories = telling.stories.join(
        telling.sentences.select("story", "gain").unique("story"), on="story", maintain_order="left"
    )
    stories = stories.join(corpus.outline.select(storyline="id"), on="storyline", maintain_order="right_left")
    ranked = {}
    if settings.headline == "title" and settings.trimming == "faithful":
        ranked = remembered(
            memo,
            _titled(corpus, telling.leads, told),
            lambda materials: title_headlines(materials, nlp(), corpus.language),
            lambda material: (article.lead for article in material[0]),
        )
    untitled = {story: sentences for story, sentences in told.items() if not ranked.get(story)}
    ranked |= remembered(memo, _story_materials(corpus, untitled), cut, lambda material: material.sentences)
    over_stories = story_headlines({story: ranked[story] for story in stories["story"]})

    wholes = {}
    if settings.trimming == "published" or settings.heading == "headline":
        wholes = _part_materials(corpus, parts, stories, told)
    if settings.trimming == "published":
        over_parts = published_headlines(cut(wholes))
    else:
        leading = (
            stories.sort("gain", descending=True, maintain_order=True).select("story", "storyline").rows()
        )
        over_parts = leading_headlines(parts, leading, over_stories)

    named = {key: (text, kind) for key, text, kind in telling.headings.rows()}
    unnamed = {
        part.id: key_phrases(wholes[part.id], settings, corpus.language) if part.id in wholes else []
        for part in parts
        if not (part.leftovers or part.id in named)
    }
    by_headline = headline_headings(over_parts, unnamed, [text for text, _ in named.values()])
    named |= {key: (text, "headline") for key, text in by_headline.items()}
    listed = pl.DataFrame(
        [(part.id, *named.get(part.id, (telling.leftovers, None))) for part in parts],
        dict.fromkeys(("part", "heading", "heading_kind"), pl.String),
        orient="row",
    )
    return {
        "headlines": _table("story", over_stories),
        "headings": listed.join(_table("part", over_parts), "part", "left", maintain_order="left"),
    }


def _story_materials(corpus: Corpus, told: Mapping[str, list[Sentence]]) -> dict[str, Material]:
    """Each story's sentences, and the summaries of the article that it opens with and of its most central."""
    if not told:
        return {}
    openers = pl.DataFrame({"story": list(told), "record": [own[0].record for own in told.values()]})
    central = most_central(corpus.members.join(openers, on="story", how="semi"), _CENTRAL)
    read = pl.concat([openers, central["story", "record"]]).unique(maintain_order=True)
    summaries = dict(looked_up(read, corpus.summaries).group_by("story").agg("summary").rows())
    return {story: Material(sentences, summaries[story]) for story, sentences in told.items()}


def _titled(
    corpus: Corpus, leads: pl.DataFrame, told: Mapping[str, list[Sentence]]
) -> dict[str, tuple[list[Titled], list[Sentence]]]:
    """The articles whose titles may head each story, in the entry ranker's order, and its sentences. No comment."""
    leads = (
        leads.join(corpus.members.select("id", "form"), on="id", maintain_order="left")
        .join(corpus.articles.filter(status="reported"), on="id", maintain_order="left")
        .filter(pl.col("form") != "comment")
    )
    rows = leads.select("story", "source", *_SENTENCE).iter_rows()
    articles: dict[str, list[Titled]] = {}
    for (story, outlet, *lead), (_, title, text) in zip(
        rows, corpus.texts(leads["record"]).iter_rows(), strict=True
    ):
        articles.setdefault(story, []).append(
            Titled(title or "", Sentence(*lead), text[:_OPENING], outlet or "")
        )
    return {story: (own, told[story]) for story, own in articles.items()}


def _part_materials(
    corpus: Corpus,
    parts: Sequence[Part],
    stories: pl.DataFrame,
    told: Mapping[str, list[Sentence]],
) -> dict[str, Material]:
    """The whole text of each storyline and section, and the summaries of all its articles."""
    members = corpus.members.join(
        corpus.stories.select("story", "storyline"), on="story", maintain_order="left"
    )
    members, places = looked_up(members, corpus.summaries), stories.select("story", "storyline").rows()
    return {
        part.id: Material(
            [one for story, storyline in places if storyline in part.storylines for one in told[story]],
            summaries=members.filter(pl.col("storyline").is_in(part.storylines))["summary"].to_list(),
        )
        for part in parts
        if not part.leftovers
    }


def _table(key: str, headlines: Mapping[str, Headline]) -> pl.DataFrame:
    rows = [
        (name, headline.text, headline.kind, *astuple(headline.source))
        for name, headline in headlines.items()
    ]
    return pl.DataFrame(
        rows, {key: pl.String, "headline": pl.String, "kind": pl.String, **_SENTENCE}, orient="row"
    )
