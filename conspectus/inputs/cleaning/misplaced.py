"""Telling copies of an article from one text that stands under the headlines of many."""

from collections.abc import Iterable, Sequence
from itertools import combinations

from conspectus.annotate.words import stems
from conspectus.languages.language import Language

_FITTING = 1 / 3
"""A text has more than this share of its own headline's words."""
_COMPARED = 20


def may_be_unrelated(titles: Sequence[str], language: Language) -> bool:
    """Unless so, `misplaced` finds nothing under these headlines, and the texts need not be read."""
    subjects = {subject for title in set(titles) if len(subject := frozenset(stems(title, language))) > 1}
    return len(subjects) > _COMPARED or _any_disjoint(subjects)


def misplaced(titles: Sequence[str], texts: Sequence[str], language: Language) -> list[int]:
    """Which of these like texts do not tell what their headlines say, if two of those are unrelated too."""
    subjects = [frozenset(stems(title, language)) for title in titles]
    judged = [at for at, subject in enumerate(subjects) if len(subject) > 1]
    shares = {at: _share(subjects[at], texts[at], language) for at in judged}
    has_owner = max(shares.values(), default=0) > _FITTING
    strays = [at for at in judged if not (has_owner and shares[at])]
    distinct = list(dict.fromkeys(subjects[at] for at in strays))[:_COMPARED]
    if not _any_disjoint(distinct):
        return []
    # Where no headline fits, the text is no better for one that is missing or a single word.
    return strays if has_owner else list(range(len(titles)))


def _any_disjoint(subjects: Iterable[frozenset[str]]) -> bool:
    return any(one.isdisjoint(other) for one, other in combinations(subjects, 2))


def _share(subject: frozenset[str], text: str, language: Language) -> float:
    """A longer stem may be found inside a compound."""
    own, lower = set(stems(text, language)), text.lower()
    return sum(stem in own or (len(stem) > 4 and stem in lower) for stem in subject) / len(subject)
