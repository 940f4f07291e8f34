"""The bounded samples of articles that headlines and headings are made from."""

import re
import zlib
from collections.abc import Sequence

import polars as pl

from conspectus.titles.headlines import Material, Sentence
from conspectus.titles.outline import Cluster

_ARTICLES_A_STORY = 6
_SENTENCES_AN_ARTICLE = 6
_TEXTS_A_CLUSTER = 100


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


def materials(sentences: pl.DataFrame, central: pl.DataFrame, articles: pl.DataFrame) -> dict[str, Material]:
    """What is known of each story, from its paragraph's `sentences` and its `central` articles.

    `articles` holds record, title, text, starts, ends and summary for the articles of both.
    """
    known = {article["record"]: article for article in articles.iter_rows(named=True)}
    found = {}
    for (story,), rows in sentences.group_by("story", maintain_order=True):
        paragraph = [
            Sentence(record, id, start, end, text, sum(at < start for at in known[record]["starts"]))
            for record, id, start, end, text in rows.select(
                "record", "id", "start", "end", "text"
            ).iter_rows()
        ]
        ids = {paragraph[0].record: paragraph[0].id} | dict(central.filter(story=story).drop("story").rows())
        others = [
            Sentence(record, id, start, end, known[record]["text"][start:end], position)
            for record, id in ids.items()
            for position, start, end in zip(
                range(_SENTENCES_AN_ARTICLE), known[record]["starts"], known[record]["ends"], strict=False
            )
        ]
        found[str(story)] = Material(
            paragraph,
            [s for s in others if not _is_inside_quotation(known[s.record]["text"], s.start)],
            titles=[known[record]["title"] or "" for record in ids],
            summaries=[known[record]["summary"] for record in ids],
        )
    return found


def outlet_names(sources: pl.Series) -> set[str]:
    """The words of the outlets' names, which their articles repeat whatever the subject."""
    names = sources.drop_nulls().unique().str.to_lowercase()
    return {word for name in names for word in (re.split(r"\.", name) if "." in name else [name])}


def _is_inside_quotation(text: str, start: int) -> bool:
    """Whether a quotation is open at `start`: a sentence from its middle would lose its speaker."""
    return bool(re.search(r"(?:(?:^|\s)\"|“)\w[^\"“”\n]*$", text[max(0, start - 600) : start]))
