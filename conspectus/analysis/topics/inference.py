"""LDA's inference of topic shares, for many rows of a sparse matrix at once. gensim loops over documents."""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array
from scipy.special import digamma

from conspectus.analysis.topics.bags import membership

_CELLS = 400_000
"""Of the stacked topic-by-word tables that are iterated together: about what a processor's cache holds."""
_ITERATIONS, _TOLERANCE = 50, 0.1
"""The tolerance is in words per topic: gensim's own, a thousandth of a word, takes three times as long."""


def infer(
    chunk: csr_array, topics: np.ndarray, gamma: np.ndarray, *, statistics: bool = False
) -> tuple[np.ndarray, np.ndarray | None]:
    """Each row's γ, from a first guess and exp E[log β] of the `topics`; and if asked, their expected counts."""
    beta, gamma, ratios = np.ascontiguousarray(topics.T), gamma.copy(), chunk.copy()
    for rows, places, held in _stacks(chunk, _CELLS // len(topics)):
        counts = chunk.data[places] * held
        tables = np.ascontiguousarray(beta.take(chunk.indices[places], axis=0).transpose(0, 2, 1))
        gamma[rows] = _converged(gamma[rows], counts, tables)
        if statistics:
            settled = _over_likelihoods(counts, _expected_shares(gamma[rows]), tables)
            ratios.data[places[held]] = settled[held]
    return gamma, ((ratios.T @ _expected_shares(gamma)) * beta).T if statistics else None


def shares_of_the_rest(counts: csr_array, labels: np.ndarray) -> np.ndarray:
    """The topic shares of the rows that have no label, where each topic has the words of one label's rows."""
    words, rest = (membership(labels) @ counts).toarray(), counts[labels < 0]
    topics = _expected_shares(words + 1 / len(words))
    gamma, _ = infer(rest, topics, np.ones((rest.shape[0], len(topics)), topics.dtype))
    return gamma / gamma.sum(axis=1, keepdims=True)


def _converged(gamma: np.ndarray, counts: np.ndarray, tables: np.ndarray) -> np.ndarray:
    """Each row stops at its own first small step, as in gensim."""
    result, rows, moving = gamma.copy(), np.arange(len(gamma)), np.ones(len(gamma), bool)
    k = gamma.shape[1]
    for _ in range(_ITERATIONS):
        theta, last = _expected_shares(gamma), gamma
        gamma = 1 / k + theta * (tables @ _over_likelihoods(counts, theta, tables)[..., None])[..., 0]
        result[rows[moving]] = gamma[moving]
        moving &= np.abs(gamma - last).sum(axis=1) >= _TOLERANCE * k
        if not moving.any():
            break
        if moving.sum() < 0.7 * len(moving):
            gamma, counts, tables, rows, moving = (
                part[moving] for part in (gamma, counts, tables, rows, moving)
            )
    return result


def _stacks(chunk: csr_array, cells: int) -> Iterator[tuple[np.ndarray, np.ndarray, np.ndarray]]:
    """Rows of like length, padded to the longest: their numbers, their places in `data`, and which are real."""
    lengths = np.diff(chunk.indptr)
    waiting = np.argsort(-lengths, kind="stable")
    while len(waiting):
        offsets = np.arange(lengths[waiting[0]])
        rows, waiting = np.split(waiting, [1 + cells // (1 + len(offsets))])
        held = offsets < lengths[rows, None]
        yield rows, (chunk.indptr[rows, None] + offsets) * held, held


def _expected_shares(gamma: np.ndarray) -> np.ndarray:
    """exp E[log θ] of each row."""
    return np.exp(digamma(gamma) - digamma(gamma.sum(axis=1, keepdims=True)))


def _over_likelihoods(counts: np.ndarray, theta: np.ndarray, tables: np.ndarray) -> np.ndarray:
    """Each count, divided by its word's likelihood in its row."""
    return counts / ((theta[:, None] @ tables)[:, 0] + np.finfo(tables.dtype).eps)
