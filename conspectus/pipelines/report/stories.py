"""stories: the articles on one development of a storyline, and how much was written. As published, a leaf is one."""

from datetime import date, timedelta
from functools import partial
from typing import TYPE_CHECKING

import polars as pl

from conspectus.engine.stage import PREVIOUS, Inputs, Stage
from conspectus.languages.language import Language
from conspectus.settings import Settings
from conspectus.store.artifact import Output

if TYPE_CHECKING:
    from conspectus.analysis.corpus import Corpus


def compute(inputs: Inputs, settings: Settings) -> Output:
    from conspectus.analysis.storylines.story_tables import ArticleFacts, story_members, story_tables

    articles = inputs.table(
        "dedupe", "articles", ["record", "id", "status", "published", "source", "copies", "outlets"]
    )
    members = story_members(
        inputs.table("storylines", "members"), articles, inputs.previous, _fresh_from(inputs, settings)
    )
    facts = ArticleFacts(
        features=partial(inputs.batches_of, stage="traits", name="features"),
        days=partial(inputs.batches_of, stage="traits", name="days"),
        relevance=inputs.table("select", "relevance"),
    )
    outline = inputs.table("storylines", "outline")
    tables, corpus = story_tables(
        members, outline, facts, partial(_grouped, inputs), inputs.previous, settings
    )
    return Output(tables=tables, meta=corpus, items=members.height)


def corpus_of(inputs: Inputs, language: Language) -> "Corpus":
    """For the stages after this one. Those that do not need `boilerplate` see no site text."""
    from conspectus.analysis.corpus import Corpus

    masked = "boilerplate" in inputs.refs
    return Corpus(
        outline=inputs.table("stories", "outline"),
        stories=inputs.table("stories", "stories"),
        members=inputs.table("stories", "members"),
        articles=inputs.table("dedupe", "articles", ["id", "status", "published", "source", "copies"]),
        texts=partial(inputs.rows, "filter", "articles", columns=["title", "text"]),
        sentences=partial(inputs.rows, "summarize", "sentences"),
        summaries=partial(inputs.rows, "summarize", "summaries"),
        site_text=frozenset(inputs.table("boilerplate", "phrases")["text"] if masked else ()),
        language=language,
    )


def _grouped(inputs: Inputs, name: str) -> pl.DataFrame:
    """A part that was dealt no storyline has no tables."""
    return pl.concat(inputs.store.table(ref, name) for ref in inputs.refs["grouping"] if ref.items)


def _fresh_from(inputs: Inputs, settings: Settings) -> date | None:
    """The first day that is this edition's own."""
    if not (inputs.refs[PREVIOUS] and settings.selection.until):
        return None
    last = inputs.meta(PREVIOUS).get("date")
    return date.fromisoformat(last) + timedelta(days=1) if last else settings.selection.until


STAGE = Stage(
    "stories",
    13,
    needs=("storylines", "grouping", "select.relevance", "dedupe", "traits", "previous"),
    reads=("stories", "timeline.enabled", "selection.until", "language"),
    compute=compute,
)
