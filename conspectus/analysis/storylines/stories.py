"""Grouping a storyline's articles into stories, by average link within blocks of bounded size."""

import numpy as np
from scipy.sparse import csr_array

from conspectus.analysis.topics.bags import (
    average_link,
    compact,
    document_frequency,
    heaviest,
    largest_groups,
    membership,
    run_by_run,
    unit_rows,
    weighted,
)
from conspectus.settings.topics import Stories

BLOCK = 1500
"""Most articles whose pairs are all compared."""

_STEMS = 60
_UNDATED = 1.7
"""With no date to go by, an article must be this many times more alike to join a dated story."""


def story_vectors(counts: csr_array, idf: np.ndarray) -> csr_array:
    """TF-IDF of each article's heaviest stems, so that long articles are no more alike than short ones."""
    weights = 1 + idf
    return run_by_run(lambda run: unit_rows(heaviest(unit_rows(weighted(run, weights)), _STEMS)), counts)


def within_storyline(vectors: csr_array) -> csr_array:
    """A storyline's rows, with less weight on the stems that most of them share: those are the subject."""
    share = (document_frequency(vectors)[vectors.indices] / (vectors.shape[0] + 20)).astype(np.float32)
    return unit_rows(
        csr_array((vectors.data * (1 - 0.6 * share), vectors.indices, vectors.indptr), vectors.shape)
    )


def group_stories(vectors: csr_array, days: np.ndarray, settings: Stories) -> np.ndarray:
    """A label for each article. `days` is NaN where unknown."""
    labels = np.full(len(days), -1)
    # Blocks are runs of time; without dates, runs of articles whose heaviest stem is the same.
    order = np.lexsort((_heaviest_stems(vectors), days))
    dated = ~np.isnan(days[order])
    for rows in (order[dated], order[~dated]):
        if labels.max() >= 0 and len(rows):
            labels[rows] = _nearest_story(vectors, labels, rows, _UNDATED * settings.similarity)
            rows = rows[labels[rows] < 0]
        for first in range(0, len(rows), BLOCK):
            block = rows[first : first + BLOCK]
            labels[block] = labels.max() + _linked(vectors[block], days[block], settings)
        if len(rows) > BLOCK:
            labels[rows] = _rejoined(vectors[rows], days[rows], labels[rows], settings)
    return compact(labels)


def _heaviest_stems(vectors: csr_array) -> np.ndarray:
    """The first column of each row's largest entry. SciPy's `argmax` takes a step of Python for each row."""
    lengths, stems = np.diff(vectors.indptr), np.zeros(vectors.shape[0], int)
    starts = vectors.indptr[:-1][lengths > 0]
    largest = vectors.data == np.repeat(np.maximum.reduceat(vectors.data, starts), lengths[lengths > 0])
    stems[lengths > 0] = np.minimum.reduceat(np.where(largest, vectors.indices, vectors.shape[1]), starts)
    return stems


def _linked(vectors: csr_array, days: np.ndarray, settings: Stories) -> np.ndarray:
    distinct, which = np.unique(days, return_inverse=True)
    apart = np.nan_to_num(np.abs(distinct[:, None] - distinct))
    patience = 1 / (1 + 3 / 7 * (apart / settings.days) ** 2)
    return average_link((vectors @ vectors.T).toarray() * patience[:, which][which], settings.similarity)


def _rejoined(vectors: csr_array, days: np.ndarray, labels: np.ndarray, settings: Stories) -> np.ndarray:
    """The labels after the largest stories, which blocks may have cut, are linked once more."""
    sizes = np.bincount(labels)
    largest = largest_groups(labels, BLOCK)[: np.count_nonzero(sizes)]
    means = csr_array(membership(labels)[largest] / sizes[largest, None])
    joined = _linked(means @ vectors, means @ days, settings)
    renamed = np.arange(len(sizes))
    renamed[largest] = largest[np.unique(joined, return_index=True)[1]][joined - 1]
    return renamed[labels]


def _nearest_story(vectors: csr_array, labels: np.ndarray, rows: np.ndarray, least: float) -> np.ndarray:
    """For each of `rows`, the most alike of the largest stories so far, or -1."""
    largest = largest_groups(labels[labels >= 0], BLOCK)
    cosines = vectors[rows] @ unit_rows(membership(labels)[largest] @ vectors).T
    return np.where(
        cosines.max(axis=1).toarray().ravel() >= least, largest[cosines.argmax(axis=1).ravel()], -1
    )
