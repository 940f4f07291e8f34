"""Grouping the articles on one event, by average link within blocks of bounded size."""

from collections.abc import Iterator

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components
from scipy.spatial.distance import squareform

from conspectus.settings.topics import Stories
from conspectus.topics.bags import compact, groups_of, membership, tfidf, unit, unit_rows

BLOCK = 4000
"""Most articles whose pairs are all compared."""

_STEMS = 60
_SAME_CENTRE = 0.5
_RUNNING = 4
"""A running story lasts this many times longer than an event."""


def event_vectors(counts: csr_array) -> csr_array:
    """TF-IDF of each article's heaviest stems, so that long articles are no more alike than short ones."""
    weights = tfidf(counts, floor=1)
    for start, end in zip(weights.indptr[:-1], weights.indptr[1:], strict=True):
        row = weights.data[start:end]
        row[np.argsort(-row, kind="stable")[_STEMS:]] = 0
    weights.eliminate_zeros()
    return unit_rows(weights)


def group_events(vectors: csr_array, days: np.ndarray, settings: Stories, seed: int) -> np.ndarray:
    """A label for each article. `days` is its time of publication, NaN if unknown."""
    labels = np.zeros(vectors.shape[0], dtype=int)
    for block in _blocks(vectors, np.arange(len(labels)), np.random.default_rng(seed)):
        found = _average_link(vectors[block], days[block], settings.similarity, settings.days)
        labels[block] = labels.max() + found
    return _join_retellings(vectors, days, compact(labels), settings)


def _blocks(vectors: csr_array, rows: np.ndarray, rng: np.random.Generator) -> Iterator[np.ndarray]:
    """Halve the rows by 2-means until each part is a block."""
    if len(rows) <= BLOCK:
        yield rows
        return
    part = vectors[rows]
    side = rng.integers(2, size=len(rows))
    for _ in range(8):
        centres = unit((membership(side, 2) @ part).toarray())
        order = np.argsort(part @ (centres[0] - centres[1]), kind="stable")
        side[order] = np.arange(len(rows)) >= len(rows) // 2
    yield from _blocks(vectors, rows[side == 0], rng)
    yield from _blocks(vectors, rows[side == 1], rng)


def _average_link(vectors: csr_array, days: np.ndarray, least: float, span: float) -> np.ndarray:
    """Labels from 1 for the groups whose mean similarity is `least` or more."""
    products = (vectors @ vectors.T).toarray()
    rows, columns = np.nonzero(products >= least)
    weights = products[rows, columns] * _patience(days[rows] - days[columns], span)
    links = csr_array((weights >= least, (rows, columns)), shape=products.shape)
    links.eliminate_zeros()
    # Two groups are never more alike than their closest pair, so each connected part can be linked alone.
    labels = 1 + connected_components(links, directed=False)[1]
    for part in groups_of(labels):
        if len(part) > 2:
            similarity = squareform(products[np.ix_(part, part)], checks=False)
            similarity *= _patience(squareform(days[part, None] - days[part], checks=False), span)
            found = fcluster(linkage((1 - similarity).clip(0), "average"), 1 - least, "distance")
            labels[part] = labels.max() + found
    return 1 + compact(labels)


def _patience(apart: np.ndarray, span: float) -> np.ndarray:
    """What is left of a similarity across so many days; all of it where a date is unknown."""
    return np.maximum(1 / np.sqrt(1 + np.fmax(np.abs(apart), 0) / span), 1 / 3)


def _join_retellings(
    vectors: csr_array, days: np.ndarray, labels: np.ndarray, settings: Stories
) -> np.ndarray:
    """Join the largest groups whose centres nearly agree: a running story, or an event that blocks cut in two."""
    members = membership(labels)
    sizes = np.bincount(labels)
    largest = np.argsort(-sizes, kind="stable")[:BLOCK]
    dated = members @ ~np.isnan(days)
    middles = (members @ np.nan_to_num(days)) / np.where(dated, dated, np.nan)
    centres = unit_rows(members[largest] @ vectors)
    found = _average_link(centres, middles[largest], _SAME_CENTRE, _RUNNING * settings.days)
    joined = np.arange(len(sizes))
    joined[largest] = len(sizes) + found
    return compact(joined[labels])


def centrality(vectors: csr_array, labels: np.ndarray) -> np.ndarray:
    """The cosine of each article to the centre of its group."""
    centres = unit_rows(membership(labels) @ vectors).sorted_indices()
    rows = np.repeat(np.arange(len(labels)), np.diff(vectors.indptr))
    if not len(rows):
        return np.zeros(len(labels))
    return np.bincount(rows, vectors.data * centres[labels[rows], vectors.indices], len(labels))
