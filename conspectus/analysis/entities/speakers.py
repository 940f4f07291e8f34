"""Speakers under the names that the entities stage gives them."""

import re
from collections.abc import Container, Mapping

import polars as pl

from conspectus.annotate.mentions import cues
from conspectus.annotate.mentions.capitals import head_class
from conspectus.annotate.mentions.gazetteer import name_key, peoples, places

_NAMES = pl.Schema({"speaker": pl.String(), "name": pl.String(), "full": pl.Boolean()})
_SAMPLE = 20_000
_ACRONYM = re.compile(r"[A-Z]{2,}")
_SHORT = re.compile(r"[a-z].*|\S+(?: [JS]r\.)?")


def named(quotes: pl.DataFrame, totals: pl.DataFrame, mentions: pl.DataFrame) -> pl.DataFrame:
    """The quotes (record, speaker, quote) whose speaker has a full name, or is an entity of that article.

    A short name can stand only for its most widespread bearer, who comes first in `totals`.
    """
    entities: dict[str, str | None] = {}
    for name, kind, aliases in totals.drop_nulls("type").select("name", "type", "aliases").iter_rows():
        for alias in aliases:
            entities.setdefault(name_key(alias), None if kind == "place" else name)
    ordinary = set(quotes["quote"].head(_SAMPLE).str.extract_all(r"\b[a-z]{3,}\b").explode().unique())
    names = [
        (said, _name(said, entities, ordinary), not _SHORT.fullmatch(said))
        for said in quotes["speaker"].unique()
    ]
    quotes_named = quotes.join(pl.DataFrame(names, _NAMES, orient="row"), on="speaker", maintain_order="left")
    # The mentions are many times more than the short names that need one.
    seen = mentions.join(quotes_named.filter(~pl.col("full")), on=["record", "name"], how="semi")
    return (
        quotes_named.join(
            seen.with_columns(seen=True), on=["record", "name"], how="left", maintain_order="left"
        )
        .filter(pl.col("name").is_not_null(), pl.col("full") | pl.col("seen"))
        .with_columns(speaker="name")
        .select(quotes.columns)
    )


def _name(said: str, entities: Mapping[str, str | None], ordinary: Container[str]) -> str | None:
    key, words = name_key(said), said.split()
    if key in entities or _SHORT.fullmatch(said):
        return entities.get(key)
    if len(words) > 2 and not head_class(key):
        # "Editor Ann Lee": a capitalized office runs into the name.
        office, given, rest = name_key(words[-3]), name_key(words[-2]), " ".join(words[-2:])
        proper = len(given) > 2 and given not in cues.PARTICLES and given not in ordinary
        if name_key(rest) in entities or (
            proper and (office in ordinary or office in places() or _ACRONYM.fullmatch(words[-3]))
        ):
            return entities.get(name_key(rest), rest)
    last = name_key(words[-1])
    return None if last in peoples() or last in (*cues.SYNONYMS, *cues.SYNONYMS.values()) else said
