"""Which words are a storyline's own, and which the whole corpus has."""

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from conspectus.analysis.topics.bags import Bags, membership

_HOUSEHOLD, _GENERAL = 0.15, 40


def own_stems(bags: Bags, storylines: pl.Series, everywhere: np.ndarray) -> pl.DataFrame:
    """`storyline`, `stem`, and how `particular` to it that is, up to 1: by its share of those that have it.

    `everywhere` is how many articles of the whole corpus have each stem.
    """
    labels, counts = storylines.rank("dense").to_numpy().astype(int) - 1, bags.counts
    held = csr_array((np.ones_like(counts.data), counts.indices, counts.indptr), counts.shape)
    inside = membership(labels) @ held
    inside.data *= inside.data > np.repeat(np.bincount(labels) > 1, np.diff(inside.indptr))
    inside.eliminate_zeros()
    uses = inside.sorted_indices().tocoo()
    shares = uses.data / (everywhere[uses.col] + 1)
    table = pl.DataFrame({"label": uses.row, "articles": uses.data.astype(int), "share": shares})
    usual = pl.col("articles") >= 0.3 * pl.col("articles").max().over("label")
    best = table.select(pl.when(usual).then("share").max().over("label")).to_series().to_numpy()
    return pl.DataFrame(
        {
            "stem": pl.Series(bags.stems.tolist(), dtype=pl.String).gather(uses.col),
            "particular": np.sqrt(shares / best).clip(0, 1).round(3),
            "storyline": storylines.unique().sort().gather(uses.row),
        }
    )


def common_stems(frequencies: pl.DataFrame, articles: int) -> pl.DataFrame:
    """Each `stem` that a good part of the corpus has."""
    return frequencies.filter(pl.col("articles") >= _HOUSEHOLD * articles).select("stem")


def household_stems(common: pl.Series, storylines: int) -> list[str]:
    """The common stems of a general corpus. In a corpus on a few subjects, they are what it is about."""
    return common.to_list() if storylines >= _GENERAL else []
