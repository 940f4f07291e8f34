"""digest: the summaries and stories of one top-level section. As published, each leaf gets one G-FLOW paragraph."""

from functools import partial
from typing import TYPE_CHECKING

import polars as pl

from conspectus.engine.stage import Inputs, Stage
from conspectus.languages import decided
from conspectus.pipelines.report.stories import corpus_of
from conspectus.settings import Settings
from conspectus.store.artifact import Output

if TYPE_CHECKING:
    from conspectus.analysis.telling.section import Background


def compute(inputs: Inputs, settings: Settings, *, spares: bool = False) -> Output:
    from conspectus.analysis.telling.published import digest_leaves
    from conspectus.analysis.telling.section import tell_section
    from conspectus.analysis.telling.told import tables

    corpus = corpus_of(inputs, decided(settings.language))
    if settings.stories.enabled:
        answers = partial(_judged, settings.selection.query) if settings.selection.query else None
        told = list(
            tell_section(inputs.part, corpus, background_of(inputs), answers, settings, spares=spares)
        )
    else:
        told = list(digest_leaves(inputs.part, corpus, settings))
    offered = tables([one.spare for one in told if one.spare]) if spares else {}
    spare = {f"spare_{name}": table for name, table in offered.items() if name != "recalled"}
    return Output(tables=tables(told) | spare, items=sum(one.read for one in told))


def background_of(inputs: Inputs) -> "Background":
    from conspectus.analysis.telling.earlier_words import WORDS
    from conspectus.analysis.telling.section import Background

    meta, earlier = inputs.meta("stories"), inputs.previous("memory_words")
    return Background(
        days=partial(inputs.batches_of, stage="traits", name="days"),
        stems=inputs.table("stories", "stems"),
        household=frozenset(meta["household"]),
        title_words=meta["title_words"],
        lead_words=meta["lead_words"],
        earlier=pl.DataFrame(schema=WORDS) if earlier is None else earlier,
    )


def as_told(inputs: Inputs, name: str) -> pl.DataFrame:
    """This stage's `sentences`, `leads` or `summaries`, or those that the assistant has chosen in their place."""
    return inputs.table("choices" if "choices" in inputs.refs else "digest", name)


def all_stories(inputs: Inputs) -> pl.DataFrame:
    """Those of the stories stage, and the undated ones that this stage found recalled."""
    recalled = inputs.table("digest", "recalled").with_columns(articles=0)
    return pl.concat([inputs.table("stories", "stories"), recalled], how="diagonal_relaxed")


def _judged(query: str, sentences: pl.Series) -> pl.DataFrame:
    from conspectus.inputs.archive.query_match import judged

    return judged(pl.DataFrame({"title": "", "subtitle": "", "text": sentences}), query)


STAGE = Stage(
    "digest",
    11,
    needs=("stories", "dedupe", "filter", "summarize", "traits", "boilerplate", "previous"),
    reads=("digest", "stories.enabled", "timeline", "report.pages", "selection.query", "models", "language"),
    compute=compute,
    per="section",
)
