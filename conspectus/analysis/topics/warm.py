"""Carrying the previous edition's clusters on: most articles stay, a large new story founds a section."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from conspectus.analysis.topics.bags import compact, sample_of, unit
from conspectus.analysis.topics.fit import cosines, gain, pulls, sums
from conspectus.analysis.topics.lsa import kmeans, lsa
from conspectus.analysis.topics.rules import founding_size

CHURN = 0.08
"""The share of the articles carried over that may change cluster in one edition."""

_SAMPLE = 3000
_NOVELTY = 1.5
"""How many times better than any section a new story's own centre must fit it."""
_WORTH = 1.2
"""How many times more a theme must add to the fit than the weakest section, to take its place."""
_MARGIN = 0.2
"""How much larger its share of another topic must be for an article to move there."""


@dataclass(frozen=True)
class Carried:
    """What the previous edition says about a set of articles."""

    labels: np.ndarray
    """The cluster that each was in, numbered from 0; -1 for a new article."""
    young: np.ndarray
    """For each, whether that cluster is too recent to be retired."""
    recheck: bool = True
    """Whether enough has changed to compare the clusters with fresh ones, which costs as much as making those."""
    probability: np.ndarray | None = None
    """That of each in its cluster, if it is known of all but the new."""

    def room(self, labels: np.ndarray) -> int:
        """How many more articles may move."""
        old = self.labels >= 0
        return int(CHURN * old.sum()) - int(np.sum(old & (labels != self.labels)))


def extend(weights: csr_array, labels: np.ndarray) -> np.ndarray:
    """Put each article that has no cluster in the nearest."""
    return np.where(labels < 0, pulls(weights, labels).argmax(axis=1), labels)


def evolve(weights: csr_array, carried: Carried, k: int, seed: int) -> np.ndarray:
    """Tonight's sections, at most K + ⌈K/3⌉. Labels go on from the carried ones and may have gaps."""
    spare = math.ceil(k / 3)
    labels = _found_stories(weights, carried.labels, spare, seed)
    kept = set(labels[carried.young]) | set(range(carried.labels.max() + 1, labels.max() + 1))
    labels = extend(weights, labels)
    themes = np.vstack(list(_centres(weights, np.arange(len(labels)), (k, 2 * k, 3 * k), seed)))
    while len(set(labels)) > k + spare:
        sizes = np.bincount(labels)
        smallest = min(set(labels), key=lambda label: (label > carried.labels.max(), sizes[label], label))
        labels = _dissolve(weights, labels, smallest)
    for _ in range(k):
        cost, weakest = _weakest(weights, labels, kept)
        if len(set(labels)) > k:
            moved = None if weakest is None else _dissolve(weights, labels, weakest)
        else:
            price = _WORTH * cost if len(set(labels)) == k else 0
            moved = _promote(weights, labels, carried, themes, price)
        if moved is None or carried.room(moved) < 0:
            break
        kept |= set(moved) - set(labels)
        labels = moved
    return labels


def is_quiet(weights: csr_array, carried: Carried) -> bool:
    """Whether little has changed, and the new articles are not mostly one story that could found a section."""
    if carried.recheck:
        return False
    new, least = carried.labels < 0, founding_size(len(carried.labels))
    if new.sum() < least:
        return True
    nearest = pulls(weights, carried.labels)[new].max(axis=1)
    return bool(_novel(weights[new], np.ones(len(nearest), bool), nearest).sum() < least)


def hold(shares: np.ndarray, labels: np.ndarray, old: np.ndarray, room: int) -> np.ndarray:
    """Labels by the largest share; but of the `old` articles, only the `room` that gain most leave `labels`."""
    margin = np.where(old, shares.max(axis=1) - shares[np.arange(len(labels)), labels], 0)
    movers = np.argsort(-margin, kind="stable")[: max(room, 0)]
    free = ~old
    free[movers[margin[movers] > _MARGIN]] = True
    return np.where(free, shares.argmax(axis=1), labels)


def _centres(
    weights: csr_array, rows: np.ndarray, counts: tuple[int, ...], seed: int
) -> Iterator[np.ndarray]:
    """The centres of coarse and fine clusterings of these rows."""
    sample = weights[sample_of(rows, _SAMPLE, seed)]
    points = lsa(sample, 60, seed)
    for k in counts:
        yield unit(sums(sample, compact(kmeans(unit(points[:, : 3 * k]), k, seed, starts=2).labels_)))


def _found_stories(weights: csr_array, labels: np.ndarray, most: int, seed: int) -> np.ndarray:
    """Give labels of their own to large groups of new articles that no section fits."""
    labels, least = labels.copy(), founding_size(len(labels))
    for _ in range(most):
        new = np.flatnonzero(labels < 0)
        if len(new) < least:
            break
        fresh = weights[new]
        nearest = pulls(weights, labels)[new].max(axis=1)
        centres = np.vstack(list(_centres(weights, new, (1, 2, 4, 8, 16), seed)))
        groups = (_novel(fresh, near > nearest, nearest) for near in (fresh @ centres.T).T)
        story = max(groups, key=np.count_nonzero)
        if story.sum() < least:
            break
        labels[new[story]] = labels.max() + 1
    return labels


def _novel(weights: csr_array, members: np.ndarray, nearest: np.ndarray) -> np.ndarray:
    """Grow a group into the articles that it fits far better than their `nearest` section does."""
    for _ in range(4):
        if not members.any():
            break
        members = pulls(weights, np.where(members, 0, -1))[:, 0] > _NOVELTY * nearest
    return members


def _weakest(weights: csr_array, labels: np.ndarray, kept: set[int]) -> tuple[float, int | None]:
    """The cluster outside `kept` that the fit would miss least, after what it would lose."""
    if len(set(labels)) < 2:
        return math.inf, None
    totals, others = sums(weights, labels), pulls(weights, labels)
    others[np.arange(len(labels)), labels] = -np.inf
    second = others.argmax(axis=1)
    costs = [
        (-gain(weights, totals, labels, np.where(labels == label, second, labels)), label)
        for label in set(labels) - kept
    ]
    return min(costs, default=(math.inf, None))


def _dissolve(weights: csr_array, labels: np.ndarray, label: int) -> np.ndarray:
    return extend(weights, np.where(labels == label, -1, labels))


def _promote(
    weights: csr_array, labels: np.ndarray, carried: Carried, themes: np.ndarray, price: float
) -> np.ndarray | None:
    """Make a cluster of the theme that adds most to the fit, if that is above `price` and few articles move."""
    totals, own = sums(weights, labels), cosines(weights, labels)[np.arange(len(labels)), labels]
    label, least = max(labels.max(), carried.labels.max()) + 1, founding_size(len(labels))
    best = None
    for near in (weights @ themes.T).T:
        moved = np.where(near > own, label, labels)
        allowed = carried.room(moved) >= 0 and np.sum(moved == label) >= least
        if allowed and (added := gain(weights, totals, labels, moved)) > price:
            best, price = moved, added
    return best
