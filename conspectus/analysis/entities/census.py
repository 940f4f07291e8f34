"""Counting every entity in every article. Parts of a corpus are counted apart, and their counts add up."""

from collections.abc import Iterable
from typing import NamedTuple

import polars as pl

from conspectus.analysis.entities.outlets import own_names
from conspectus.analysis.entities.register import Register
from conspectus.analysis.entities.tracking import count_term, tracked_entities
from conspectus.settings.entities import Entities

_MAX_ALIASES = 12
_TOTALS = pl.Schema({"name": pl.String(), "type": pl.String(), "aliases": pl.List(pl.String)})
_NO_COUNTS = pl.DataFrame(schema={"record": pl.String, "name": pl.String, "mentions": pl.UInt32})
_NO_TALLY = pl.DataFrame(schema=dict.fromkeys(("record", "key", "name"), pl.String) | {"mentions": pl.UInt32})


class Census(NamedTuple):
    """Of one part of a corpus."""

    counts: pl.DataFrame
    """record, name, mentions"""
    spellings: pl.DataFrame
    """entity, type, name (as it is written), mentions"""
    terms: pl.DataFrame
    """Counts of the tracked names that stand for no entity of this part, and so perhaps for none of the corpus."""


def tally(candidates: Iterable[pl.DataFrame], register: Register) -> pl.DataFrame:
    """The `mentions` of each (record, key, name), registered or not, from batches of whole articles' candidates.

    A short name has its bearer's key, so any register can count from it without the candidates.
    """
    batches = (register.resolved(batch).group_by("record", "key", "name") for batch in candidates)
    return pl.concat([_NO_TALLY, *(batch.agg(mentions=pl.len()) for batch in batches)])


def registered(tallied: pl.DataFrame, articles: pl.DataFrame, entities: pl.DataFrame) -> pl.DataFrame:
    """The rows of a tally that name an `entity`, with its `type`. An outlet does not count in its own `articles`."""
    own = own_names(articles["source"].drop_nulls().unique(), entities)
    own = articles.join(own, on="source").select("record", "entity")
    return tallied.join(entities, on="key").join(own, on=["record", "entity"], how="anti")


def take_census(
    mentions: pl.DataFrame, texts: Iterable[pl.DataFrame], entities: pl.DataFrame, settings: Entities
) -> Census:
    """From the `registered` mentions. The batches of `texts` are read only if a tracked name needs them."""
    counts = mentions.group_by("record", name="entity").agg(pl.col("mentions").sum())
    spellings = _added_up([mentions.select("entity", "type", "name", "mentions")])
    _, terms = _tracked(entities, spellings, settings)
    found = [count_term(batch, *term) for batch in (texts if terms else ()) for term in terms.items()]
    return Census(
        counts.sort("record", "name"), spellings, pl.concat([_NO_COUNTS, *found]).sort("record", "name")
    )


def merged(
    parts: Iterable[Census], entities: pl.DataFrame, settings: Entities
) -> tuple[pl.DataFrame, list[pl.DataFrame]]:
    """The totals, and each part's counts. `entities` are the register's.

    The totals have name, type, aliases, mentions, articles and tracked, with the most widespread first.
    """
    parts = list(parts)
    spellings = _added_up(part.spellings for part in parts)
    tracked, terms = _tracked(entities, spellings, settings)
    counts = [
        pl.concat([part.counts, part.terms.filter(pl.col("name").is_in(list(terms)))]) for part in parts
    ]

    usual = spellings.sort("entity", "type", "mentions", "name", descending=[False, False, True, False])
    described: dict[str, tuple[str | None, list[str]]] = {
        entity: (kind, list(dict.fromkeys([entity, *names]))[:_MAX_ALIASES])
        for entity, kind, names in usual.group_by("entity", "type", maintain_order=True).agg("name").rows()
    }
    described |= {term: (None, written) for term, written in terms.items()}
    sums = (
        pl.concat(part.group_by("name").agg(pl.col("mentions").sum(), articles=pl.len()) for part in counts)
        .group_by("name")
        .agg(pl.col("mentions", "articles").cast(pl.Int64).sum())
    )
    totals = (
        pl.DataFrame([(name, *about) for name, about in described.items()], _TOTALS, orient="row")
        .join(sums, on="name", how="left")
        .with_columns(
            pl.col("mentions", "articles").fill_null(0), tracked=pl.col("name").is_in([*tracked, *terms])
        )
        .sort("articles", "mentions", "name", descending=[True, True, False])
    )
    return totals, counts


def _added_up(spellings: Iterable[pl.DataFrame]) -> pl.DataFrame:
    return pl.concat(spellings).group_by("entity", "type", "name").sum().sort("entity", "type", "name")


def _tracked(
    entities: pl.DataFrame, spellings: pl.DataFrame, settings: Entities
) -> tuple[list[str], dict[str, list[str]]]:
    """The entities that occur and are tracked, and the ways of writing each other tracked name."""
    present = entities.join(spellings, on="entity", how="semi")
    tracked, terms = tracked_entities(settings.track, present)
    return tracked, {term: [term, *settings.aliases.get(term, [])] for term in terms}
