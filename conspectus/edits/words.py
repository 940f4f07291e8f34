"""The words of dropped stories, wherever they stand outside the stories themselves. Their counts stay."""

import polars as pl

from conspectus.inputs.archive.id_rule import GIVEN_ID
from conspectus.report.accounts import WORDS
from conspectus.report.texts import Texts


def without_dropped_words(articles: pl.DataFrame) -> pl.DataFrame:
    """The articles with no words of the dropped articles, of their copies or of earlier versions of either."""
    dropped = articles.filter("dropped")["id"].implode()
    gone = pl.col("dropped") | pl.col("duplicate_of").is_in(dropped).fill_null(False)
    given = articles.filter(gone).select(GIVEN_ID).to_series().implode()
    gone |= (pl.col("status") == "superseded") & GIVEN_ID.is_in(given)
    return articles.with_columns(pl.when(~gone).then(pl.col(WORDS)))


def only_in_dropped(reported: pl.DataFrame, phrases: list[str], texts: Texts) -> set[str]:
    """The phrases that a dropped article has and no other, in any case."""
    dropped = _used(reported.filter("dropped"), phrases, texts)
    return dropped - _used(reported.filter(~pl.col("dropped")), sorted(dropped), texts)


def without_dropped_names(table: pl.DataFrame, reported: pl.DataFrame, texts: Texts) -> pl.DataFrame:
    """A table of `name`, `type` and `aliases`, less what only dropped articles say. A tracked term is the user's."""
    if not reported["dropped"].any():
        return table
    own, kept = (set(reported.filter(dropped=side)["names"].explode()) - {None} for side in (True, False))
    aliases = table.filter(pl.col("name").is_in(own))["aliases"].explode().drop_nulls().unique().to_list()
    gone = only_in_dropped(reported, aliases, texts)
    return table.filter(~pl.col("name").is_in(own - kept) | pl.col("type").is_null()).with_columns(
        pl.col("aliases").list.filter(~pl.element().is_in(gone))
    )


def _used(articles: pl.DataFrame, phrases: list[str], texts: Texts) -> set[str]:
    if not phrases:
        return set()
    words = pl.concat_str("title", "text", separator=" ", ignore_nulls=True).str.to_lowercase()
    unseen = {phrase.lower() for phrase in phrases}
    for batch in texts.beside(articles.select("record", "title")):
        found = words.str.extract_many(sorted(unseen), overlapping=True).explode().unique()
        unseen -= set(batch.select(found).to_series())
        if not unseen:
            break
    return {phrase for phrase in phrases if phrase.lower() not in unseen}
