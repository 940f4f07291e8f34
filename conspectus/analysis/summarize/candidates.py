"""The sentences that a digest may be made of: which are fit, what they are worth, and which get parsed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice, pairwise
from math import sqrt

import numpy as np

from conspectus.analysis.summarize.standalone import Introduced, Needs, needs
from conspectus.analysis.summarize.unfit_sentences import (
    after_town,
    borrowed_spans,
    flaw,
    has_debris,
    has_lost_spaces,
    restarts,
    without_dateline,
)
from conspectus.annotate.sentences import Span
from conspectus.annotate.words import stems
from conspectus.languages.language import Language

WORDS = range(8, 56)
_FULL_LEAD = 20
_LEAST_HEADLINE, _LONGEST_HEADLINE = 4, 130
"""In words, and in characters."""


@dataclass(frozen=True)
class SplitArticle:
    """An article in sentences."""

    text: str
    spans: Sequence[Span]
    """Its sentences, without site text."""
    title: str = ""
    summary: Sequence[int] | None = None
    """The numbers of the sentences in its own summary; None counts all."""
    outlet: str | None = None

    @property
    def is_headline(self) -> bool:
        """Whether its headline is all the text it has. With no title, that is a short line with no full stop."""
        if self.title:
            return self.title.endswith(self.text)
        return len(self.text) < _LONGEST_HEADLINE and "\n" not in self.text and self.text[-1:].isalnum()


@dataclass(frozen=True)
class Candidate:
    """A sentence of one source."""

    source: int
    position: int
    """Its place among the source's sentences, counted from the lead."""
    span: Span
    text: str
    stems: tuple[str, ...]
    in_summary: bool
    flawed: int = 0
    """How badly its form is flawed, counted like unmet needs."""
    needs: Needs = field(default_factory=Needs)

    @cached_property
    def concepts(self) -> list[str]:
        """Its distinct stems and pairs of neighbouring stems."""
        return list(dict.fromkeys([*self.stems, *map(" ".join, pairwise(self.stems))]))

    @property
    def words(self) -> int:
        return len(self.text.split())


def sizes_of(sentences: Sequence[Candidate]) -> np.ndarray:
    """What each takes of a limit in words, in characters and in sentences."""
    return np.array([(sentence.words, len(sentence.text) + 1, 1) for sentence in sentences])


def source_sentences(sources: Sequence[SplitArticle], language: Language) -> list[Candidate]:
    """Every sentence. Datelines and headings above the lead take no position."""
    found = []
    for number, source in enumerate(sources):
        summary = range(len(source.spans)) if source.summary is None else set(source.summary)
        position = -1
        for k, span in islice(enumerate(source.spans), standfirst(source, language), None):
            start, end = without_dateline(source.text, span, language)
            text = source.text[start:end]
            position += position >= 0 or len(text.split()) > 4
            if text:
                found.append(
                    Candidate(
                        number,
                        max(position, 0),
                        (start, end),
                        text,
                        tuple(stems(text, language)),
                        k in summary,
                    )
                )
    return found


def standfirst(source: SplitArticle, language: Language) -> int:
    """How many sentences stand above the dateline. They are written like headlines, and lean on the title."""
    return next(
        (k for k, span in enumerate(source.spans[:4]) if after_town(source.text, span, language) > span[0]), 0
    )


def concept_weights(
    sentences: Sequence[Candidate], sources: Sequence[SplitArticle], language: Language
) -> dict[str, float]:
    """What each concept is worth: more for each source that has it, and the earlier it does."""
    first = {
        (number, term): 0 for number, source in enumerate(sources) for term in stems(source.title, language)
    }
    for sentence in sentences:
        for concept in sentence.concepts:
            first.setdefault((sentence.source, concept), sentence.position)
    totals: dict[str, float] = {}
    for (_, concept), position in first.items():
        totals[concept] = totals.get(concept, 0) + 0.6 + 0.4 / sqrt(1 + position)
    return {concept: total**1.2 * (0.5 if " " in concept else 1) for concept, total in totals.items()}


