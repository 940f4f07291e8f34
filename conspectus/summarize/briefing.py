"""An editor's rules for a paragraph on one story, added to the discourse graph as negative evidence."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice
from math import sqrt

import numpy as np

from conspectus.summarize.candidates import Candidate, Judge, Source
from conspectus.summarize.discourse import Graph, incidence, shared
from conspectus.summarize.flaws import has_debris
from conspectus.summarize.syntax import Syntax
from conspectus.text.vectors import word_vectors
from conspectus.text.words import content_words, stems

_DAY = 86_400
_OPENERS = 4
_FLOW = 5
"""In a short paragraph coherence counts this many times more than in a long digest."""


@dataclass(frozen=True)
class Story:
    """What a story's sources have in common."""

    sources: Sequence[Source]
    gist: Counter[str]
    """The stems of the titles and leads, which name the main event."""
    related: np.ndarray
    """The cosine between the words of each two sources' opening sentences."""

    @classmethod
    def of(cls, sources: Sequence[Source], sentences: Sequence[Candidate]) -> "Story":
        gist = Counter(term for source in sources for term in 2 * list(dict.fromkeys(stems(source.title))))
        openings: list[set[str]] = [set() for _ in sources]
        for sentence in sentences:
            if sentence.position < 8:
                openings[sentence.source].update(sentence.stems)
            if sentence.position < 2 and (not gist or not has_debris(sentence.text)):
                gist.update(dict.fromkeys(sentence.stems, 2 - sentence.position))
        common = shared(openings, openings)
        sizes = np.sqrt(common.diagonal())
        return cls(sources, gist, common / np.maximum(sizes[:, None] * sizes, 1))

    def closeness(self, sentence: Candidate) -> float:
        """How nearly a sentence states the main event: its cosine to the gist, but for the gist's length."""
        own = set(sentence.stems)
        return sum(self.gist[term] for term in own) / sqrt(len(own) + 4)

    def as_opener(self, sentence: Candidate) -> float:
        return self.closeness(sentence) * (0.6 + 0.4 / (1 + sentence.position) ** 2)


def parsing_order(
    story: Story, sentences: Sequence[Candidate], worth: Sequence[float], judge: Judge
) -> list[int]:
    """Spend the few parses on the best openers and on what follows them, which reads best."""
    ranked = sorted(range(len(sentences)), key=lambda k: -story.as_opener(sentences[k]))
    judged = ((k, judge(sentences[k])) for k in ranked[:60])
    openers = list(islice((k for k, s in judged if not s.flawed and not s.needs), _OPENERS))
    anchors: dict[int, tuple[int, int]] = {}
    for k in openers:
        anchors.setdefault(sentences[k].source, (len(anchors), sentences[k].position))

    def promise(k: int) -> float:
        rank, opener = anchors.get(sentences[k].source, (_OPENERS + 1, 0))
        distance = sentences[k].position - opener
        return worth[k] ** 0.4 / ((1 + distance) * (1.5 + rank)) ** 0.7 if distance > 0 else 0

    return openers + sorted(range(len(sentences)), key=lambda k: -promise(k))


def as_briefing(
    graph: Graph, story: Story, sentences: Sequence[Candidate], parses: Sequence[Syntax], vectors: str
) -> Graph:
    """The graph of a paragraph that opens with the main event, keeps to it, and says nothing twice."""
    source = np.array([sentence.source for sentence in sentences])
    position = np.array([sentence.position for sentence in sentences])
    same_source = source[:, None] == source
    forward = np.array([parse.forward for parse in parses])
    fit, unmet_opening = _openers(graph, story, sentences, parses)

    overlap = _overlap(sentences, vectors)
    repeats = np.where(same_source, overlap > 0.55, np.maximum(overlap, overlap.T) > 0.4)
    backwards = same_source & (position[:, None] > position)
    astray = ~same_source & ~_may_join(story, sentences, forward)
    # A paragraph moves from one source to the next in a single order, so it never returns to one.
    standing = np.array([(fit - unmet_opening)[own].max() for own in same_source]) - 1e-6 * source
    returns = standing[:, None] < standing

    terms, names = [sentence.stems for sentence in sentences], [parse.names for parse in parses]
    common = shared(terms, terms)
    near = same_source & (position - position[:, None] == 2)
    linked = graph.adjacent | (common > np.where(near, 0, 1)) | (same_source & (shared(names, names) > 0))
    return replace(
        graph,
        edges=_FLOW * np.minimum(graph.edges + graph.adjacent + 0.5 * near, 2),
        unmet=graph.unmet + ~linked + min(sentence.flawed for sentence in sentences),
        barred=graph.barred | repeats | backwards | astray | returns,
        opening=_FLOW * 6 * fit,
        unmet_opening=unmet_opening,
    )


def _openers(
    graph: Graph, story: Story, sentences: Sequence[Candidate], parses: Sequence[Syntax]
) -> tuple[np.ndarray, np.ndarray]:
    """Each sentence's fitness to open, 1 for the best that stands alone, and the evidence against it."""
    key_terms = {term for term, _ in story.gist.most_common(6)}
    fit = np.array([story.as_opener(sentence) for sentence in sentences])
    aside = np.array([len(key_terms.intersection(s.stems)) < 2 for s in sentences])
    vague = np.array(
        [bool(s.position and parse.definite) for s, parse in zip(sentences, parses, strict=True)]
    )
    unmet = graph.unmet_opening + aside + vague
    alone = unmet + graph.names[0].sum(axis=1) + graph.nouns[0].sum(axis=1) == 0
    # A preview does not open a story whose outcome is known.
    forward = np.array([parse.forward for parse in parses])
    outcomes = alone & ~forward & (fit > 0.7 * fit[:, None]) & ~(_time_gaps(story, sentences) < 0)
    overtaken = forward & outcomes.any(axis=1)
    alone &= ~overtaken
    fit /= max(fit[alone].max() if alone.any() else fit.max(), 1e-9)
    return fit, unmet + overtaken + (fit < 0.75)


def _time_gaps(story: Story, sentences: Sequence[Candidate]) -> np.ndarray:
    """The seconds by which b was published after a; NaN without both dates."""
    dates = [story.sources[sentence.source].published for sentence in sentences]
    time = np.array([date.timestamp() if date else np.nan for date in dates])
    return time - time[:, None]


def _overlap(sentences: Sequence[Candidate], model: str) -> np.ndarray:
    """The share of b's words that a has too, itself or as a near synonym."""
    words = [content_words(sentence.text) for sentence in sentences]
    held = incidence(words, words)[0]
    vectors = word_vectors(sorted({word for own in words for word in own}), model)
    echoed = held @ (vectors @ vectors.T > 0.45).astype(np.float32) > 0
    return echoed @ held.T / np.maximum(held.sum(axis=1), 1)


def _may_join(story: Story, sentences: Sequence[Candidate], forward: np.ndarray) -> np.ndarray:
    """Whether b, from another source, adds to a's event, and is no stale preview nor the outcome of one."""
    source = [sentence.source for sentence in sentences]
    related = story.related[np.ix_(source, source)]
    gap = _time_gaps(story, sentences)
    timely = (~forward | (gap > 0)) & (~forward[:, None] | (gap <= 0))
    same_event = np.where(np.isnan(gap), related > 0.35, (related > 0.27) & (gap >= 0) & (gap <= _DAY))
    # Another lead tells the main event again in other words, or else a different event.
    closeness = np.array([story.closeness(sentence) for sentence in sentences])
    detail = np.array([s.position > 0 for s in sentences]) & (closeness < 0.6 * closeness.max())
    return timely & same_event & detail
