"""One level of clustering: a set of articles into about K parts."""

from collections.abc import Callable
from functools import cache, partial

import numpy as np
from scipy.sparse import csr_array

from conspectus.analysis.topics.bags import compact, document_frequency, sample_of, tfidf
from conspectus.analysis.topics.fit import cosines, fit
from conspectus.analysis.topics.inference import shares_of_the_rest
from conspectus.analysis.topics.lsa import best_start, singular_axes, spectral
from conspectus.analysis.topics.rules import section_range
from conspectus.analysis.topics.warm import Carried, evolve, extend, hold, is_quiet
from conspectus.settings.topics import Topics

_VOCABULARY = 30_000
_STALE_SECTIONS = 0.88
_STALE_SUBSECTIONS = 0.95
"""Carried clusters give way to fresh ones when they fit worse than this share of the fresh ones' fit."""
_STRONG = 0.7
"""An axis of the corpus is a theme if its singular value is this share of the strongest contrast's."""


def suited_count(counts: csr_array, earlier: int | None, settings: Topics, seed: int) -> int:
    """K for this corpus, by the scree of its singular values. A series keeps its `earlier` K until it outgrows it."""
    fewest, most = section_range(counts.shape[0])
    if earlier and earlier >= fewest:
        return earlier
    sample = sample_of(np.arange(counts.shape[0]), settings.sample, seed)
    telling = counts[sample][:, _telling_stems(counts, sample)]
    if min(most, *telling.shape) < 2:
        return 1
    # The first axis is what all articles share.
    values = singular_axes(tfidf(telling), most, seed)[1]
    return max(fewest, int(np.sum(values >= _STRONG * values[1])))


def partition(
    counts: csr_array,
    k: int,
    settings: Topics,
    seed: int,
    carried: Carried | None = None,
    *,
    top: bool = True,
) -> tuple[np.ndarray, np.ndarray]:
    """Each article's cluster, and the probability that it belongs there."""
    rows = np.arange(counts.shape[0])
    sample = sample_of(rows, settings.sample, seed)
    counts = counts[:, _telling_stems(counts, sample)]
    if k < 2 or counts.shape[1] < 2:
        return np.zeros(len(rows), dtype=int), np.ones(len(rows))
    weights = tfidf(counts)
    if top and carried and carried.probability is not None and is_quiet(weights, carried):
        return _with_the_new(counts, weights, carried.labels, carried.probability, settings)
    from conspectus.analysis.topics.lda import topic_shares  # gensim takes a second to import

    def shares_from(start: np.ndarray | None, k: int) -> np.ndarray:
        if settings.method == "spectral" and start is not None:
            return np.clip(cosines(weights, start), 0, 1)
        seeds = None if start is None else start[sample]
        return topic_shares(counts, sample, k, seeds, passes=settings.passes, seed=seed)

    fresh = cache(partial(_fresh_start, weights, sample, k, settings, seed))
    warm = _warm_start(weights, carried, k, seed, fresh, top=top) if carried else None
    if carried and warm is not None:
        start = compact(warm)
        shares = shares_from(start, start.max() + 1)
        labels = hold(shares, start, carried.labels >= 0, carried.room(warm))
    else:
        first = fresh()
        shares = shares_from(first, k)
        labels = first if settings.method == "spectral" and first is not None else shares.argmax(axis=1)
    return labels, shares[rows, labels]


def _with_the_new(
    counts: csr_array, weights: csr_array, labels: np.ndarray, probability: np.ndarray, settings: Topics
) -> tuple[np.ndarray, np.ndarray]:
    """The last edition's labels and probabilities, with those of the new articles filled in."""
    labels, probability, new = labels.copy(), probability.copy(), labels < 0
    if settings.method == "spectral":
        shares = np.clip(cosines(weights, labels)[new], 0, 1)
    else:
        shares = shares_of_the_rest(counts, labels)
    labels[new], probability[new] = shares.argmax(axis=1), shares.max(axis=1)
    return labels, probability


def _fresh_start(
    weights: csr_array, sample: np.ndarray, k: int, settings: Topics, seed: int
) -> np.ndarray | None:
    if settings.method == "spectral":
        return spectral(weights, sample, k, seed)
    if settings.start == "random":
        return None
    labels = np.full(weights.shape[0], -1)
    labels[sample] = best_start(weights[sample], k, seed)
    return extend(weights, labels)


def _warm_start(
    weights: csr_array,
    carried: Carried,
    k: int,
    seed: int,
    fresh: Callable[[], np.ndarray | None],
    *,
    top: bool,
) -> np.ndarray | None:
    """The carried clusters, brought up to date; None if they have gone stale."""
    if not top and carried.labels.max() + 1 != k:
        return None
    warm = evolve(weights, carried, k, seed) if top else extend(weights, carried.labels)
    least = _STALE_SECTIONS if top else _STALE_SUBSECTIONS
    rival = fresh() if carried.recheck else None
    return warm if rival is None or fit(weights, warm) >= least * fit(weights, rival) else None


def _telling_stems(counts: csr_array, sample: np.ndarray) -> np.ndarray:
    """The stems in two articles of the sample or more, and in at most half of them."""
    frequency = document_frequency(counts[sample])
    # In a small set, a word that most articles share may be all that marks the larger of two themes.
    most = len(sample) / 2 if len(sample) >= 100 else len(sample) - 1
    telling = np.flatnonzero((frequency >= 2) & (frequency <= most))
    return np.sort(telling[np.argsort(-frequency[telling], kind="stable")[:_VOCABULARY]])
