"""The bounded samples of articles that headlines and headings are made from."""

import zlib
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import Any

import polars as pl

from conspectus.summarize.flaws import borrowed_spans, without_dateline
from conspectus.titles.headlines import Material, Sentence
from conspectus.titles.labels import Text
from conspectus.titles.outline import Cluster

_ARTICLES_A_STORY = 6
_SENTENCES_AN_ARTICLE = 6
_TEXTS_A_CLUSTER = 80


def central_articles(members: pl.DataFrame, stories: pl.Series) -> pl.DataFrame:
    """The most central few of `members` (record, id, story, centrality) in each of these stories."""
    return (
        members.filter(pl.col("story").is_in(stories.implode()))
        .sort("centrality", "id", descending=[True, False])
        .filter(pl.int_range(pl.len()).over("story") < _ARTICLES_A_STORY)
        .select("story", "record", "id")
    )


def cluster_samples(clusters: Sequence[Cluster], members: pl.DataFrame) -> dict[str, list[str]]:
    """Some records of each cluster. They are drawn by id, so most of one night's sample is the next night's."""
    draw = pl.Series([zlib.crc32(id.encode()) for id in members["id"]])
    shuffled = members.sort(draw, "id")
    return {
        cluster.id: shuffled.filter(pl.col("leaf").is_in(cluster.leaves))["record"][
            :_TEXTS_A_CLUSTER
        ].to_list()
        for cluster in clusters
        if not cluster.holder
    }


def sample_texts(articles: pl.DataFrame) -> dict[str, Text]:
    """`articles` (record, text, title) as the members of a group."""
    thread = pl.col("title").str.to_lowercase().str.replace(r"^(?:(?:re|fwd?): *)+", "")
    marked = articles.select(
        "record", "text", pl.col("title").fill_null(""), reply=~thread.is_first_distinct()
    )
    return {record: Text(body, title, reply=reply) for record, body, title, reply in marked.iter_rows()}


def materials(sentences: pl.DataFrame, central: pl.DataFrame, articles: pl.DataFrame) -> dict[str, Material]:
    """What is known of each story, from its paragraph's `sentences` and its `central` articles.

    `articles` holds record, title, text, starts, ends and summary for the articles of both.
    """
    known = {article["record"]: article for article in articles.iter_rows(named=True)}
    found = {}
    for (story,), rows in sentences.group_by("story", maintain_order=True):
        paragraph = [
            Sentence(record, id, start, end, text, _position(known[record], start))
            for record, id, start, end, text in rows.select(
                "record", "id", "start", "end", "text"
            ).iter_rows()
        ]
        ids = {paragraph[0].record: paragraph[0].id} | dict(central.filter(story=story).drop("story").rows())
        others = [
            sentence for record, id in ids.items() for sentence in _opening_sentences(known[record], id)
        ]
        found[str(story)] = Material(
            paragraph,
            others,
            titles=[known[record]["title"] or "" for record in ids],
            summaries=[known[record]["summary"] for record in ids],
        )
    return found


def outlet_names(sources: pl.Series) -> set[str]:
    """The outlets' names, which their articles repeat whatever the subject."""
    names = sources.drop_nulls().unique().str.to_lowercase()
    return {max(name.split("."), key=len) for name in names}


def _position(article: Mapping[str, Any], start: int) -> int:
    spans = zip(article["starts"], article["ends"], strict=True)
    return sum(len(article["text"][first:last].split()) > 3 for first, last in spans if last <= start)


def _opening_sentences(article: Mapping[str, Any], id: str) -> list[Sentence]:
    """The first few that are the author's own: one from the middle of a quotation would lose its speaker."""
    text, borrowed = article["text"], borrowed_spans(article["text"])
    spans = (without_dateline(text, span) for span in zip(article["starts"], article["ends"], strict=True))
    own = (
        (start, end)
        for start, end in spans
        if len(text[start:end].split()) > 3 and not any(first <= start < last for first, last in borrowed)
    )
    return [
        Sentence(article["record"], id, start, end, text[start:end], position)
        for position, (start, end) in enumerate(islice(own, _SENTENCES_AN_ARTICLE))
    ]
