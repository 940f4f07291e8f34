"""The scores of all trials, and their means over seeds."""

from collections.abc import Iterable, Sequence

import polars as pl

from conspectus.jads.mapping import GIVEN, SUMMARY_MAPPINGS
from conspectus.jads.measures import MEASURES
from conspectus.jads.systems import Trial
from conspectus.settings.jads import JadsSettings

_GROUP = ("system", "trained_k", "mapping", "main")


def labelled(settings: JadsSettings, trial: Trial, scores: pl.DataFrame) -> pl.DataFrame:
    """A trial's scores with its name. `main` marks the rows of the headline figures, for which K is known."""
    if trial.joint:
        mapping = SUMMARY_MAPPINGS[0]
    else:
        mapping = settings.baseline.mappings[0] if trial.system.startswith("two-step") else GIVEN
    return scores.select(
        pl.lit(trial.system).alias("system"),
        pl.lit(trial.trained_k, pl.Int64).alias("trained_k"),
        pl.lit(trial.k, pl.Int64).alias("k"),
        pl.lit(trial.seed, pl.Int64).alias("seed"),
        ((pl.col("mapping") == mapping) & (trial.trained_k in (None, trial.k))).alias("main"),
        pl.all(),
    )


def summarize_scores(scores: pl.DataFrame, systems: Sequence[str]) -> pl.DataFrame:
    """The mean and sample sd over seeds of each measure. A null `k` is the mean over all K, equally weighted."""
    each_k = _means(scores, [*_GROUP, "seed", "k"], pl.len().cast(pl.Int64))
    unfixed = each_k.filter(pl.col("trained_k").is_null())
    all_k = _means(unfixed, [*_GROUP, "seed"], pl.col("samples").sum())
    several = scores["k"].n_unique() > 1
    return (
        pl.concat([each_k, all_k] if several else [each_k], how="diagonal")
        .group_by(*_GROUP, "k", maintain_order=True)
        .agg(
            pl.len().alias("seeds"),
            pl.col("samples").first(),
            pl.col(MEASURES).mean(),
            pl.col(MEASURES).std().name.suffix("_sd"),
        )
        .sort(pl.col("system").cast(pl.Enum(systems)), "trained_k", "k", nulls_last=True, maintain_order=True)
    )


def _means(scores: pl.DataFrame, by: Iterable[str], samples: pl.Expr) -> pl.DataFrame:
    return scores.group_by(*by, maintain_order=True).agg(samples.alias("samples"), pl.col(MEASURES).mean())
