"""Quiet nights: a large window's storylines stand, and only its new articles are placed.

New articles may found a storyline, or show that one is two affairs. Nothing else moves an article that was there
before, until so many have come and gone that all are clustered again.
"""

from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from conspectus.analysis.storylines.communities import (
    TWINS,
    Scale,
    cohesion,
    group_means,
    least_affair,
    least_storyline,
    neighbour_count,
    strays,
)
from conspectus.analysis.storylines.neighbours import nearest
from conspectus.analysis.storylines.splitting import parted, settled
from conspectus.analysis.tables import Previous
from conspectus.analysis.topics.bags import average_link, compact, heaviest, membership, sample_of

_LARGE = 2000
"""Fewer articles are all clustered every night, which takes under a second."""
_QUIET, _STALE = 0.05, 0.2
"""All are clustered again if this share of them has come or gone in one night, or that share since the last time."""
_MOST_NEW = 2500
"""Or if more have come. All their pairs are compared, and they crowd the older ones out of the latest block."""
_SAMPLE = 500
"""The neighbours of so many articles show how alike neighbours usually are."""
_CLOSEST = 4
_CONTRAST = 3
_INWARD = 0.25
"""A group with this share of its neighbours, by weight, within itself is no part of a storyline that is only kin."""
_QUORUM = 0.1
"""The share of an article's neighbours, by weight, that must be in storylines for their vote to place it."""
_MEMORY = pl.Schema({"recipe": pl.String(), "turnover": pl.Float64(), "records": pl.List(pl.String)})


@dataclass(frozen=True)
class Arrivals:
    """What has changed since all articles were last clustered."""

    tonight: pl.Series
    records: pl.Series
    """All that have come since, tonight's too."""
    turnover: float


def quiet_night(records: pl.Series, previous: Previous, recipe: str) -> Arrivals | None:
    """None if all articles must be clustered. `recipe` stands for the settings that shape storylines."""
    before, last = previous("memory_storyline_members"), previous("memory_arrivals")
    if before is None or last is None or last["recipe"][0] != recipe or len(records) < _LARGE:
        return None
    new = ~records.is_in(before["record"].implode())
    tonight = 1 - (len(records) - new.sum()) / max(len(records), before.height)
    turnover = last["turnover"][0] + tonight
    if tonight >= _QUIET or turnover >= _STALE or new.sum() > _MOST_NEW:
        return None
    return Arrivals(records.filter(new), records.filter(new | records.is_in(last["records"])), turnover)


def arrivals_table(arrivals: Arrivals | None, recipe: str) -> pl.DataFrame:
    """`memory_arrivals`, for the next night."""
    row = (recipe, arrivals.turnover, arrivals.records.to_list()) if arrivals else (recipe, 0.0, [])
    return pl.DataFrame([row], _MEMORY, orient="row")


def with_arrivals(
    vectors: csr_array,
    earlier: np.ndarray,
    new: np.ndarray,
    recent: np.ndarray,
    most: int,
    grain: float,
    seed: int,
) -> np.ndarray:
    """The `earlier` labels with the `new` articles placed. Storylines that they found get higher labels.

    `recent` marks all that have come since the last clustering, and `most` bounds the number of storylines.
    """
    n = len(earlier)
    sample = sample_of(np.arange(n), _SAMPLE, seed)
    searched = np.union1d(sample, np.flatnonzero(new))
    cosines = nearest(vectors, neighbour_count(n), searched)
    if earlier.max() < 0 or not cosines[sample].nnz:
        return earlier
    scale, least = Scale.of(vectors, cosines[sample]), least_affair(earlier, most)
    arriving = csr_array(cosines.multiply(new[:, None]))
    arriving.eliminate_zeros()

    # An affair may have begun on an earlier night, with too few articles to be noticed.
    loose = new.copy()
    loose[heaviest(arriving, _CLOSEST).indices] = True
    groups = _close_groups(vectors, np.flatnonzero(loose & (recent | (earlier < 0))), scale)
    labels, hosts = earlier.copy(), _hosts(groups, earlier, vectors, arriving, scale)
    for group in np.flatnonzero((hosts < 0) & (np.bincount(groups + 1)[1:] >= least)):
        labels[groups == group] = labels.max() + 1

    # The neighbours of a large development are nearly all new themselves, so it goes to its host.
    waiting, hosted = new & (labels < 0), np.append(hosts, -1)[groups]
    labels[waiting] = _voted(arriving[waiting], labels, hosted[waiting])
    waiting &= labels < 0
    labels[waiting] = _voted(arriving[waiting], labels, hosted[waiting])
    if grown := {*hosts[hosts >= 0], *labels[labels > earlier.max()]}:
        labels = parted(labels, vectors, earlier, least, grain, only=grown)
    labels = settled(labels, vectors, arriving, earlier)
    alone = strays(cosines, labels, searched)
    labels[alone[new[alone]]] = -1
    return labels


def _voted(cosines: csr_array, labels: np.ndarray, hosts: np.ndarray) -> np.ndarray:
    """The label of each row's neighbours, or -1. Where few of them have one, it is that of its host, if any."""
    weights = cosines.power(_CONTRAST)
    votes = (weights @ membership(labels).T).toarray()
    chosen = np.where(votes.any(axis=1), votes.argmax(axis=1), -1)
    return np.where((hosts >= 0) & (votes.sum(axis=1) < _QUORUM * weights.sum(axis=1)), hosts, chosen)


def _close_groups(vectors: csr_array, rows: np.ndarray, scale: Scale) -> np.ndarray:
    """A label for each article: its group among these rows, if that is large and close enough to be an affair."""
    own, groups = vectors[rows], np.full(vectors.shape[0], -1)
    linked = average_link((own @ own.T).toarray(), scale.kin) - 1
    fit = (np.bincount(linked) >= least_storyline(len(groups))) & (scale.margins(linked, own) >= 0)
    groups[rows] = np.where(fit[linked], linked, -1)
    return compact(groups)


def _hosts(
    groups: np.ndarray, storylines: np.ndarray, vectors: csr_array, arriving: csr_array, scale: Scale
) -> np.ndarray:
    """For each group, the storyline that is its twin, or else its kin, or -1.

    Among hundreds of storylines any affair has some kin, so that counts only if its neighbours lie outside it.
    """
    if groups.max() < 0:
        return np.zeros(0, int)
    names, labels = np.unique(storylines[storylines >= 0]), compact(storylines)
    cosines = (group_means(labels, vectors) @ group_means(groups, vectors).T).toarray()
    own, theirs = (np.sqrt(cohesion(side, vectors).clip(1e-6)) for side in (groups, labels))
    likeness = cosines / (own * theirs[:, None])
    members = membership(groups)
    ties = members @ arriving.power(_CONTRAST)
    outward = ties.multiply(members).sum(axis=1) <= _INWARD * ties.sum(axis=1)
    kin = np.where(outward & (cosines.max(axis=0) >= scale.kin), names[cosines.argmax(axis=0)], -1)
    return np.where(likeness.max(axis=0) >= TWINS, names[likeness.argmax(axis=0)], kin)
