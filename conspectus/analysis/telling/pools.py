"""The sentences that could tell each story: the openings of its articles, and later sentences that name its day."""

import numpy as np
import polars as pl

from conspectus.analysis.storylines.weights import RECALLERS
from conspectus.analysis.telling.dossier import OPENING, Dossier
from conspectus.analysis.topics.bags import membership, unit_rows

_SAME_EVENT = 0.12
"""The cosine at which a sentence that names a story's day is on that story, and not on another of the same day."""
_RECALLED_ALIKE = 0.2


def pooled(dossier: Dossier, stories: pl.DataFrame, *, whole_days: bool) -> pl.DataFrame:
    """`sentence` (a row of the dossier's) and `pool` (a row of `stories`, which has `story` and `day`).

    With `whole_days` a story is all that happened on its day, as in a timeline.
    """
    places = stories.select("story", "day").with_row_index("pool").cast({"pool": pl.Int64})
    articles = dossier.articles.select("story", own="day").join(
        places.drop("day"), on="story", how="left", maintain_order="left"
    )
    sentences = (
        dossier.sentences.select("position", "day", "named")
        .hstack(articles[dossier.owners])
        .with_row_index("sentence")
    )
    # Its article's story has an opening sentence, and one that names the article's own day.
    at_home = (pl.col("day") == pl.col("own")).fill_null(
        pl.col("own").is_null() & (pl.col("position") < OPENING)
    )
    elsewhere = sentences.filter("named", ~at_home).select("sentence", "day")
    days = pl.concat([places.select("pool", "day"), articles.select("pool", day="own")]).drop_nulls().unique()
    offers = elsewhere.join(days, on="day")
    if offers.height and not whole_days:
        offers = _nearest(dossier, offers, articles["pool"].fill_null(-1).to_numpy(), stories.height)
    home = sentences.filter(at_home).drop_nulls("pool")
    return pl.concat([home.select("sentence", "pool"), offers.select("sentence", "pool")]).sort(
        "sentence", "pool"
    )


def _nearest(dossier: Dossier, offers: pl.DataFrame, homes: np.ndarray, count: int) -> pl.DataFrame:
    """Each sentence with the story of its day that it is most like."""
    opens = np.where(dossier.sentences["position"].to_numpy() < OPENING, homes[dossier.owners], -1)
    centres = unit_rows(
        membership(opens, count) @ dossier.vectors + membership(homes, count) @ dossier.title_vectors
    )
    pools = offers["pool"].to_numpy()
    cosines = dossier.vectors[offers["sentence"].to_numpy()].multiply(centres[pools]).sum(axis=1)
    likeness = cosines.round(4)
    for pool in np.setdiff1d(pools, homes):
        likeness[pools == pool] = _SAME_EVENT * _recall_one_event(
            dossier, offers["sentence"].to_numpy()[pools == pool]
        )
    return (
        offers.with_columns(likeness=likeness)
        .filter(pl.col("likeness") >= _SAME_EVENT)
        .sort("likeness", "pool", descending=[True, False])
        .unique("sentence", keep="first")
    )


def _recall_one_event(dossier: Dossier, rows: np.ndarray) -> np.ndarray:
    """Which of the sentences that name a day tell what most of them do, if enough articles agree on that."""
    alike = (dossier.vectors[rows] @ dossier.vectors[rows].T).toarray() >= _RECALLED_ALIKE
    agreeing = max(alike, key=lambda row: len(set(dossier.owners[rows[row]])))
    return agreeing & (len(set(dossier.owners[rows[agreeing]])) >= RECALLERS)
