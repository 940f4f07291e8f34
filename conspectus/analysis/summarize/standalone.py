"""Whether a sentence can be understood out of its article, and what it needs if not. No parser is used."""

import re
from collections.abc import Container
from dataclasses import dataclass

from conspectus.analysis.summarize.unfit_sentences import outside_quotations
from conspectus.annotate.marks import plain_marks
from conspectus.annotate.mentions.short_forms import introduced_names, short_names
from conspectus.annotate.words import stems
from conspectus.languages.language import Language

_BETWEEN_NAMES = re.compile(r", |\n\n| the ")
"""No name runs across one of these."""
_HOUSEHOLD = frozenset({"US", "UK", "EU", "UN", "FBI", "CIA", "NATO", "Nato", "BBC", "NHS", "GDP", "TV"})


@dataclass(frozen=True)
class Needs:
    """What a reader must have been told before a sentence."""

    previous: bool = False
    """It carries on from the sentence directly before it."""
    names: frozenset[str] = frozenset()
    """Surnames and abbreviations that it uses without their full form."""
    nouns: frozenset[str] = frozenset()
    """The stems of definite phrases such as "the move"."""

    def __len__(self) -> int:
        return self.previous + len(self.names) + len(self.nouns)


class Introduced:
    """The `introduced_names` of a text. Only the clauses that have a name are read for it."""

    def __init__(self, text: str, language: Language) -> None:
        self._clauses, self._language = _BETWEEN_NAMES.split(text), language
        self._known: dict[object, bool] = {}

    def __contains__(self, name: object) -> bool:
        if name not in self._known:
            clauses = (clause for clause in self._clauses if str(name) in clause)
            self._known[name] = any(name in introduced_names(clause, self._language) for clause in clauses)
        return self._known[name]


def needs(sentence: str, introduced: Container[str], language: Language) -> Needs:
    """`introduced` holds the words that its article spells out more fully."""
    cues, sentence = language.cues, plain_marks(sentence, language)
    narration = outside_quotations(" ".join(sentence.split()))
    opening = sentence.lstrip("\"“'‘`")
    main_clause = cues.joint.split(narration)[0]
    previous = bool(
        cues.connective.match(opening)
        or cues.opening_reference.match(opening)
        or narration.startswith("…")
        or cues.reference.search(narration)
        or cues.additive.search(main_clause)
    )
    nouns = {
        language.stem(found[1])
        for found in cues.vague.finditer(narration)
        if language.stem(found[1]) not in stems(narration[: found.start()], language)
    }
    short = short_names(sentence, introduced, language) - _HOUSEHOLD
    names = short and short - introduced_names(sentence, language)
    return Needs(previous, frozenset(names), frozenset(nouns))
