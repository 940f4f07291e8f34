"""The editor's words in the sections, and no section under the words of a story that it has lost."""

import re
from collections.abc import Mapping, Sequence

import polars as pl

from conspectus.edits.tree import Tree
from conspectus.edits.words import only_in_dropped
from conspectus.report.differences import largest
from conspectus.report.model import Paragraph, Section, paragraphs_of, walk
from conspectus.report.texts import Texts
from conspectus.report.wording import DROPPED, headline_of


def reword(
    sections: Sequence[Section],
    unedited: Sequence[Section],
    renamed: Mapping[str, str],
    tree: Tree,
    reported: pl.DataFrame,
    texts: Texts,
) -> None:
    """Change the sections in place. `reported` has each article's `story` after the merges."""
    for story in paragraphs_of(sections):
        if story.id in renamed:
            _rename(story, renamed[story.id])
    headed = {(story.headline, _source(story)): story.id for story in paragraphs_of(unedited)}
    sources = [_source(section) for _, section in walk(sections)]
    quoted = dict(reported.filter(pl.col("id").is_in(sources)).select("id", "story").rows())
    holdings = tree.holdings()
    for _, section in walk(sections):
        stories = holdings[section.id]
        held = set(stories) - tree.dropped
        if section.id in renamed:
            section.title, section.heading_kind = renamed[section.id], "edited"
            _rename(section, section.title)
        elif section.headline:
            told = {story.id: story for story in paragraphs_of([section])}
            owner, source = headed.get((section.headline, _source(section))), quoted.get(_source(section))
            if owner and tree.current_id(owner) in told:
                _head(section, told[tree.current_id(owner)])
            elif owner or source not in held:
                _head(section, next(iter(largest(told.values())), None))
        if not tree.dropped.isdisjoint(stories):
            _unsay(section, reported.filter(pl.col("story").is_in(stories)), texts)


def _unsay(section: Section, articles: pl.DataFrame, texts: Texts) -> None:
    """Its keywords and its heading lose what only its dropped stories said."""
    words = re.findall(r"\w{4,}", section.title)
    gone = only_in_dropped(articles, [*section.keywords, *words, section.title], texts)
    emptied = articles["dropped"].all()
    section.keywords = [] if emptied else [word for word in section.keywords if word not in gone]
    if section.kind == "topic" and section.title != section.headline:
        if emptied:
            section.title, section.heading_kind = DROPPED, None
        elif gone & {*words, section.title}:
            section.title = section.headline or ", ".join(section.keywords[:3]) or DROPPED
            section.heading_kind = "headline" if section.headline else None


def _source(part: Section | Paragraph) -> str:
    return part.headline_source.article if part.headline_source else ""


def _rename(part: Section | Paragraph, text: str) -> None:
    part.headline, part.headline_kind, part.headline_source = text, "edited", None


def _head(section: Section, story: Paragraph | None) -> None:
    if section.title == section.headline:
        section.title = headline_of(story) if story else DROPPED
    for name in ("headline", "headline_kind", "headline_source"):
        setattr(section, name, story and getattr(story, name))
