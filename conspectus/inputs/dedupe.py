"""The status of every selected article once copies are found, and the reach of those that are reported."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import polars as pl

from conspectus.inputs.archive.clock import OWN_TIME
from conspectus.inputs.archive.shards import LookUp
from conspectus.inputs.cleaning.copies import near_copies
from conspectus.inputs.cleaning.misplaced import may_be_unrelated, misplaced
from conspectus.inputs.cleaning.reasons import MISPLACED, WITHOUT_TEXT
from conspectus.inputs.cleaning.signatures import minhash_matrix
from conspectus.languages.language import Language
from conspectus.settings.cleaning import Dedupe

_NAMED = 10
_SHORTEST, _LONGEST = 6, 600
"""Words of a notice. Below that lies "More to follow", under a flash that is all headline."""


class Deduped(NamedTuple):
    articles: pl.DataFrame
    warnings: list[str]
    compared: int


def dedupe(
    selection: pl.DataFrame,
    cleaned: LookUp,
    signatures: Callable[[pl.Series], pl.DataFrame],
    settings: Dedupe,
    language: Language,
) -> Deduped:
    """`cleaned` and `signatures` give the filter's rows for some records."""
    selected, objection = pl.col("status") == "selected", pl.col("objection")
    articles = selection.with_columns(objection=cleaned(selection["record"], ["reason"])["reason"])
    passing = articles.filter(selected & objection.is_null()).sort("published", "id", nulls_last=True)
    signed = passing.select("id", "source").hstack(signatures(passing["record"]))
    groups = _group_copies(cleaned, signed, settings, language)
    if strays := _misplaced(cleaned, signed.join(groups.select("id", "original"), on="id"), language):
        is_misplaced = pl.col("id").is_in(strays) & selected
        articles = articles.with_columns(
            objection=pl.when(is_misplaced).then(pl.lit(MISPLACED)).otherwise(objection)
        )
        groups = _group_copies(cleaned, signed.filter(~pl.col("id").is_in(strays)), settings, language)

    copy = pl.col("original") != pl.col("id")
    articles = articles.join(groups, on="id", how="left", maintain_order="left").select(
        "record",
        "id",
        pl.when(~selected)
        .then("status")
        .when(objection.is_not_null())
        .then(pl.lit("rejected"))
        .when(copy)
        .then(pl.lit("duplicate"))
        .otherwise(pl.lit("reported"))
        .alias("status"),
        pl.when(~selected).then("reason").when(copy).then("likeness").otherwise(objection).alias("reason"),
        pl.when(copy).then("original").alias("duplicate_of"),
        # From here on, times are on the writer's clock.
        OWN_TIME.alias("published"),
        "offset",
        "source",
        "label",
        pl.col("copies").fill_null(1),
        pl.col("outlets").fill_null(pl.concat_list("source").list.drop_nulls()),
    )
    return Deduped(articles, list(_without_text(cleaned, articles)), passing.height)


def _without_text(cleaned: LookUp, articles: pl.DataFrame) -> Iterator[str]:
    """Their headlines are all that is known of these, and no story shows them."""
    lost = articles.filter(pl.col("reason").is_in(WITHOUT_TEXT))
    if lost.height:
        records = lost.sort("published", "id", descending=True, nulls_last=True)["record"].head(_NAMED)
        titles = cleaned(records, ["title"])["title"].unique(maintain_order=True)
        named = "; ".join(f"“{title}”" for title in titles if title)
        yield (
            f"Articles that came without their own text, and are in no story: {lost.height:,}. "
            f"articles.parquet has every headline.{f' The latest: {named}.' if named else ''}"
        )


def _misplaced(cleaned: LookUp, articles: pl.DataFrame, language: Language) -> list[str]:
    """The ids whose text is not theirs: a site's notice, in any wording or language."""
    # A short text is a copy only under the same title, but its MinHash is of the text alone.
    same = pl.col("original").min().over("minhash")
    shared = articles.filter(pl.col("words").is_between(_SHORTEST, _LONGEST)).with_columns(group=same)
    shared = shared.filter(pl.len().over("group") > 1).select("record", "id", "group").sort("id")
    if shared.is_empty():
        return []
    shared = shared.hstack(cleaned(shared["record"], ["title"]).drop("record"))
    headlines = shared.group_by("group").agg(pl.col("title").unique()).filter(pl.col("title").list.len() > 1)
    doubtful = [group for group, titles in headlines.iter_rows() if may_be_unrelated(titles, language)]
    shared = shared.filter(pl.col("group").is_in(doubtful))
    if shared.is_empty():
        return []
    shared = shared.hstack(cleaned(shared["record"], ["text"]).drop("record"))
    groups = shared.group_by("group").agg("id", "title", "text").drop("group")
    return sorted(
        ids[at] for ids, titles, texts in groups.iter_rows() for at in misplaced(titles, texts, language)
    )


def _group_copies(
    cleaned: LookUp, articles: pl.DataFrame, settings: Dedupe, language: Language
) -> pl.DataFrame:
    """For articles in order of time: each one's `original` and `likeness`, and an original's reach."""
    distinct = articles.filter(pl.col("exact").is_first_distinct(), pl.col("words") >= settings.min_words)

    def fetch(rows: list[int]) -> list[tuple[str, str]]:
        texts = cleaned(distinct["record"].gather(rows), ["title", "text"])
        return texts.drop("record").rows()

    ids = distinct["id"].to_list()
    near = near_copies(minhash_matrix(distinct["minhash"]), fetch, settings, language)
    articles = articles.with_columns(twin=pl.col("id").first().over("exact")).with_columns(
        original=pl.col("twin").replace({ids[copy]: ids[original] for copy, original in near.items()})
    )
    reach = articles.group_by(id="original").agg(
        copies=pl.len().cast(pl.Int64), outlets=pl.col("source").drop_nulls().unique().sort()
    )
    same = pl.col("twin") == pl.col("original")
    likeness = pl.when(same).then(pl.lit("exact copy")).otherwise(pl.lit("near copy"))
    return articles.select("id", "original", likeness=likeness).join(reach, on="id", how="left")
