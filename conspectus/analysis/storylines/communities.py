"""Storylines as communities of the graph of neighbours."""

import math
from typing import NamedTuple

import graspologic_native
import numpy as np
from scipy.sparse import block_array, csr_array, diags_array

from conspectus.analysis.storylines.neighbours import nearest
from conspectus.analysis.storylines.splitting import parted, settled
from conspectus.analysis.topics.bags import (
    average_link,
    compact,
    groups_of,
    heaviest,
    largest_groups,
    membership,
    squared_lengths,
    unit_rows,
)

_FEW = 20
"""So few articles make no graph, and one of them alone may be a storyline."""
_LEAST_AFFAIR = 5
"""Fewer articles are a story within a storyline, however distinct."""
_MOST = 400
"""A report can name no more storylines than this, and all later work for each of them is bounded by it."""
_MOST_IN_A_BLOCK = 3000
"""All pairs of them are compared."""
_ALIKE = 0.13
"""Small groups with this mean cosine are one subject, even in a search where all articles are alike."""
_CONTRAST = 3
"""The power of an edge's weight, so that a few close neighbours outweigh many distant ones."""
_LOYALTY = 0.3
"""How hard last edition's storyline pulls on an article, as a share of the pull of all its neighbours."""
_KIN = 0.3
"""Two groups are one subject from this far along the way between strangers and neighbours."""
_APART = 0.85
"""What is left of the likeness of two groups that could each be a storyline."""
_DISTANT_KIN = 0.12
"""The same for a group that is too small to be a storyline, and the one that it may join."""
TWINS = 0.85
"""Two groups are one if their articles are this nearly as like each other's as their own."""
_CHANCE, _MOST_UNRELATED = 2, 0.07
_STRAY, _MOST_STRAYS = 0.45, 0.03
"""An article is unrelated when its closest fellows are less alike than this share of what is usual."""


class Scale(NamedTuple):
    """The mean cosine of `strangers`, and the `way` from there to that of neighbours."""

    strangers: float
    way: float

    @classmethod
    def of(cls, vectors: csr_array, neighbours: csr_array) -> "Scale":
        strangers = cohesion(np.zeros(vectors.shape[0], dtype=int), vectors)[0]
        return cls(strangers, max(float(np.median(neighbours.data)) - strangers, 1e-6))

    @property
    def kin(self) -> float:
        return self.strangers + _KIN * self.way

    def margins(self, labels: np.ndarray, vectors: csr_array) -> np.ndarray:
        """How much closer each group is than chance would make it: any few articles share some words."""
        closeness = (cohesion(labels, vectors) - self.strangers) / self.way
        return closeness - (_KIN + _CHANCE / np.bincount(labels[labels >= 0]))


def find_storylines(
    vectors: csr_array,
    earlier: np.ndarray,
    grain: float,
    seed: int,
    headlines: bool = False,
    whole: bool = True,
) -> np.ndarray:
    """A label for each article, -1 if it is unrelated. `earlier` is its label in the last edition, or -1.

    Unless this is the `whole` corpus, the labels are pooled later.
    """
    n = vectors.shape[0]
    alike = _ALIKE * math.sqrt(grain)
    if n <= _FEW:
        return average_link((vectors @ vectors.T).toarray(), alike) - 1
    # Where nothing belongs together, a few articles are told singly rather than all under one name.
    singly = np.where(np.arange(n) < _FEW, np.arange(n), -1)
    cosines = nearest(vectors, neighbour_count(n))
    if not cosines.nnz:
        return singly
    graph = _anchored(contrasted(cosines), earlier)
    communities = leiden(graph, grain * min(6, max(1, n**0.4 / 7)), seed)
    scale = Scale.of(vectors, cosines)
    strangers, distant = scale.strangers, scale.strangers + _DISTANT_KIN * scale.way
    least, labels = least_storyline(n), np.full(n, -1)
    for nodes in groups_of(communities):
        if len(rows := nodes[nodes < n]):
            parts = compact(leiden(graph[nodes][:, nodes], 1, seed)[: len(rows)])
            labels[rows] = labels.max() + 1 + _rejoined(parts, vectors[rows], scale.kin, distant, least)
    most = most_storylines(grain, whole)
    labels = bounded(compact(labels), communities[:n], vectors, strangers, most)
    held = labels >= 0
    labels[held] = _united(labels[held], vectors if held.all() else vectors[held], earlier[held], alike)
    labels = parted(labels, vectors, earlier, least_affair(labels, most), grain)
    labels = compact(settled(labels, vectors, cosines, earlier))
    labels = bounded(labels, communities[:n], vectors, strangers, most)
    labels[strays(cosines, labels, np.arange(n))] = -1
    if headlines:  # a few of them may have one word in common, and no subject
        few = np.bincount(labels + 1) < math.sqrt(n) / (5 * grain)
        loose = cohesion(compact(labels + 1), vectors)[compact(labels + 1)] < np.median(cosines.data)
        labels[few[labels + 1] & loose] = -1
    labels[np.bincount(labels + 1)[labels + 1] < least] = -1
    if labels.max() < 0:
        return singly
    labels = compact(labels)
    labels[np.isin(labels, _chance_groups(labels, scale.margins(labels, vectors)))] = -1
    return compact(labels)


