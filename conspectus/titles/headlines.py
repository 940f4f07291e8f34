"""DTATG: from the sentences on one story to its ranked headlines."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from spacy.language import Language
from spacy.tokens import Doc, Token

from conspectus.settings.titles import Titles
from conspectus.text.words import stems
from conspectus.titles.cut import Cut, parse, root_of
from conspectus.titles.evidence import is_cut_from
from conspectus.titles.faithful import faithful_cuts
from conspectus.titles.faults import COSTS, faults, surface_faults
from conspectus.titles.headlinese import headlinese
from conspectus.titles.meaning import DISPUTED, DOUBT, NEGATION, main_event, roots, speaker_tags
from conspectus.titles.names import known_by_surname
from conspectus.titles.published import centrality, clauses, clean, passes_title_test, trim
from conspectus.titles.rake import Keyword, rake

_LONGEST_PARSED = 400
_IDEAL_WORDS = range(6, 10)
_TELLING_ROOTS = 6
_CUTS_TESTED = 3
# What a headline loses. Holding all that the titles say is worth 1.
_EXTRA_WORD, _MISSING_WORD, _TOO_LONG = 0.045, 0.06, 0.12
_THIN, _NAMELESS, _REPEATS, _OTHER_EVENT = 0.28, 0.15, 0.1, 0.8


@dataclass(frozen=True)
class Sentence:
    """A sentence of an article, with its offsets."""

    record: str
    id: str
    start: int
    end: int
    text: str
    position: int = 0
    """How many sentences precede it in its article."""


@dataclass(frozen=True)
class Material:
    """What is known of one story."""

    paragraph: Sequence[Sentence]
    """The text that the headline will stand over."""
    others: Sequence[Sentence] = ()
    """More sentences that a headline may be cut from."""
    titles: Sequence[str] = ()
    """Its articles' own titles, that of the paragraph's first sentence first."""
    summaries: Sequence[str] = ()

    @property
    def text(self) -> str:
        return " ".join(sentence.text for sentence in self.paragraph)


@dataclass(frozen=True)
class Headline:
    text: str
    source: Sentence
    score: float
    passes: bool
    """Whether it passes the title test."""


def key_phrases(material: Material, settings: Titles) -> list[Keyword]:
    texts = material.summaries or [sentence.text for sentence in material.paragraph]
    return rake(texts, settings.keywords, settings.word_score)


def rank_headlines(materials: Sequence[Material], nlp: Language, settings: Titles) -> list[list[Headline]]:
    """For each story, the best cut of each central sentence, best first."""
    judges = [
        (_Published if settings.trimming == "published" else _Faithful)(material, settings)
        for material in materials
    ]
    central = [judge.central_sentences() for judge in judges]
    docs = parse(nlp, (_parsed_part(sentence.text) for sentences in central for sentence in sentences))
    ranked = []
    for judge, sentences in zip(judges, central, strict=True):
        best = [
            max(
                (line for line in judge.headlines(sentence, doc) if is_cut_from(line.text, sentence.text)),
                key=lambda line: line.score,
                default=Headline(_parsed_part(sentence.text), sentence, -9.0, False),
            )
            for sentence, doc in zip(sentences, islice(docs, len(sentences)), strict=True)
        ]
        ranked.append(sorted(best, key=lambda line: -line.score))
    return ranked


def _parsed_part(text: str) -> str:
    """The sentence; of a run-on one, the opening and an ellipsis, which fails the title test."""
    text = " ".join(text.split())
    return (
        text if len(text) <= _LONGEST_PARSED else " ".join(text[:_LONGEST_PARSED].split()[:-1][:20]) + " ..."
    )


class _Published:
    """Ranks by RAKE keywords alone and takes sentences from the paragraph alone."""

    def __init__(self, material: Material, settings: Titles) -> None:
        self.material, self.settings = material, settings
        self.keywords = key_phrases(material, settings)

    def central_sentences(self) -> list[Sentence]:
        return sorted(
            self.material.paragraph, key=lambda s: (-centrality(s.text, self.keywords), -len(s.text))
        )[: self.settings.central_sentences]

    def headlines(self, sentence: Sentence, doc: Doc) -> Iterator[Headline]:
        for clause in clauses(doc):
            title = trim(clean(clause), self.keywords)
            passes = passes_title_test(title, self.keywords, self.settings.max_words)
            rank = centrality(clause.text, self.keywords) + len(clause.words) / 1000
            yield Headline(title.text, sentence, rank if passes else -1 / (1 + rank), passes)


class _Faithful:
    """Ranks by what the articles' titles, the paragraph's opening and RAKE agree on."""

    def __init__(self, material: Material, settings: Titles) -> None:
        self.material, self.settings = material, settings
        self.lead = material.paragraph[0]
        own_title = " ".join(material.titles[:1])
        self.event = set(stems(f"{self.lead.text} {own_title}"))
        self.told = roots(f"{material.text} {own_title}")
        self.surnamed = known_by_surname(" ".join([material.text, *material.summaries]), material.titles)
        keywords = " ".join(word for keyword in key_phrases(material, settings) for word in keyword.words)
        titled = [(title, 1 / len(material.titles)) for title in material.titles]
        weights: Counter[str] = Counter()
        for text, weight in [*titled, (own_title, 0.6), (self.lead.text, 0.1), (keywords, 0.15)]:
            weights.update(dict.fromkeys(sorted(roots(text)), weight))
        # Without titles no word is telling, and none may weigh as if it were.
        total = max(3.0, sum(sorted(weights.values())[-_TELLING_ROOTS:]))
        self.weights = {root: weight / total for root, weight in weights.items()}

    def central_sentences(self) -> list[Sentence]:
        def promise(sentence: Sentence) -> float:
            excess = max(0, len(sentence.text.split()) - 20)
            flaws = sum(COSTS[fault] for fault in sorted(surface_faults(sentence.text)))
            return self._merit(sentence.text, sentence) - 0.015 * excess - flaws

        distinct = {s.text: s for s in reversed([*self.material.paragraph, *self.material.others])}
        ranked = sorted(((promise(s), s) for s in reversed(distinct.values())), key=lambda pair: -pair[0])
        return [s for score, s in ranked[: self.settings.central_sentences] if score > ranked[0][0] - 0.5]

    def headlines(self, sentence: Sentence, doc: Doc) -> Iterator[Headline]:
        disputed = sentence.text != self.lead.text and DISPUTED.search(self.lead.text)
        options = []
        for cut, risk in faithful_cuts(doc, self.weights, self.surnamed):
            text = headlinese(cut).text
            if not disputed or DISPUTED.search(text):  # else it would assert what the paragraph only reports
                cost = risk + self._awkwardness(text) + _vagueness(cut)
                options.append((self._merit(text, sentence) - cost, text, cut))
        for score, text, cut in sorted(options, key=lambda option: -option[0])[:_CUTS_TESTED]:
            found = faults(cut, opens_article=sentence.position == 0)
            score -= sum(COSTS[fault] for fault in sorted(found))
            score -= _OTHER_EVENT * (not self._is_same_event(cut, sentence))
            yield Headline(text, sentence, score, not found and len(text.split()) <= self.settings.max_words)

    def _merit(self, text: str, source: Sentence) -> float:
        found = roots(text)
        relevance = sum(self.weights.get(root, 0.0) for root in sorted(found))
        untold = len(found - self.told) / max(1, len(found))
        return relevance - 0.5 * max(0.0, untold - 0.3) + 0.35 / (1 + 2 * source.position)

    def _is_same_event(self, cut: Cut, source: Sentence) -> bool:
        """Another article of a story may tell an earlier turn of it, or the opposite one: "rose" for "fell"."""
        if source.text == self.lead.text:
            return True
        doers, deeds = main_event(cut)
        figures = all(word.text in self.material.text for word in cut.words if word.like_num)
        as_sure = all(
            bool(mark.search(cut.text)) == bool(mark.search(self.lead.text)) for mark in (NEGATION, DOUBT)
        )
        return figures and as_sure and not self.event.isdisjoint(doers) and not self.event.isdisjoint(deeds)

    def _awkwardness(self, text: str) -> float:
        length = len(text.split())
        excess = max(0, length - self.settings.max_words)
        repeats = length > 0.8 * len(self.lead.text.split()) and is_cut_from(text, self.lead.text)
        return (
            _MISSING_WORD * max(0, _IDEAL_WORDS[0] - length)
            + _EXTRA_WORD * (max(0, length - _IDEAL_WORDS[-1]) + excess + min(excess, 5))
            + _TOO_LONG * (excess > 0)
            + _REPEATS * repeats
        )


def _vagueness(cut: Cut) -> float:
    """The cost of a cut that lost the sentence's names, or says as little as "sued four companies"."""

    def is_specific(token: Token) -> bool:
        return token.pos_ == "PROPN" or (token.i > 0 and token.is_title)

    root = root_of(cut.doc)
    said = [word for word in cut.words if word.i > root.i and not word.is_stop]
    told_before = speaker_tags(cut.doc) or sum(word.i < root.i for word in cut.words) > 7
    thin = not told_before and root.pos_ != "AUX" and len(said) < 3 and not any(map(is_specific, said))
    nameless = any(map(is_specific, cut.doc)) and not any(map(is_specific, cut.words))
    return _THIN * thin + _NAMELESS * nameless
