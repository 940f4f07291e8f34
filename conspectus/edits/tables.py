"""The stages' tables as they are after merges, drops and pins."""

from collections.abc import Sequence
from dataclasses import replace

import polars as pl

from conspectus.analysis.headlines.evidence import is_title_of
from conspectus.analysis.summarize.standalone import needs
from conspectus.analysis.tables import looked_up
from conspectus.edits.tree import Tree
from conspectus.languages.language import Language
from conspectus.report.outline import Drafts
from conspectus.report.texts import Texts
from conspectus.report.wording import DROPPED

_SHORTEST_LEAD, _LONGEST_TITLE = 50, 200


def placed(articles: pl.DataFrame, tree: Tree) -> pl.DataFrame:
    """The articles with their `story`, `storyline`, `subsection`, `section` and `dropped` as the tree has them."""
    paths = {key: [*tree.path(key), None] for key in tree.parts}
    storyline = _mapped("story", tree.storyline_of)
    return (
        articles.with_columns(_current_story(tree))
        .with_columns(storyline=storyline, dropped=pl.col("story").is_in(list(tree.dropped)).fill_null(False))
        .with_columns(
            section=_mapped("storyline", {key: path[0] for key, path in paths.items()}),
            subsection=_mapped("storyline", {key: path[1] for key, path in paths.items()}),
        )
    )


def redrafted(drafts: Drafts, tree: Tree, reported: pl.DataFrame, language: Language) -> Drafts:
    """`reported` is already placed. A merged story is told once, by the first of its parts that has a paragraph."""
    hidden = pl.col("id").is_in(reported.filter("dropped")["id"].implode())
    told = set(drafts.sentences.unique("story", keep="first").filter(~hidden)["story"])
    tellers = dict[str, str]()
    for story in (*tree.storyline_of, *tree.merged):
        if story in told and tree.current_id(story) not in tree.dropped:
            tellers.setdefault(tree.current_id(story), story)
    telling = pl.col("story").is_in(list(tellers.values())) & ~hidden
    day = pl.col("published").str.head(10).str.to_date("%Y-%m-%d")
    tallies = reported.group_by("story").agg(
        pl.col("section", "storyline").first(),
        articles=pl.len().cast(pl.Int64),
        copies=pl.col("copies").sum().cast(pl.Int64),
        outlets=pl.col("outlets").explode().drop_nulls().n_unique().cast(pl.Int64),
        first=day.min(),
        last=day.max(),
    )
    stories = drafts.stories.filter(pl.col("story").is_in(list(tree.storyline_of))).with_columns(
        storyline=_mapped("story", tree.storyline_of)
    )
    # A storyline's main story and outcome are among those that it had before any merge.
    moved = [
        story
        for story, storyline in drafts.stories["story", "storyline"].rows()
        if tree.storyline_of.get(tree.current_id(story)) != storyline
    ]
    role = pl.when(~pl.col("story").is_in(moved)).then("role")
    bins = pl.DataFrame({"part": sorted(tree.bins)}, {"part": pl.String})
    return replace(
        drafts,
        stories=stories.update(tallies, on="story").sort("storyline", "story"),
        summaries=_summaries(drafts, tree, hidden, language),
        members=drafts.members.filter(~hidden).with_columns(_current_story(tree)),
        sentences=drafts.sentences.filter(telling).with_columns(_current_story(tree), role=role),
        headlines=drafts.headlines.filter(telling).with_columns(_current_story(tree)),
        headings=pl.concat([drafts.headings, bins.with_columns(heading=pl.lit(DROPPED))], how="diagonal"),
    )


def _summaries(drafts: Drafts, tree: Tree, hidden: pl.Expr, language: Language) -> pl.DataFrame:
    """Without what a dropped story or its articles said, and without a sentence that carried on from that."""
    dropped = [story for story in drafts.sentences["story"] if tree.current_id(story) in tree.dropped]
    said = drafts.sentences.filter(pl.col("story").is_in(dropped))["text"].implode()
    summaries = drafts.summaries.filter(~pl.col("storyline").is_in([*tree.merged, *tree.dropped]))
    gone, kept = dict[str, bool](), []
    for storyline, text, struck in summaries.select(
        "storyline", "text", hidden | pl.col("text").is_in(said)
    ).rows():
        gone[storyline] = struck or (
            gone.get(storyline, False) and needs(text, frozenset(), language).previous
        )
        kept.append(not gone[storyline])
    return summaries.filter(pl.Series(kept, dtype=pl.Boolean))


def can_tell(drafts: Drafts, tree: Tree, key: str) -> bool:
    """Whether it is or holds a story that is told, or one with an article to tell it by."""
    told = set(drafts.sentences["story"])
    return any(story in told or tree.size[story] for story in set(tree.stories(key)) - tree.dropped)


def with_leads(
    drafts: Drafts,
    tree: Tree,
    reported: pl.DataFrame,
    keys: Sequence[str],
    chosen: Sequence[str],
    texts: Texts,
) -> Drafts:
    """Those of these stories and sections that have no words get the title and lead of an article.

    It is one that the editor has `chosen`, or else their most central.
    """
    told, wanted = set(drafts.sentences["story"]), []
    for key in keys:
        stories = sorted(set(tree.stories(key)) - tree.dropped)
        if told.isdisjoint(stories) and can_tell(drafts, tree, key):
            wanted.append(max(stories, key=tree.size.__getitem__))
            told.add(wanted[-1])
    if not wanted:
        return drafts
    central = (
        drafts.members.filter(pl.col("story").is_in(wanted))
        .sort(
            pl.col("id").is_in(chosen),
            pl.col("form") == "letter",
            "centrality",
            "id",
            descending=[True, False, True, False],
            nulls_last=True,
        )
        .unique("story", keep="first", maintain_order=True)
        .select("story", "id", "record", "day")
        .join(reported.select("id", "title"), on="id", maintain_order="left")
    )
    leads, rows = [], looked_up(central, texts.spans).to_dicts()
    for row, text in zip(rows, texts.of(central["record"]), strict=True):
        sentences = list(zip(row["starts"], row["ends"], strict=True))
        start, end = next((s for s in sentences if s[1] - s[0] >= _SHORTEST_LEAD), sentences[0])
        title = " ".join((row["title"] or "").split())
        headline = title if len(title) <= _LONGEST_TITLE and is_title_of(title, title) else None
        lead = {"start": start, "end": end, "text": text[start:end]}
        leads.append(row | lead | {"headline": headline, "kind": "title"})
    return replace(
        drafts,
        sentences=drafts.sentences.vstack(pl.DataFrame(leads, drafts.sentences.schema)),
        headlines=drafts.headlines.filter(~pl.col("story").is_in(wanted)).vstack(
            pl.DataFrame(leads, drafts.headlines.schema)
        ),
    )


def _current_story(tree: Tree) -> pl.Expr:
    current = {key: tree.current_id(key) for key in tree.merged}
    return pl.col("story").replace(current) if current else pl.col("story")


def _mapped(column: str, values: dict[str, str] | dict[str, str | None]) -> pl.Expr:
    return pl.col(column).replace_strict(values, default=None, return_dtype=pl.String)