def neighbour_count(articles: int) -> int:
    return min(30, max(4, round(math.sqrt(articles) / 2)))


def least_storyline(articles: int) -> int:
    return min(5, 1 + math.ceil(math.sqrt(articles) / 12))


def most_storylines(grain: float, whole: bool = True) -> int:
    return round(_MOST * max(1, grain)) if whole else _MOST_IN_A_BLOCK


def least_affair(labels: np.ndarray, most: int) -> int:
    """Where there are too many storylines already, a new one must be large enough to be among those kept."""
    sizes = np.sort(np.bincount(labels + 1)[1:])[::-1]
    return max([_LEAST_AFFAIR, *sizes[3 * most // 4 :][:1]])


def contrasted(cosines: csr_array) -> csr_array:
    """Each cosine is set against those around its two ends, so that a dense subject does not swallow a sparse one."""
    usual = cosines.sum(axis=1, dtype=np.float64) / np.diff(cosines.indptr).clip(1)
    edges = _relative(cosines, usual).power(_CONTRAST)
    edges = csr_array(edges + edges.T)
    return _relative(edges, edges.sum(axis=1))


def _relative(edges: csr_array, levels: np.ndarray) -> csr_array:
    """Each edge over the geometric mean of the levels at its ends."""
    scale = diags_array(1 / np.sqrt(levels.clip(1e-6)))
    return csr_array(scale @ edges @ scale)


def _anchored(graph: csr_array, earlier: np.ndarray) -> csr_array:
    """The graph with one more node for each earlier storyline, tied to the articles that it held."""
    if earlier.max() < 0:
        return graph
    ties = membership(compact(earlier)) @ diags_array(_LOYALTY * graph.sum(axis=1))
    return block_array([[graph, ties.T], [ties, None]], format="csr")


def leiden(graph: csr_array, resolution: float, seed: int) -> np.ndarray:
    n = graph.shape[0]
    if not graph.nnz:
        return np.arange(n)
    arrays = graph.indptr.astype(np.int64), graph.indices.astype(np.int32), graph.data.astype(np.float64)
    _, found = graspologic_native.leiden_csr(*arrays, n, resolution=resolution, iterations=4, seed=seed + 1)
    return np.array([found[node] for node in range(n)])


def _rejoined(parts: np.ndarray, vectors: csr_array, kin: float, distant: float, least: int) -> np.ndarray:
    """A community's parts, joined again where they are kin: modularity pools small subjects that are not."""
    ample = np.bincount(parts) >= _FEW
    labels = (
        average_link(_mean_cosines(parts, vectors) * np.where(ample[:, None] & ample, _APART, 1), kin)[parts]
        - 1
    )
    large = np.bincount(labels) >= least
    to_large = _mean_cosines(labels, vectors) * large
    joins = ~large & large.any() & (to_large.max(axis=1) >= distant)
    return np.where(joins, to_large.argmax(axis=1), np.arange(len(large)))[labels]


def bounded(
    labels: np.ndarray, communities: np.ndarray, vectors: csr_array, strangers: float, most: int
) -> np.ndarray:
    """At most so many groups: the largest, and beats made of the rest. -1 is for what is like no beat.

    A beat starts as what is left of a community, and takes in the like remains of smaller ones.
    """
    if labels.max() < most:
        return labels
    kept = largest_groups(labels[labels >= 0], 3 * most // 4)
    rest = ~np.isin(labels, [*kept, -1])
    pools = np.full(len(labels), -1)
    pools[rest] = compact(communities[rest])
    beats, means = largest_groups(pools[rest], most - len(kept)), group_means(pools, vectors)
    alike = (means @ unit_rows(means[beats]).T).toarray()
    nearest_beat = beats[alike.argmax(axis=1)]
    near = means.multiply(means[nearest_beat]).sum(axis=1) > strangers
    return compact(np.where(rest, np.where(near, labels.max() + 1 + nearest_beat, -1)[pools], labels))


def _united(labels: np.ndarray, vectors: csr_array, earlier: np.ndarray, alike: float) -> np.ndarray:
    """Twins, and small groups that are `alike`, as one: modularity also parts a uniform subject, by chance."""
    cosines, own = _mean_cosines(labels, vectors), np.sqrt(cohesion(labels, vectors).clip(1e-6))
    ample = np.bincount(labels) >= _FEW
    bar = np.minimum(TWINS * own * own[:, None], np.where(ample[:, None] & ample, 1, alike))
    # What the last edition had together or apart stays so, unless that is now clearly wrong.
    was = forerunners(labels, earlier)
    bar *= 1 + _LOYALTY * np.where(was == was[:, None], -1, 1) * (was * was[:, None] > 0)
    return average_link(cosines / (cosines + bar), 0.5)[labels] - 1


def forerunners(labels: np.ndarray, earlier: np.ndarray) -> np.ndarray:
    """For each group, 1 more than the `earlier` label of most of its articles: 0 if most had none."""
    return np.array(
        [np.bincount(earlier[rows] + 1).argmax() for rows in groups_of(labels) if labels[rows[0]] >= 0]
    )


def group_means(labels: np.ndarray, vectors: csr_array) -> csr_array:
    return csr_array(diags_array(1 / np.bincount(labels[labels >= 0])) @ membership(labels) @ vectors)


def _mean_cosines(labels: np.ndarray, vectors: csr_array) -> np.ndarray:
    means = group_means(labels, vectors)
    return (means @ means.T).toarray()


def cohesion(labels: np.ndarray, vectors: csr_array) -> np.ndarray:
    """The mean cosine between two articles of each group; 1 for a group of one."""
    members = membership(labels)
    sizes, lengths = members.sum(axis=1), (members @ vectors).power(2).sum(axis=1)
    return np.where(
        sizes > 1, (lengths - members @ squared_lengths(vectors)) / (sizes * (sizes - 1)).clip(1), 1
    )


def _chance_groups(labels: np.ndarray, margins: np.ndarray) -> np.ndarray:
    """The groups that are too loose for their size. The loosest go first."""
    sizes = np.bincount(labels[labels >= 0])
    loose = np.flatnonzero((margins < 0) & (sizes <= _FEW))
    loose = loose[np.argsort(margins[loose], kind="stable")]
    return loose[np.sum(labels < 0) + np.cumsum(sizes[loose]) <= _MOST_UNRELATED * len(labels)]


def strays(cosines: csr_array, labels: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """Those of the rows that have no close fellow in their group."""
    inside = cosines.copy()
    inside.data *= labels[cosines.indices] == np.repeat(labels, np.diff(cosines.indptr))
    closeness = heaviest(inside, 2).sum(axis=1)[rows]
    return rows[closeness < min(_STRAY * np.median(closeness), np.quantile(closeness, _MOST_STRAYS))]
