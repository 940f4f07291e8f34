"""The tree of sections, from the tables of the topics, stories, digest and titles stages."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import polars as pl

from conspectus.report.model import Paragraph, Section, Sentence, paragraphs_of

LEADING_ARTICLES = 5
BIGGEST_STORIES = 5
PASSAGE = 220
"""Characters shown on each side of a cited sentence."""

Row = dict[str, Any]


@dataclass(frozen=True)
class Drafts:
    """The stages' tables that hold the report's body."""

    clusters: pl.DataFrame
    stories: pl.DataFrame
    members: pl.DataFrame
    sentences: pl.DataFrame
    headlines: pl.DataFrame
    headings: pl.DataFrame

    def cited_ids(self) -> pl.Series:
        return pl.concat([self.sentences["id"], self.headlines["id"], self.headings["id"]]).drop_nulls()

    def by_centrality(self) -> pl.DataFrame:
        """The members of all stories; `nth` is 0 for each story's most central article."""
        ranked = self.members.sort(["centrality", "id"], descending=[True, False], nulls_last=True)
        return ranked.select("story", "id", nth=pl.int_range(pl.len()).over("story"))


def build_sections(drafts: Drafts, texts: Mapping[str, str]) -> list[Section]:
    """The top-level sections in reading order. `texts` holds the cited articles by id."""
    children = defaultdict(list)
    for cluster in drafts.clusters.iter_rows(named=True):
        children[cluster["parent"]].append(cluster)
    headings = drafts.headings.rows_by_key("cluster", named=True, unique=True)
    paragraphs = _paragraphs_by_leaf(drafts, texts)
    ranked = (
        drafts.by_centrality()
        .join(drafts.stories.select("story", "leaf", "rank", "articles"), on="story")
        .sort(["nth", "articles", "rank", "id"], descending=[False, True, False, False])
        .filter(pl.int_range(pl.len()).over("leaf") < LEADING_ARTICLES)
        .select("leaf", "id")
        .rows()
    )

    def leaves(cluster: Row) -> set[str]:
        return {cluster["id"]}.union(*map(leaves, children[cluster["id"]]))

    def section(cluster: Row) -> Section:
        heading, own, within = headings[cluster["id"]], paragraphs[cluster["id"]], leaves(cluster)
        subsections = [section(child) for child in children[cluster["id"]]]
        return Section(
            id=cluster["id"],
            title=heading["title"],
            kind=cluster["kind"],
            minor=cluster["minor"],
            **_headline(heading, texts),
            keywords=cluster["keywords"] or [],
            articles=cluster["size"],
            covered=sum(story.articles for story in own) + sum(child.covered for child in subsections),
            leading=[article for leaf, article in ranked if leaf in within][:LEADING_ARTICLES],
            paragraphs=own,
            sections=subsections,
        )

    return [section(cluster) for cluster in children[None]]


def biggest_stories(sections: Sequence[Section]) -> list[str]:
    """The ids of the stories with most articles, then most outlets, then in reading order."""
    ranked = sorted(paragraphs_of(sections), key=lambda story: (-story.articles, -story.outlets))
    return [story.id for story in ranked[:BIGGEST_STORIES]]


def passage(text: str, start: int, end: int) -> tuple[str, str]:
    """The words before and after a sentence, with an ellipsis where the article goes on."""
    before, after = text[max(start - PASSAGE, 0) : start], text[end : end + PASSAGE]
    if start > PASSAGE:
        before = "… " + before.partition(" ")[2]
    if end + PASSAGE < len(text):
        after = after.rpartition(" ")[0] + " …"
    return before, after


def _paragraphs_by_leaf(drafts: Drafts, texts: Mapping[str, str]) -> dict[str, list[Paragraph]]:
    written = drafts.sentences.sort("leaf", "paragraph", "position")
    stories = drafts.stories.join(written, on="story", how="semi").rows_by_key(
        "story", named=True, unique=True
    )
    headlines = drafts.headlines.rows_by_key("story", named=True, unique=True)
    paragraphs = defaultdict(list)
    for (leaf, key), sentences in written.group_by("leaf", "story", maintain_order=True):
        story = stories[key]
        paragraphs[leaf].append(
            Paragraph(
                id=key,
                **_headline(headlines.get(key, {}), texts),
                articles=story["articles"],
                outlets=story["outlets"],
                first=story["first"] and story["first"].isoformat()[:10],
                last=story["last"] and story["last"].isoformat()[:10],
                sentences=[_sentence(row, texts) for row in sentences.iter_rows(named=True)],
            )
        )
    return paragraphs


def _headline(row: Row, texts: Mapping[str, str]) -> Row:
    headline = row.get("headline") or None
    return {
        "headline": headline,
        "headline_source": _sentence(row, texts) if headline and row["id"] else None,
    }


def _sentence(row: Row, texts: Mapping[str, str]) -> Sentence:
    start, end = row["start"], row["end"]
    before, after = passage(texts.get(row["id"], ""), start, end)
    return Sentence(text=row["text"], article=row["id"], start=start, end=end, before=before, after=after)
