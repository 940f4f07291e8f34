"""Candidates that are no mentions of a name: ordinary words, and text that a site repeats."""

from collections.abc import Mapping

import polars as pl

from conspectus.annotate.mentions import cues
from conspectus.annotate.mentions.gazetteer import bodies, places

_SAMPLE_BYTES = 2_000_000
_REPEATS = 10


def common_words(mentions: pl.DataFrame, texts: Mapping[str, str]) -> list[str]:
    """One-word keys that are more often in lower case than capitalized mid-sentence, or that take a plural."""
    name, before = pl.col("name"), pl.col("before")
    lone = mentions.filter(
        pl.col("key") == pl.col("written"),
        ~name.str.contains(" "),
        ~pl.col("key").is_in([*places(), *bodies()]),
    )
    plurals = lone.filter(name.str.contains(r"^[A-Z]{2,}s$")).group_by("key").agg(plurals=pl.len())
    table = (
        lone.group_by("key")
        .agg(
            inside=before.ne_missing("start").sum(),
            # "the WHO" is no "who".
            body=(before.eq_missing("definite") & (name == name.str.to_uppercase())).mean() >= 0.5,
        )
        .join(_lower_case(texts), on="key", how="left")
        .join(plurals.with_columns(pl.col("key").str.strip_suffix("s")), on="key", how="left")
        .fill_null(0)
    )
    common = (pl.col("lower") > pl.col("inside")) & ~pl.col("body")
    countable = pl.col("plurals") > pl.col("inside") / 20
    return [*table.filter(common | countable)["key"], *plurals["key"], *cues.NO_NAMES]


def established_keys(mentions: pl.DataFrame) -> pl.Series:
    """The keys that occur inside a sentence, or in several articles."""
    inside = pl.col("before").ne_missing("start").any() | (pl.col("record").n_unique() > 1)
    return mentions.group_by("key").agg(inside).filter("before")["key"]


def without_openers(mentions: pl.DataFrame, established: pl.Series) -> pl.DataFrame:
    """Cut a sentence's first word from a known name, as in "Veteran Ann Lee said"."""
    rest, rest_key = (pl.col(name).str.splitn(" ", 2).struct[1] for name in ("name", "key"))
    long = (
        mentions.select("name", "key", "before")
        .with_row_index()
        .filter(before="start")
        .filter(pl.col("name").str.count_matches(" ", literal=True) > 1)
        .with_columns(rest=rest, rest_key=rest_key)
    )
    # The established keys are far more than those asked about, and each `is_in` would hash them all.
    known = established.filter(established.is_in(pl.concat([long["key"], long["rest_key"]]).implode()))
    glued = long.filter(~pl.col("key").is_in([*known, *places()]), pl.col("rest_key").is_in(known.implode()))
    return mentions.with_columns(
        mentions["name"].scatter(glued["index"], glued["rest"]),
        mentions["key"].scatter(glued["index"], glued["rest_key"]),
    )


def site_contexts(mentions: pl.DataFrame, sources: pl.DataFrame) -> pl.DataFrame:
    """The (key, context) that one outlet prints in article after article, as in "Share this on Acme"."""
    found = (
        mentions.select("record", "key", "context")
        .unique()
        .filter(pl.len().over("key", "context") >= _REPEATS)
    )
    return (
        found.join(sources.select("record", "source"), on="record")
        .group_by("key", "context", "source")
        .len()
        .filter(
            pl.col("source").is_not_null(), pl.col("len") >= 0.9 * pl.col("len").sum().over("key", "context")
        )
        .select("key", "context")
    )


def own_words(candidates: pl.DataFrame, site_text: pl.DataFrame) -> pl.DataFrame:
    """The candidates outside the `site_contexts`."""
    return candidates.join(site_text, on=["key", "context"], how="anti", maintain_order="left")


def _lower_case(texts: Mapping[str, str]) -> pl.DataFrame:
    """How often each word is written in lower case, estimated from the first texts."""
    sample, size = [], 0
    for text in texts.values():
        if size < _SAMPLE_BYTES:
            sample.append(text)
            size += len(text)
    scale = sum(map(len, texts.values())) / max(1, size)
    words = (
        pl.Series("key", sample, pl.String)
        .str.split(" ")
        .explode()
        .str.strip_chars_end(".,")
        .str.replace_all("-", " ")
    )
    return words.value_counts(name="lower").with_columns(pl.col("lower") * scale)
