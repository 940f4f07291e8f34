"""An editor's rules for a paragraph on one story, added to the discourse graph as negative evidence."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from conspectus.summarize.candidates import Candidate, Source, closeness
from conspectus.summarize.discourse import Graph, incidence, shared
from conspectus.summarize.syntax import Syntax
from conspectus.text.vectors import word_vectors
from conspectus.text.words import content_words

_DAY = 86_400


def as_briefing(
    graph: Graph,
    sentences: Sequence[Candidate],
    parses: Sequence[Syntax],
    sources: Sequence[Source],
    gist: Counter[str],
    related: np.ndarray,
    vectors: str,
) -> Graph:
    """`related` tells which pairs of sources are about the same event."""
    source = np.array([sentence.source for sentence in sentences])
    position = np.array([sentence.position for sentence in sentences])
    same_source = source[:, None] == source
    forward = np.array([parse.forward for parse in parses])

    overlap = _overlap(sentences, vectors)
    repeats = np.where(same_source, overlap > 0.6, np.maximum(overlap, overlap.T) > 0.45)
    backwards = same_source & (position[:, None] > position)
    untimely = ~same_source & _untimely([sources[number] for number in source], forward)
    terms, names = [sentence.stems for sentence in sentences], [parse.names for parse in parses]
    common = shared(terms, terms)
    linked = graph.adjacent | np.where(same_source, common > 0, (common > 1) & (shared(names, names) > 0))
    near = same_source & (position - position[:, None] == 2)

    fit = np.array([closeness(sentence, gist) for sentence in sentences])
    fit *= np.where(position == 0, 1, 0.7) * np.where(forward, 0.85, 1)
    alone = graph.unmet_opening + graph.names[0].sum(axis=1) + graph.nouns[0].sum(axis=1) == 0
    fit /= max(fit[alone].max() if alone.any() else fit.max(), 1e-9)
    return replace(
        graph,
        edges=np.minimum(graph.edges + graph.adjacent + 0.5 * near, 2),
        unmet=graph.unmet + ~(linked | near),
        barred=graph.barred | repeats | backwards | untimely | ~related[np.ix_(source, source)],
        opening=4 * fit,
        unmet_opening=graph.unmet_opening + (fit < 0.75),
    )


def related_sources(sentences: Sequence[Candidate], count: int) -> np.ndarray:
    """Which pairs of sources have enough in common, in their opening sentences, to be told as one."""
    openings: list[set[str]] = [set() for _ in range(count)]
    for sentence in sentences:
        if sentence.position < 8:
            openings[sentence.source].update(sentence.stems)
    common = shared(openings, openings)
    sizes = np.sqrt(common.diagonal())
    return common >= 0.2 * sizes[:, None] * sizes


def _overlap(sentences: Sequence[Candidate], model: str) -> np.ndarray:
    """The share of b's words that a has too, itself or as a near synonym."""
    words = [content_words(sentence.text) for sentence in sentences]
    held = incidence(words, words)[0]
    vectors = word_vectors(sorted({word for own in words for word in own}), model)
    echoed = held @ (vectors @ vectors.T > 0.5).astype(np.float32) > 0
    return echoed @ held.T / np.maximum(held.sum(axis=1), 1)


def _untimely(sources: Sequence[Source], forward: np.ndarray) -> np.ndarray:
    """Whether b may be older news than a, or the outcome of what a still expects."""
    time = np.array([source.published.timestamp() if source.published else np.nan for source in sources])
    gap = time - time[:, None]
    stale_preview = forward & ~(gap > 0)
    overtaken = forward[:, None] & ~(gap <= 0)
    return stale_preview | overtaken | (np.abs(gap) > 2 * _DAY)
