"""One level of clustering: a set of articles into at most K parts."""

import numpy as np
from scipy.sparse import csr_array

from conspectus.settings.topics import Topics
from conspectus.topics.bags import document_frequency, membership, tfidf, unit
from conspectus.topics.lda import topic_shares
from conspectus.topics.lsa import best_start, spectral

_VOCABULARY = 30_000


def partition(counts: csr_array, k: int, settings: Topics, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """Each article's cluster, and the probability that it belongs there."""
    n = counts.shape[0]
    sample = np.sort(np.random.default_rng(seed).permutation(n)[: settings.sample])
    counts = counts[:, _telling_stems(counts[sample])]
    if k < 2 or counts.shape[1] < 2:
        return np.zeros(n, dtype=int), np.ones(n)
    if settings.method == "spectral":
        weights = tfidf(counts)
        labels = spectral(weights, sample, k, seed)
        shares = np.clip(weights @ unit((membership(labels) @ weights).toarray()).T, 0, 1)
    else:
        start = best_start(tfidf(counts[sample]), k, seed) if settings.start == "seeded" else None
        shares = topic_shares(counts, sample, k, start, passes=settings.passes, seed=seed)
        labels = shares.argmax(axis=1)
    return labels, shares[np.arange(n), labels]


def _telling_stems(counts: csr_array) -> np.ndarray:
    """The stems in two articles or more and in at most half of them."""
    frequency = document_frequency(counts)
    telling = np.flatnonzero((frequency >= 2) & (frequency <= counts.shape[0] / 2))
    return np.sort(telling[np.argsort(-frequency[telling], kind="stable")[:_VOCABULARY]])
