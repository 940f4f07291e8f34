"""Finding storylines block by block.

A strand is what one block's storyline has become once it is joined with its twins in other blocks. Where there are
more strands than a report can name, the smaller ones are pooled into beats.
"""

from collections.abc import Callable, Sequence

import numpy as np
import polars as pl
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from conspectus.analysis.storylines.arrivals import Arrivals, with_arrivals
from conspectus.analysis.storylines.communities import (
    TWINS,
    bounded,
    cohesion,
    contrasted,
    find_storylines,
    forerunners,
    group_means,
    least_storyline,
    leiden,
    most_storylines,
)
from conspectus.analysis.storylines.neighbours import nearest, subject_vectors
from conspectus.analysis.tables import Previous
from conspectus.analysis.topics.bags import Bags, compact, groups_of, heaviest, unit_rows
from conspectus.analysis.topics.related import are_headlines

_STEMS, _KIN = 250, 10
_RESOLUTION = 6


def block_records(topics: pl.DataFrame, dates: pl.DataFrame, block: int, blocks: int) -> pl.Series:
    """The records of one of so many equal runs of time. Articles with no date are kept together by topic."""
    ordered = (
        topics.with_row_index("row")
        .join(dates, on="record")
        .sort(pl.col("published").dt.date(), "topic", "row")
    )
    first, last = (n * topics.height // blocks for n in (block, block + 1))
    return ordered[first:last].sort("row")["record"]


def block_members(
    records: pl.Series,
    bags_of: Callable[[pl.Series], Bags],
    previous: Previous,
    arrivals: Arrivals | None,
    grain: float,
    seed: int,
    *,
    whole: bool,
) -> pl.DataFrame:
    """Each article's `label` in its block.

    On a quiet night, with `arrivals`, a label that is `carried` from the last edition is the same in all blocks.
    """
    earlier = _earlier_labels(records, previous("memory_storyline_members" if whole else "memory_strands"))
    if arrivals is None:
        bags = bags_of(records)
        labels = find_storylines(
            subject_vectors(bags.counts), earlier, grain, seed, are_headlines(bags), whole
        )
        return pl.DataFrame({"record": records, "label": labels})
    labels = earlier
    new, recent = (records.is_in(some.implode()).to_numpy() for some in (arrivals.tonight, arrivals.records))
    if new.any():
        vectors = subject_vectors(bags_of(records).counts)
        labels = with_arrivals(vectors, earlier, new, recent, most_storylines(grain, whole), grain, seed)
    return pl.DataFrame({"record": records, "label": labels, "carried": labels <= earlier.max()})


def across_blocks(
    blocks: Sequence[pl.DataFrame],
    records: pl.Series,
    vectors: csr_array,
    before: pl.DataFrame,
    grain: float,
    seed: int,
) -> tuple[np.ndarray, np.ndarray]:
    """Each article's strand and storyline, or -1. In a corpus of one block they are the same."""
    found = pl.concat(table.with_columns(block=block) for block, table in enumerate(blocks))
    found = pl.DataFrame({"record": records}).join(found, on="record", maintain_order="left")
    is_quiet = "carried" in found.columns
    if is_quiet:
        found = found.with_columns(block=pl.when("carried").then(-1).otherwise("block"))
    label = pl.when(pl.col("label") >= 0).then(pl.struct("block", "label")).rank("dense").cast(pl.Int64) - 1
    labels = found.select(label.fill_null(-1)).to_series().to_numpy()
    if is_quiet:
        lines = _carried_on(
            labels, found["carried"].to_numpy(), _earlier_labels(records, before), vectors, grain
        )
        return lines if len(blocks) == 1 else labels, lines
    if len(blocks) == 1:
        return labels, labels
    strands = joined(labels, found["block"].to_numpy(), vectors)
    return strands, pooled(strands, vectors, _earlier_labels(records, before), grain, seed)


def _carried_on(
    strands: np.ndarray, carried: np.ndarray, earlier: np.ndarray, vectors: csr_array, grain: float
) -> np.ndarray:
    """A quiet night's storylines: a strand stays in its own, and a new one founds one. Those too small end."""
    homes = np.full(strands.max() + 2, -1)  # the last is for articles in no strand
    stayed = carried & (strands >= 0) & (earlier >= 0)
    homes[strands[stayed]] = earlier[stayed]
    lines = np.where(carried, homes[strands], earlier.max() + 1 + strands)
    ample = (lines >= 0) & (np.bincount(lines + 1)[lines + 1] >= least_storyline(len(lines)))
    lines = compact(np.where(ample, lines, -1) if ample.any() else lines)
    if lines.max() < most_storylines(grain):
        return lines
    return bounded(lines, lines, vectors, _strangers(vectors), most_storylines(grain))


def _strangers(vectors: csr_array) -> float:
    return cohesion(np.zeros(vectors.shape[0], dtype=int), vectors)[0]


def _earlier_labels(records: pl.Series, before: pl.DataFrame | None) -> np.ndarray:
    """A number for each article's `key` in a table of the previous edition, or -1."""
    if before is None:
        return np.full(len(records), -1)
    numbered = before.select("record", label=pl.col("key").rank("dense").cast(pl.Int64) - 1)
    found = pl.DataFrame({"record": records}).join(numbered, on="record", how="left", maintain_order="left")
    return found["label"].fill_null(-1).to_numpy()


def joined(labels: np.ndarray, blocks: np.ndarray, vectors: csr_array) -> np.ndarray:
    """The labels, with twins in different blocks as one. Each must be the other's best match in its block."""
    held = np.flatnonzero(labels >= 0)
    means, own = group_means(labels, vectors), np.sqrt(cohesion(labels, vectors).clip(1e-6))
    homes = np.zeros(len(own), int)
    homes[labels[held]] = blocks[held]
    pairs = nearest(_directions(means), _KIN).tocoo()
    left, right = (side[homes[pairs.row] != homes[pairs.col]] for side in (pairs.row, pairs.col))
    likeness = _products(means, left, right) / (own[left] * own[right])
    order = np.argsort(-likeness, kind="stable")[: np.sum(likeness >= TWINS)]
    best = order[np.unique(left[order] * (homes.max() + 1) + homes[right[order]], return_index=True)[1]]
    links = csr_array((np.ones(len(best)), (left[best], right[best])), shape=(len(own), len(own)))
    return np.where(labels >= 0, connected_components(links.multiply(links.T), directed=False)[1][labels], -1)


def pooled(
    strands: np.ndarray, vectors: csr_array, earlier: np.ndarray, grain: float, seed: int
) -> np.ndarray:
    """A storyline for each article: its strand if that is among the largest, else a beat of like strands."""
    kin = nearest(_directions(group_means(strands, vectors)), _KIN)
    pools = leiden(contrasted(kin), grain * _RESOLUTION, seed)
    # A strand stays with those that it was pooled with in the last edition.
    was = forerunners(strands, earlier)
    if was.any():
        votes = csr_array(
            (np.ones(np.count_nonzero(was)), (pools[was > 0], was[was > 0])), (len(was), was.max() + 1)
        )
        usual = np.where(was > 0, was, votes.argmax(axis=1)[pools])
        pools = np.where(usual > 0, pools.max() + usual, pools)
    return bounded(strands, pools[strands], vectors, _strangers(vectors), most_storylines(grain))


def _directions(means: csr_array) -> csr_array:
    return unit_rows(heaviest(means.sorted_indices(), _STEMS))


def _products(means: csr_array, left: np.ndarray, right: np.ndarray) -> np.ndarray:
    """The dot product of each pair of rows."""
    products, dense = np.zeros(len(left)), np.zeros(means.shape[1])
    for pairs in groups_of(left) if len(left) else ():
        own = means[left[pairs[:1]]]
        dense[own.indices] = own.data
        products[pairs] = means[right[pairs]] @ dense
        dense[own.indices] = 0
    return products
