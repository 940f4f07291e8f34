"""What became of every article: articles.parquet, the counts and their reasons."""

from collections.abc import Sequence
from typing import Any, TypedDict

import polars as pl

from conspectus.inputs.archive.select_articles import Tally
from conspectus.report.articles_file import COLUMNS
from conspectus.report.model import Counts, Reason, Reference
from conspectus.report.texts import Texts
from conspectus.report.wording import shortened

STATUSES = ("reported", "duplicate", "rejected", "superseded", "withdrawn")
_COLUMNS = ("record", *(name for name in COLUMNS if name not in ("text", "summary")))
WORDS = ("title", "subtitle", "url", "record")
"""A URL often spells out the headline, and the record leads to the text and the summary."""
_MOST_DETAILS = 8
_UNSELECTED = {
    "not_selected": "not from the chosen sources, or without the chosen words",
    "outside_window": "not dated within the period asked for",
}


def article_table(fates: pl.DataFrame, contents: pl.DataFrame, places: pl.DataFrame) -> pl.DataFrame:
    """articles.parquet, with each `record` in place of the text and the summary.

    `contents` matches `fates` row for row, and `places` has the reported articles by id.
    """
    table = fates.hstack(contents).join(places, on="id", how="left", maintain_order="left")
    return table.with_columns(
        pl.when(pl.col("status") != "withdrawn").then(pl.col(WORDS)),
        _iso(pl.col("published"), pl.col("offset").fill_null(0)),
        _iso(pl.col("modified"), pl.lit(0)),
        dropped=False,
    ).select(_COLUMNS)


def reported_table(articles: pl.DataFrame, mentions: pl.DataFrame, added: pl.Series) -> pl.DataFrame:
    """The reported articles with their `names`, and whether each is `added` in this edition."""
    return (
        articles.filter(status="reported")
        .join(mentions.group_by("record").agg(names="name"), on="record", how="left", maintain_order="left")
        .with_columns(
            pl.col("names").fill_null([]), source="outlet", added=pl.col("id").is_in(added.implode())
        )
    )


def _iso(time: pl.Expr, offset: pl.Expr) -> pl.Expr:
    """ISO 8601 for a time on a clock that is `offset` minutes ahead of UTC. It begins with that clock's day."""
    sign = pl.when(offset < 0).then(pl.lit("-")).otherwise(pl.lit("+"))
    hours, minutes = (part.cast(pl.String).str.zfill(2) for part in (offset.abs() // 60, offset.abs() % 60))
    clock = time.dt.to_string("%Y-%m-%dT%H:%M:%S%.6f").str.replace(".000000", "", literal=True)
    return clock + sign + hours + ":" + minutes


def count(articles: pl.DataFrame, selection: Tally) -> Counts:
    """`selection` counts the articles that have no row."""
    return Counts(
        read=selection.read,
        not_selected=selection.not_selected,
        outside_window=selection.outside_window,
        **{status: int((articles["status"] == status).sum()) for status in STATUSES},
    )


class DateRange(TypedDict):
    oldest: str | None
    newest: str | None
    mostly: tuple[str, str] | None


def date_range(published: pl.Series) -> DateRange:
    """The report's `oldest`, `newest` and `mostly`, from ISO 8601 times."""
    dates = published.drop_nulls().str.head(10).str.to_date("%Y-%m-%d").sort()
    if dates.is_empty():
        return {"oldest": None, "newest": None, "mostly": None}
    low, high = dates[len(dates) // 20], dates[-1 - len(dates) // 20]
    stretched = (dates[-1] - dates[0]).days > 3 * max((high - low).days, 10)
    return {
        "oldest": str(dates[0]),
        "newest": str(dates[-1]),
        "mostly": (str(low), str(high)) if stretched else None,
    }


def reasons(articles: pl.DataFrame, counts: Counts) -> list[Reason]:
    """Why articles were left out: by status, then the commonest reason first."""
    # A reason's detail, after its colon, may differ for each article: a length, or a file and line.
    full = pl.col("reason").fill_null(pl.col("status"))
    kind = full.str.split(": ").list.first()
    reason = pl.when(full.n_unique().over(kind) > _MOST_DETAILS).then(kind).otherwise(full)
    tally = (
        articles.filter(pl.col("status") != "reported")
        .select("status", reason=reason)
        .group_by("status", "reason")
        .len("articles")
        .sort(pl.col("status").cast(pl.Enum(STATUSES)), "articles", "reason", descending=[False, True, False])
    )
    return [Reason(**row) for row in tally.iter_rows(named=True)] + [
        Reason(status=status, reason=reason, articles=getattr(counts, status))
        for status, reason in _UNSELECTED.items()
        if getattr(counts, status)
    ]


def references(articles: pl.DataFrame, ids: Sequence[str], texts: Texts) -> list[Reference]:
    """The articles of `ids`, each once and in that order. One without a title goes by its first words."""
    rows: dict[str, dict[str, Any]] = {
        row["id"]: row | {"title": shortened(row["title"] or "", 200), "outlets": row["outlets"] or []}
        for row in articles.filter(pl.col("id").is_in(ids)).iter_rows(named=True)
    }
    untitled = [row for row in rows.values() if not row["title"]]
    for row, text in zip(untitled, texts.of(row["record"] for row in untitled), strict=True):
        row["title"] = shortened(text, 80)
    return [Reference.model_validate(rows[key]) for key in dict.fromkeys(ids)]
