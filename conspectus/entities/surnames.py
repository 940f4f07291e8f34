"""Which full name a lone "Lee" stands for, within its own article."""

from collections.abc import Collection

import polars as pl

from conspectus.entities import cues

_SEX = pl.col("title").replace_strict({"male": 1, "female": -1}, default=0, return_dtype=pl.Int64)
_PROMINENT = 3
"""A person in this many times more articles than a namesake keeps the bare surname."""


def describe_bearers(mentions: pl.DataFrame, full_names: Collection[str]) -> pl.DataFrame:
    """For each full name: `articles`, and `sex` as the titles of its surname tell where it has no namesake."""
    full = mentions.filter(pl.col("key").is_in(list(full_names)))
    bearers = full.group_by(full="key").agg(articles=pl.col("record").n_unique())
    alone = (
        _pairs(mentions, bearers.with_columns(person=False))
        .filter(pl.col("full").n_unique().over("record", "start") == 1)
        .group_by("full")
        .agg(sex=_SEX.sum().sign())
    )
    return bearers.join(alone, on="full", how="left").with_columns(pl.col("sex").fill_null(0))


def resolve_surnames(
    mentions: pl.DataFrame, bearers: pl.DataFrame, reserved: Collection[str]
) -> pl.DataFrame:
    """Replace the key of each short name by that of its bearer, and keep the old one as `written`.

    `bearers` has full, articles, sex and person (known to be one). A short name in `reserved` also names a
    place or an organization, so it needs a title or a known person.
    """
    distance = pl.col("start").cast(pl.Int64) - pl.col("introduced")
    chosen = (
        _pairs(mentions, bearers)
        .filter(
            pl.col("sex") * _SEX >= 0,
            ~pl.col("key").is_in(list(reserved)) | pl.col("person") | pl.col("title").is_not_null(),
        )
        .with_columns(
            minor=pl.col("articles") * _PROMINENT <= pl.col("articles").max().over("record", "start")
        )
        .sort("given", -pl.col("sex") * _SEX, "minor", distance < 0, distance.abs(), "full")
        .unique(["record", "start"], keep="first")
        .select("record", "start", "full")
    )
    return (
        mentions.join(chosen, on=["record", "start"], how="left", maintain_order="left")
        .with_columns(written="key", key=pl.coalesce("full", "key"))
        .drop("full")
    )


def _pairs(mentions: pl.DataFrame, bearers: pl.DataFrame) -> pl.DataFrame:
    """Each short name with each full name in its article that ends or begins with it."""
    particles = "|".join(sorted(cues.PARTICLES))
    full = pl.col("full")
    forms = pl.concat(
        bearers.with_columns(key=full.str.extract(pattern), given=given)
        for pattern, given in [(r" (\S+)$", False), (rf" ((?:{particles}) .+)$", False), (r"^(\S+) ", True)]
    )
    introductions = (
        mentions.select("record", full="key", introduced="start")
        .join(forms, on="full")
        # Bounds the join for a text that repeats one name thousands of times.
        .filter(pl.col("introduced").rank("ordinal").over("record", "key") <= 12)
    )
    return (
        mentions.select("record", "start", "key", "title")
        .join(introductions, on=["record", "key"])
        .filter(~pl.col("given") | pl.col("person") | pl.col("title").is_not_null())
    )
