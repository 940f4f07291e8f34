"""Counting the names that the user asked for, whether or not they look like names."""

from collections.abc import Sequence

import polars as pl

from conspectus.annotate.mentions.gazetteer import name_key


def count_term(articles: pl.DataFrame, name: str, spellings: Sequence[str]) -> pl.DataFrame:
    """record, name and mentions for the articles whose `text` holds one of the spellings as whole words."""
    found = articles.select(
        "record", name=pl.lit(name), mentions=pl.col("text").str.count_matches(_pattern(spellings))
    )
    return found.filter(pl.col("mentions") > 0)


def tracked_entities(track: Sequence[str], entities: pl.DataFrame) -> tuple[list[str], list[str]]:
    """The registered entities that the user's names stand for, and the names that stand for none."""
    known = dict(entities.select("key", "entity").iter_rows())
    asked = {name_key(name): name for name in reversed(track)}
    found = {known[key] for key in asked if key in known}
    return sorted(found), sorted(name for key, name in asked.items() if key not in known)


def _pattern(spellings: Sequence[str]) -> str:
    return "|".join(_spelling(spelling) for spelling in sorted(spellings, key=len, reverse=True))


def _spelling(spelling: str) -> str:
    words = r"\s+".join(pl.escape_regex(word).replace("'", "['’]") for word in spelling.split())
    edges = [r"\b" if character.isalnum() else "" for character in (spelling[0], spelling[-1])]
    # In any case, "WHO" and "IT" would count every "who" and "it".
    exact = spelling.isupper() and len(spelling) <= 4
    return f"{edges[0]}(?{'' if exact else 'i'}:{words}){edges[1]}"
