"""Frequency and TF-IDF of each entity in each period and label."""

from collections.abc import Iterable, Sequence
from datetime import date

import polars as pl

MAX_LABELS = 200
"""Only the largest labels get rows: a column of free text would give each article a label of its own."""
_GROUP = ["period", "label"]


def group_articles(articles: pl.DataFrame, periods: Sequence[date]) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Each article's groups (record, tokens, period, label) and every group's size, empty periods included.

    A group is a period or a label, with the other null. A corpus that has neither is one group, with both null.
    """
    sizes = (
        articles.drop_nulls("label").group_by("label").len().sort("len", "label", descending=[True, False])
    )
    labels = sizes["label"].head(MAX_LABELS).sort()
    no_period, no_label = pl.lit(None, pl.Date).alias("period"), pl.lit(None, pl.String).alias("label")
    if not periods and labels.is_empty():
        members = articles.with_columns(no_period, no_label)
        return members, pl.select(no_period, no_label, articles=pl.lit(articles.height, pl.Int64))
    members = pl.concat(
        [
            articles.drop_nulls("period").with_columns(no_label),
            articles.filter(pl.col("label").is_in(labels.to_list())).with_columns(no_period),
        ]
    )
    groups = pl.concat(
        [pl.DataFrame({"period": periods}, {"period": pl.Date}), labels.to_frame()], how="diagonal"
    )
    counted = members.group_by(_GROUP).agg(articles=pl.len().cast(pl.Int64))
    groups = groups.join(counted, on=_GROUP, how="left", nulls_equal=True, maintain_order="left")
    return members, groups.with_columns(pl.col("articles").fill_null(0))


def trend_table(
    totals: pl.DataFrame, counts: Iterable[pl.DataFrame], members: pl.DataFrame, groups: pl.DataFrame
) -> pl.DataFrame:
    """A row for every name of `totals` in every group. Each of `counts` has record, name and mentions.

    tfidf = Σ mentions / tokens over the group's articles, times ln((1 + size) / (1 + articles)) + 1.
    """
    parts = (
        part.join(members, on="record")
        .group_by("name", *_GROUP)
        .agg(
            pl.col("mentions").sum().cast(pl.Int64),
            articles=pl.len().cast(pl.Int64),
            # Summed as integers, so that the order of rows cannot change the last digit.
            tf=(pl.col("mentions") * 1e12 / pl.col("tokens").clip(1)).round().cast(pl.Int64).sum(),
        )
        for part in counts
    )
    found = pl.concat(parts).group_by("name", *_GROUP).sum().with_columns(pl.col("tf") / 1e12)
    idf = ((1 + pl.col("size")) / (1 + pl.col("articles"))).log() + 1
    return (
        totals.select("name", "type", "aliases")
        .join(groups.rename({"articles": "size"}), how="cross", maintain_order="left_right")
        .join(found, on=["name", *_GROUP], how="left", nulls_equal=True, maintain_order="left")
        .with_columns(pl.col("mentions", "articles", "tf").fill_null(0))
        .select("name", "type", "aliases", *_GROUP, "mentions", "articles", tfidf=pl.col("tf") * idf)
    )
