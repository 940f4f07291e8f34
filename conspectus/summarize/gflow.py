"""G-FLOW: one coherent digest of several articles."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import csr_array

from conspectus.settings.models import Models
from conspectus.settings.summarize import Digest
from conspectus.summarize.briefing import as_briefing, related_sources
from conspectus.summarize.candidates import (
    Candidate,
    Source,
    closeness,
    concept_weights,
    gist,
    shortlist,
    source_sentences,
)
from conspectus.summarize.discourse import discourse_graph, incidence
from conspectus.summarize.search import Limit, Problem, best_draft
from conspectus.summarize.syntax import Syntax, parse

_PARSED_PER_SENTENCE = 5


@dataclass(frozen=True)
class Paragraph:
    """A digest's sentences, in reading order."""

    sentences: list[Candidate]
    misses: float
    """How many flaws and unmet references could not be avoided."""


def digest(
    sources: Sequence[Source], limit: Limit, settings: Digest, models: Models, *, one_story: bool
) -> Paragraph:
    """With `one_story`, the text opens with the main event and keeps to it. It is empty only if the sources are."""
    everything = source_sentences(sources)
    weights, main = concept_weights(everything, sources), gist(everything, sources)
    worth = [sum(map(weights.__getitem__, s.concepts)) * _position_factor(s) for s in everything]
    if one_story:
        worth = _favour_leading_sources(everything, worth, main)
    size = int(min(settings.candidates, _PARSED_PER_SENTENCE * max(limit.sentences, 2)))
    sentences = shortlist(everything, worth, sources, size, strict=settings.well_formed)
    if not sentences:
        return Paragraph([], 0)
    parses = list(parse([sentence.text for sentence in sentences], models.spacy))
    sentences = _with_syntax(sentences, parses, everything, strict=settings.well_formed)
    graph = discourse_graph(sentences, parses, settings.redundancy)
    if one_story:
        related = related_sources(everything, len(sources))
        graph = as_briefing(graph, sentences, parses, sources, main, related, models.vectors)
    sizes = np.array([(sentence.words, len(sentence.text) + 1, 1) for sentence in sentences])
    draft = best_draft(Problem(graph, _salience(sentences, weights), sizes), limit, settings)
    return Paragraph([sentences[k] for k in draft.order], draft.misses)


def _position_factor(sentence: Candidate) -> float:
    return 1 + 0.5 / (1 + sentence.position)


def _salience(sentences: Sequence[Candidate], weights: dict[str, float]) -> csr_array:
    """Scaled so that the best sentence is worth 1."""
    concepts = [sentence.concepts for sentence in sentences]
    worth = np.array([weights[concept] for concept in sorted({c for own in concepts for c in own})])
    matrix = incidence(concepts, [])[0] * worth * np.array([[_position_factor(s)] for s in sentences])
    return csr_array(matrix / (matrix.sum(axis=1).max() or 1))


def _favour_leading_sources(
    sentences: Sequence[Candidate], worth: list[float], main: Counter[str]
) -> list[float]:
    """Spend the few parses on the best leads and on what follows them, which reads best."""
    leads = sorted((s for s in sentences if s.position == 0), key=lambda lead: -closeness(lead, main))
    rank = {source: k for k, source in enumerate(dict.fromkeys(lead.source for lead in leads))}
    return [
        value**0.5 / (2 + sentence.position) ** 0.7 / (2 + rank[sentence.source]) ** 0.7
        for sentence, value in zip(sentences, worth, strict=True)
    ]


def _with_syntax(
    sentences: Sequence[Candidate], parses: Sequence[Syntax], everything: Sequence[Candidate], *, strict: bool
) -> list[Candidate]:
    """Add what only a parse shows: fragments, and definite phrases that point back into the article."""
    first_use: dict[tuple[int, str], int] = {}
    for sentence in everything:
        for term in sentence.stems:
            first_use.setdefault((sentence.source, term), sentence.position)
    revised = []
    for sentence, syntax in zip(sentences, parses, strict=True):
        place = sentence.position
        nouns = {
            noun
            for noun in syntax.definite
            if first_use.get((sentence.source, noun), place) < place or (place and syntax.subject_definite)
        }
        needs = replace(sentence.needs, nouns=sentence.needs.nouns | nouns)
        revised.append(
            replace(sentence, needs=needs, flawed=sentence.flawed or (strict and not syntax.whole))
        )
    return revised
