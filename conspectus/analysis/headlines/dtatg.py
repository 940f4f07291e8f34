"""DTATG: from the sentences on one story to its ranked headlines."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING, Literal

from conspectus.analysis.headlines.cut import parse
from conspectus.analysis.headlines.evidence import is_cut_from
from conspectus.analysis.headlines.faithful import faithful_cut
from conspectus.analysis.headlines.plain import plain_cut
from conspectus.analysis.headlines.published import centrality, clauses, clean, passes_title_test, trim
from conspectus.analysis.headlines.rake import Keyword, rake
from conspectus.languages.language import Language
from conspectus.settings.titles import Titles

if TYPE_CHECKING:
    from spacy.language import Language as Spacy
    from spacy.tokens import Doc

_LONGEST_PARSED = 400


@dataclass(frozen=True)
class Sentence:
    """A sentence of an article, with its offsets."""

    record: str
    id: str
    start: int
    end: int
    text: str


@dataclass(frozen=True)
class Material:
    """What is known of one story, storyline or section."""

    sentences: Sequence[Sentence]
    """The text that the headline will stand over."""
    summaries: Sequence[str] = ()


@dataclass(frozen=True)
class Headline:
    text: str
    source: Sentence
    score: float
    passes: bool
    """Whether it passes the title test."""
    kind: Literal["title", "cut"] = "cut"


def key_phrases(material: Material, settings: Titles, language: Language) -> list[Keyword]:
    texts = material.summaries or [sentence.text for sentence in material.sentences]
    return rake(texts, language, settings.keywords, settings.word_score)


def rank_headlines(
    materials: Sequence[Material], nlp: Spacy | None, settings: Titles, language: Language
) -> list[list[Headline]]:
    """For each story, the best cut of each central sentence, best first. `nlp` parses English."""
    keywords = [key_phrases(material, settings, language) for material in materials]
    central = [_central(*pair, settings) for pair in zip(materials, keywords, strict=True)]
    if nlp is None:
        return [[_plain(sentence, settings, language) for sentence in sentences] for sentences in central]
    docs = parse(nlp, (_parsed_part(sentence.text) for sentences in central for sentence in sentences))
    ranked = []
    for phrases, sentences in zip(keywords, central, strict=True):
        best = [
            max(
                (
                    headline
                    for headline in _cuts(sentence, doc, phrases, settings)
                    if is_cut_from(headline.text, sentence.text)
                ),
                key=lambda headline: headline.score,
                default=Headline(_parsed_part(sentence.text), sentence, -9.0, False),
            )
            for sentence, doc in zip(sentences, islice(docs, len(sentences)), strict=True)
        ]
        ranked.append(sorted(best, key=lambda headline: -headline.score))
    return ranked


def _plain(sentence: Sentence, settings: Titles, language: Language) -> Headline:
    whole = _parsed_part(sentence.text)
    cut = plain_cut(whole, settings.max_words, language)
    text = cut if is_cut_from(cut, sentence.text) else whole
    return Headline(text, sentence, 0, len(text.split()) <= settings.max_words)


def _central(material: Material, keywords: Sequence[Keyword], settings: Titles) -> Sequence[Sentence]:
    """A faithful headline is cut from the opening, since only that is sure to stand alone."""
    if settings.trimming == "faithful":
        return material.sentences[:1]
    ranked = sorted(material.sentences, key=lambda s: (-centrality(s.text, keywords), -len(s.text)))
    return ranked[: settings.central_sentences]


def _cuts(sentence: Sentence, doc: Doc, keywords: Sequence[Keyword], settings: Titles) -> Iterator[Headline]:
    if settings.trimming == "faithful":
        text = doc.text if doc.text.endswith(" ...") else faithful_cut(doc, keywords, settings.max_words).text
        yield Headline(text, sentence, 0, len(text.split()) <= settings.max_words)
        return
    for clause in clauses(doc):
        title = trim(clean(clause), keywords)
        passes = passes_title_test(title, keywords, settings.max_words)
        rank = centrality(clause.text, keywords) + len(clause.words) / 1000
        yield Headline(title.text, sentence, rank if passes else -1 / (1 + rank), passes)


def _parsed_part(text: str) -> str:
    """The sentence; of a run-on one, the opening and an ellipsis, which a faithful headline keeps as they are."""
    text = " ".join(text.split())
    return (
        text if len(text) <= _LONGEST_PARSED else " ".join(text[:_LONGEST_PARSED].split()[:-1][:20]) + " ..."
    )
