"""Semantic WordRank: the summary of one text, from a graph of its words."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy.linalg import lapack

from conspectus.settings.summarize import Summarize

DAMPING = 0.85
SHORTEST = 6
"""Words. Shorter sentences are chosen only when there are no others."""


@dataclass(frozen=True)
class Passage:
    """Consecutive sentences, with their words numbered as the nodes of a graph."""

    nodes: np.ndarray
    """Each word's node, in order."""
    sentences: np.ndarray
    """Each word's sentence, from 0."""
    vectors: np.ndarray
    """A unit row for each node."""
    lengths: np.ndarray
    """Each sentence's length in words, stop words included."""
    factors: np.ndarray
    """What each sentence's score is multiplied by."""


def summary_sentences(passage: Passage, settings: Summarize) -> list[int]:
    """The numbers of the sentences that make the summary, in order; at least one."""
    nodes, sentences, lengths = passage.nodes, passage.sentences, passage.lengths
    if settings.ratio == 1:
        return list(range(len(lengths)))
    if not len(nodes):
        return [0]
    counts = node_counts(nodes, sentences, (len(lengths), len(passage.vectors)))
    cosines = passage.vectors @ passage.vectors.T
    ranks = pagerank(word_graph(nodes, sentences, cosines, settings.similarity), structure_prior(counts))
    factors = passage.factors / np.arange(1, len(lengths) + 1) ** settings.lead
    if settings.score == "unit":
        factors /= lengths
    worded = np.bincount(sentences).nonzero()[0]
    long_enough = worded[lengths[worded] >= SHORTEST]
    usable = long_enough if len(long_enough) else worded
    scores = (salience(counts, ranks, settings.recurrence) * factors[:, None])[usable]
    groups = subtopics(relaxed_wmd(counts[usable], cosines))
    chosen = take_turns(scores, lengths[usable], groups, settings.ratio * lengths.sum(), settings)
    return sorted(usable[chosen].tolist())


def node_counts(nodes: np.ndarray, sentences: np.ndarray, shape: tuple[int, int]) -> np.ndarray:
    """How often each sentence (row) holds each node (column)."""
    cells = sentences * shape[1] + nodes
    return np.bincount(cells, minlength=shape[0] * shape[1]).reshape(shape).astype(np.float32)


def word_graph(
    nodes: np.ndarray, sentences: np.ndarray, cosines: np.ndarray, similarity: float
) -> np.ndarray:
    """Co-occurrence and semantic edges, each kind scaled to sum to 1."""
    linked = (sentences[:-1] == sentences[1:]) & (nodes[:-1] != nodes[1:])
    left, right, size = nodes[:-1][linked], nodes[1:][linked], len(cosines)
    weights = cosines.ravel() * (cosines.ravel() > similarity)
    weights[:: size + 1] = 0
    weights /= weights.sum() or 1
    share = np.float32(0.5 / max(len(left), 1))
    np.add.at(weights, np.concatenate([left * size + right, right * size + left]), share)
    return weights.reshape(size, size)


def structure_prior(counts: np.ndarray) -> np.ndarray:
    """Each node's share of the sum of 1/k over the sentences k that hold it."""
    prior = 1 / np.arange(1, len(counts) + 1) @ (counts > 0)
    return prior / prior.sum()


def pagerank(weights: np.ndarray, prior: np.ndarray) -> np.ndarray:
    """PageRank on symmetric weights that restarts at `prior`, as do the nodes with no edge."""
    totals = weights.sum(axis=1)
    totals[totals == 0] = 1
    # Ranks over totals solve a positive definite system, which is quicker than iterating.
    system = -DAMPING * weights
    system.flat[:: len(system) + 1] += totals
    ranks = totals * lapack.sposv(system.T, prior, overwrite_a=True)[1]
    # Mass lost at isolated nodes returns in proportion to the prior, so it only changes the scale.
    return ranks / ranks.sum()


def salience(counts: np.ndarray, ranks: np.ndarray, recurrence: int) -> np.ndarray:
    """Each node's part in each sentence's salience: its Softplus, times its sentences up to `recurrence`."""
    held = counts > 0
    # Ranks that sum to 1 would all give about ln 2, and the score would only count words.
    return held * (np.logaddexp(0, ranks * len(ranks)) * np.minimum(held.sum(axis=0), recurrence))


def relaxed_wmd(counts: np.ndarray, cosines: np.ndarray) -> np.ndarray:
    """Relaxed Word Mover's Distance between all sentences, none of which may be empty."""
    sentences, nodes = np.divmod((counts > 0).ravel().nonzero()[0], len(cosines))
    held = pairwise(sentences.searchsorted(np.arange(len(counts) + 1)).tolist())
    nearest = np.array([np.maximum.reduce(cosines.take(nodes[start:end], axis=0)) for start, end in held])
    one_way = (counts / counts.sum(axis=1, keepdims=True)) @ np.sqrt(np.maximum(2 - 2 * nearest, 0)).T
    return np.maximum(one_way, one_way.T)


def subtopics(distances: np.ndarray) -> np.ndarray:
    """A group for each sentence, by spectral clustering."""
    groups = min(3 * len(distances) // 10, 8)
    if groups < 2:
        return np.zeros(len(distances), int)
    affinity = np.exp(-np.square(distances, dtype=float))
    scale = affinity.sum(axis=1) ** -0.5
    embedding = np.linalg.eigh(scale[:, None] * affinity * scale)[1][:, -groups:]
    # Pivoted QR takes the place of k-means: it needs no seed and no iterations.
    pivots = lapack.dgeqp3(embedding.T)[1][:groups] - 1
    left, _, right = np.linalg.svd(embedding[pivots].T)
    return np.abs(embedding @ left @ right).argmax(axis=1)


def take_turns(
    scores: np.ndarray, lengths: np.ndarray, groups: np.ndarray, budget: float, settings: Summarize
) -> list[int]:
    """The best sentences that fit the budget. Each lowers the claim of its group and the worth of its nodes."""
    handicaps, worth = np.zeros(len(scores)), np.ones(scores.shape[1])
    loss = -np.log(max(1 - settings.diversity, 1e-100))
    chosen: list[int] = []
    while True:
        handicaps[lengths > budget] = np.inf
        best = int((np.log(scores @ worth) - handicaps).argmax())
        if handicaps[best] == np.inf:
            break
        chosen.append(best)
        budget -= lengths[best]
        worth[scores[best] > 0] = settings.repetition
        handicaps[groups == groups[best]] += loss
        handicaps[best] = np.inf
    return chosen or [int(scores.sum(axis=1).argmax())]
