"""Which sentences of an archive answer a question."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from conspectus.analysis.answers.archive import Archive, Found
from conspectus.analysis.answers.fact import state_fact
from conspectus.analysis.answers.overview import give_overview
from conspectus.analysis.answers.question import understand
from conspectus.analysis.answers.reading import Sentence, read
from conspectus.analysis.answers.searching import asked_stems, further, search
from conspectus.analysis.answers.shortlist import shortlist
from conspectus.languages.language import Language
from conspectus.settings.ask import Ask

_ARTICLES, _NEAREST = 15, 5
_SPARES, _WIDER = 14, 3
"""So many sentences are offered for a fact, and so many times the words for an overview."""


class Quoted(NamedTuple):
    article: Found
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.article.text[self.start : self.end]


class Answer(NamedTuple):
    answered: bool
    sentences: list[Quoted]
    """Empty unless it is answered."""
    nearest: list[Found]
    period: tuple[date, date] | None
    """The first and last day that the question names."""
    candidates: Sequence[Quoted] = ()
    """For the assistant to choose from: these sentences, and others that could answer."""


def answer(
    question: str, archive: Archive, words: int, language: Language, settings: Ask, *, spares: bool = False
) -> Answer:
    """Whole sentences of at most `words` words in all."""
    asked = understand(question, archive, language)
    weights = asked_stems(asked)
    found = search(weights, asked, archive, _ARTICLES)
    if not found:
        return Answer(False, [], [], asked.period)
    if asked.kind in ("events", "broad"):
        readings = read(further(weights, found, asked, archive), asked)
        chosen = give_overview(readings, asked, words, settings)
        others = give_overview(readings, asked, _WIDER * words, settings) if spares else []
    else:
        readings = read(found, asked)
        chosen = state_fact(readings, asked, archive, words, settings)
        others = []
    if spares and asked.weights and not others:
        others = list(shortlist(readings, asked, words, _SPARES))
    offered = [one for one in dict.fromkeys(chosen + others) if one.words <= words and not one.dangles]
    return Answer(bool(chosen), _quoted(chosen), found[:_NEAREST], asked.period, _quoted(offered))


def _quoted(sentences: Sequence[Sentence]) -> list[Quoted]:
    return [Quoted(sentence.reading.article, *sentence.span) for sentence in sentences]