def shortlist(
    sentences: Sequence[Candidate], order: Sequence[int], judge: "Judge", size: int
) -> list[Candidate]:
    """The first `size` sentences of `order` with their antecedents, in text order.

    Flawed sentences are a last resort.
    """
    offered = set(order)
    kept: dict[int, Candidate] = {}
    for k in order:
        if len(kept) >= size:
            break
        if k in kept or (sentence := judge(sentences[k])).flawed:
            continue
        if sentence.needs.previous and sentence.position and k - 1 in offered:
            if (antecedent := judge(sentences[k - 1])).flawed:
                continue
            kept[k - 1] = antecedent
        kept[k] = sentence
    if not kept:
        judged = {k: judge(sentences[k]) for k in order}
        kept = {k: judged[k] for k in sorted(order, key=lambda k: judged[k].flawed)[:size]}
    return [kept[k] for k in sorted(kept)]


class _Reading:
    """What a whole article shows about its sentences. Most of them need only a part of it."""

    def __init__(self, source: SplitArticle, language: Language) -> None:
        self._text, self._language = source.text[: source.spans[-1][1] + 1000], language

    @cached_property
    def introduced(self) -> Introduced:
        return Introduced(self._text, self._language)

    @cached_property
    def borrowed(self) -> list[Span]:
        return borrowed_spans(self._text, self._language)

    @cached_property
    def lost_spaces(self) -> bool:
        return has_lost_spaces(self._text, self._language)


class Judge:
    """Fills in a sentence's flaws and needs, reading each source and sentence at most once."""

    def __init__(
        self,
        sources: Sequence[SplitArticle] | Mapping[int, SplitArticle],
        language: Language,
        *,
        strict: bool,
        trust_leads: bool = False,
    ) -> None:
        """With `trust_leads`, "the proposal" or "the House" in a lead needs nothing: it is meant to be read first."""
        self.sources, self.strict, self.trust_leads = sources, strict, trust_leads
        self.language = language
        self.read: dict[int, _Reading] = {}
        self.judged: dict[tuple[int, Span], Candidate] = {}

    def __call__(self, sentence: Candidate) -> Candidate:
        place = sentence.source, sentence.span
        if place not in self.judged:
            self.judged[place] = self._judge(sentence)
        return self.judged[place]

    def _judge(self, sentence: Candidate) -> Candidate:
        if self.sources[sentence.source].is_headline:
            # It is written to be read alone, and is short and has no full stop by design.
            unfit = (
                sentence.words < _LEAST_HEADLINE
                or sentence.text.endswith("?")
                or has_debris(sentence.text, self.language)
            )
            return replace(sentence, flawed=2 * unfit)
        if sentence.source not in self.read:
            self.read[sentence.source] = _Reading(self.sources[sentence.source], self.language)
        reading = self.read[sentence.source]
        flawed = 2 * (sentence.words not in WORDS or not sentence.stems)
        if self.strict:
            name = flaw(
                sentence.text, self.language, lost_spaces="-" in sentence.text and reading.lost_spaces
            )
            inside = any(start <= sentence.span[0] < end for start, end in reading.borrowed)
            nearby = self.sources[sentence.source].text[
                max(sentence.span[0] - 3000, 0) : sentence.span[1] + 3000
            ]
            flawed += 2 * (name is not None or restarts(sentence.text, nearby, self.language))
            flawed += 3 * (inside + (name == "debris"))
        if self.trust_leads and not sentence.position and sentence.words >= _FULL_LEAD:
            wanted = Needs(previous=needs(sentence.text, (), self.language).previous)
        else:
            wanted = needs(sentence.text, reading.introduced, self.language)
        if not self.language.in_full:  # no cue tells what else can stand alone
            wanted = Needs(previous=sentence.position > 0)
        return replace(sentence, flawed=flawed, needs=wanted)
