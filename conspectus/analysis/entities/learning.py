"""Learning a corpus's register, and the names in its sites' repeated text, from a sample of bounded size."""

from collections.abc import Mapping
from dataclasses import replace

import polars as pl

from conspectus.analysis.entities.common import own_words, site_contexts
from conspectus.analysis.entities.outlets import own_names
from conspectus.analysis.entities.register import Register, learn_register
from conspectus.analysis.entities.tagged import learn_tagged
from conspectus.analysis.entities.verdicts import Judge
from conspectus.languages.language import Language
from conspectus.settings.entities import Entities

SAMPLE_WORDS = 3_000_000
"""Names are typed and merged on about this much text, whatever the corpus."""


def sample_of(articles: pl.DataFrame) -> pl.Series:
    """A record is a hash, so the first records are a fair sample that does not depend on the input's order."""
    tokens = pl.col("tokens").cast(pl.Int64)
    return articles.sort("record").filter(tokens.cum_sum() - tokens < SAMPLE_WORDS)["record"]


def learn_names(
    articles: pl.DataFrame,
    candidates: pl.DataFrame,
    texts: Mapping[str, str],
    judge: Judge | None,
    settings: Entities,
    language: Language,
) -> tuple[Register, pl.DataFrame]:
    """The register and the `site_contexts`. `articles` (record, source) are all, and the rest is the sample's.

    `judge` recognizes English names. Those of other languages come tagged, and it tells them from ordinary words.
    """
    candidates = candidates.sort("record", "start")
    site_text = site_contexts(candidates, articles).sort("key", "context")
    read = own_words(candidates, site_text), dict(sorted(texts.items()))
    if judge and language.names_by_capitals:
        register = learn_register(*read, judge, settings)
    else:
        register = learn_tagged(*read, judge, settings, language)
    return _outlets_as_organizations(register, articles["source"]), site_text


def _outlets_as_organizations(register: Register, sources: pl.Series) -> Register:
    """An outlet with a one-word name is often taken for a person. One with a full name may be: a columnist."""
    outlets = own_names(sources.drop_nulls().unique(), register.entities)["entity"]
    mistaken = pl.col("entity").is_in(outlets.implode()) & ~pl.col("entity").str.contains(" ")
    kind = pl.when(mistaken).then(pl.lit("organization")).otherwise("type")
    return replace(register, entities=register.entities.with_columns(type=kind))
