"""Articles as sparse bags of stems, and the arithmetic that topics and stories share."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

_ROWS, _ENTRIES = 10_000, 4_000_000
"""So many at a time where each entry needs several numbers of working space."""


@dataclass(frozen=True)
class Bags:
    """A row of counts for each article, a column for each of the sorted `stems`."""

    counts: csr_array
    stems: np.ndarray


def document_frequency(counts: csr_array) -> np.ndarray:
    frequency = np.bincount(counts.indices[:_ENTRIES], minlength=counts.shape[1])
    for first in range(_ENTRIES, counts.nnz, _ENTRIES):
        frequency += np.bincount(counts.indices[first : first + _ENTRIES], minlength=counts.shape[1])
    return frequency


def inverse_frequency(frequency: np.ndarray, articles: int) -> np.ndarray:
    return np.log((1 + articles) / frequency.clip(1)).astype(np.float32)


def tfidf(counts: csr_array) -> csr_array:
    """Sublinear TF-IDF, in rows of unit length. It shares its indices with the counts."""
    counts.sort_indices()
    idf = inverse_frequency(document_frequency(counts), counts.shape[0])
    weights, first = np.empty(counts.nnz, np.result_type(counts.dtype, idf)), 0
    for run in runs_of(counts):
        weights[first : first + run.nnz] = unit_rows(weighted(run, idf)).data
        first += run.nnz
    return csr_array((weights, counts.indices, counts.indptr), shape=counts.shape)


def weighted(counts: csr_array, weights: np.ndarray) -> csr_array:
    """The damped counts, each times the weight of its stem."""
    values = (1 + np.log(counts.data)) * weights[counts.indices]
    return csr_array((values, counts.indices, counts.indptr), shape=counts.shape)


def runs_of(matrix: csr_array) -> Iterator[csr_array]:
    """Its rows, some thousands at a time."""
    if matrix.shape[0] <= _ROWS:
        return iter([matrix])
    return (matrix[first : first + _ROWS] for first in range(0, matrix.shape[0], _ROWS))


def run_by_run(change: Callable[[csr_array], csr_array], matrix: csr_array) -> csr_array:
    """`change(matrix)` in little working space. It must treat each row alone, and add no entry."""
    values, columns, bounds = np.empty_like(matrix.data), np.empty_like(matrix.indices), [matrix.indptr[:1]]
    for run in map(change, runs_of(matrix)):
        first = bounds[-1][-1]
        values[first : first + run.nnz], columns[first : first + run.nnz] = run.data, run.indices
        bounds.append(first + run.indptr[1:])
    return csr_array((values, columns, np.concatenate(bounds)), shape=matrix.shape)


def heaviest(matrix: csr_array, most: int) -> csr_array:
    """The matrix with only the `most` largest entries of each row; of equal ones, the first."""
    kept = matrix.copy()
    for row in np.flatnonzero(np.diff(kept.indptr) > most):
        values = kept.data[kept.indptr[row] : kept.indptr[row + 1]]
        values[np.argsort(-values, kind="stable")[most:]] = 0
    kept.eliminate_zeros()
    return kept


def centrality(vectors: csr_array, labels: np.ndarray) -> np.ndarray:
    """The cosine of each unit row to the centre of its group."""
    centres, centre = unit_rows(membership(labels) @ vectors), np.zeros(vectors.shape[1], vectors.dtype)
    cosines, order = np.zeros(len(labels)), np.argsort(labels, kind="stable")
    for rows in np.split(order, range(_ROWS, len(order), _ROWS)):
        own = vectors[rows]
        groups, starts = np.unique(labels[rows], return_index=True)
        products, bounds = own.data.copy(), own.indptr[[*starts, len(rows)]]
        for group, first, last in zip(groups, bounds[:-1], bounds[1:], strict=True):
            # A centre has every stem of its rows, so what is left of the last one is never read.
            held = slice(centres.indptr[group], centres.indptr[group + 1])
            centre[centres.indices[held]] = centres.data[held]
            products[first:last] *= centre[own.indices[first:last]]
        cosines[rows] = np.bincount(np.repeat(np.arange(len(rows)), np.diff(own.indptr)), products, len(rows))
    return cosines


def squared_lengths(matrix: csr_array) -> np.ndarray:
    return np.concatenate([run.power(2).sum(axis=1) for run in runs_of(matrix)])


def unit_rows(matrix: csr_array) -> csr_array:
    lengths = np.sqrt(matrix.power(2).sum(axis=1))
    scaled = matrix.data / np.repeat(np.maximum(lengths, 1e-12), np.diff(matrix.indptr))
    return csr_array((scaled, matrix.indices, matrix.indptr), shape=matrix.shape)


def unit(points: np.ndarray) -> np.ndarray:
    return points / np.maximum(np.linalg.norm(points, axis=-1, keepdims=True), 1e-12)


def membership(labels: np.ndarray, k: int | None = None) -> csr_array:
    """The matrix that sums rows by label. A negative label belongs nowhere."""
    rows = np.flatnonzero(labels >= 0).astype(np.int32)
    places = (labels[rows].astype(np.int32), rows)
    return csr_array((np.ones(len(rows), np.float32), places), shape=(k or labels.max() + 1, len(labels)))


def average_link(similarity: np.ndarray, least: float) -> np.ndarray:
    """Labels from 1 for the groups whose mean similarity is `least` or more."""
    # Slow to import, and every command imports this module.
    from scipy.cluster.hierarchy import fcluster, linkage
    from scipy.spatial.distance import squareform

    if len(similarity) == 1:
        return np.ones(1, dtype=int)
    distances = (1 - squareform(similarity, checks=False)).clip(0)
    return fcluster(linkage(distances, "average"), 1 - least, "distance")


def groups_of(labels: np.ndarray) -> list[np.ndarray]:
    """The positions of each label that occurs."""
    order = np.argsort(labels, kind="stable")
    return np.split(order, np.flatnonzero(np.diff(labels[order])) + 1)


def largest_groups(labels: np.ndarray, count: int) -> np.ndarray:
    """The commonest labels; of two as common, the lower first."""
    return np.argsort(-np.bincount(labels), kind="stable")[:count]


def compact(labels: np.ndarray) -> np.ndarray:
    """The same groups, numbered from 0 with no gaps. A negative label stays as it is."""
    return np.where(labels < 0, labels, np.searchsorted(np.unique(labels[labels >= 0]), labels))


def sample_of(rows: np.ndarray, most: int, seed: int) -> np.ndarray:
    return np.sort(np.random.default_rng(seed).permutation(rows)[:most])
