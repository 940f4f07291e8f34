"""The texts of a group, and which words they have. A word goes by its key, under which "Syrian" is Syria."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache, partial, reduce
from itertools import chain

import numpy as np

from conspectus.annotate.mentions.cues import LEGAL_FORMS
from conspectus.annotate.mentions.gazetteer import homelands
from conspectus.annotate.words import LETTERS
from conspectus.languages.english import ENGLISH, MONTHS, PRESS_MONTHS, WEEKDAYS
from conspectus.languages.language import Language, any_of

SAMPLE, OPENING = 30, 1500
"""The members of a group that are read, and the characters of each."""
_TOKEN = re.compile(r"(?:[A-Z]\.){2,}|\w+(?:[-'’&](?!s\b)\w+)*|['’]s\b|\S")
_FOREIGN_TOKEN = re.compile(rf"{LETTERS.pattern}(?:-{LETTERS.pattern})*|\d\S*|\S")
_TIMES = re.compile(
    rf"(?i)(?:{any_of(*WEEKDAYS, *MONTHS, *PRESS_MONTHS)}|today|yesterday|percent|cent|pct|ago|[mb]ln|dlrs?"
    r"|(?:day|night|morning|week|month|year|time|hour|minute|decade|million|billion)s?)"
)
_CONTRACTED = re.compile("['’][a-z]{1,2}$")
_LEAD_TOKENS = 45
_CACHED_WORDS = 100_000
_FURTHER_DOWN = 0.6
"""How far a word is true of a text that has it only below its title and lead."""


@dataclass(frozen=True)
class Member:
    text: str
    language: Language
    title: str = ""

    @cached_property
    def tokens(self) -> list[str]:
        return tokens_of(self.text, self.language)

    @cached_property
    def keys(self) -> list[str]:
        return list(map(_keyer(self.language), self.tokens))

    @cached_property
    def title_keys(self) -> list[str]:
        return list(map(_keyer(self.language), tokens_of(self.title, self.language)))

    @cached_property
    def presence(self) -> dict[str, float]:
        """How far each key is true of it."""
        leading = (*self.keys[:_LEAD_TOKENS], *self.title_keys)
        presence = dict.fromkeys(self.keys, _FURTHER_DOWN) | dict.fromkeys(leading, 1.0)
        presence.pop("", None)
        return presence

    @property
    def gist(self) -> str:
        return " ".join((self.title or self.text).split()[:18])


@dataclass(frozen=True)
class Group:
    members: Sequence[Member]
    """A sample, the most telling first."""
    beat: bool = False
    """Its members share only a theme."""
    section: bool = False
    _columns: dict[str, np.ndarray] = field(default_factory=dict, init=False, repr=False, compare=False)

    @property
    def can_take_headline(self) -> bool:
        """No headline is true of a beat, and one that is cut from a sentence is too long for a heading."""
        return not self.beat and any(member.title for member in self.members)

    @cached_property
    def shares(self) -> dict[str, float]:
        """How far each key is true of the group."""
        totals: dict[str, float] = {}
        for member in self.members:
            for key, presence in member.presence.items():
                totals[key] = totals.get(key, 0) + presence
        size = len(self.members)
        return {key: total / size for key, total in totals.items()}

    def holding(self, keys: Iterable[str]) -> float:
        """How far its members have all of these keys. A member that lacks one of several has them in part."""
        own = sorted(set(keys) - {""})
        if not own or not self.members:
            return 0
        held = [self._column(key) for key in own]
        each = 0.7 * reduce(np.minimum, held) + 0.3 * (reduce(np.add, held) / len(own))
        return float(each.sum() / len(each))

    def titled(self, keys: Iterable[str]) -> int:
        """How many of its members have all of these keys in their title."""
        return sum(map(set(keys).issubset, (member.title_keys for member in self.members)))

    def _column(self, key: str) -> np.ndarray:
        """How far the key is true of each member."""
        if key not in self._columns:
            self._columns[key] = np.array([member.presence.get(key, 0.0) for member in self.members])
        return self._columns[key]


def tokens_of(text: str, language: Language) -> list[str]:
    """No token holds a space, so each word is cut up only once."""
    return list(chain.from_iterable(map(_cutter(language), text.split())))


@cache
def _cutter(language: Language) -> Callable[[str], tuple[str, ...]]:
    pattern = _TOKEN if language.inner_apostrophe else _FOREIGN_TOKEN
    return lru_cache(_CACHED_WORDS)(lambda word: tuple(pattern.findall(word)))


def keys_of(text: str, language: Language) -> frozenset[str]:
    return frozenset(key_of(token, language) for token in tokens_of(text, language)) - {""}


def key_of(token: str, language: Language) -> str:
    """The stem, or nothing if the token is no content word."""
    return _keyer(language)(token)


@cache
def _keyer(language: Language) -> Callable[[str], str]:
    return lru_cache(_CACHED_WORDS)(partial(_key, language))


def _key(language: Language, token: str) -> str:
    word = token.lower().replace(".", "")
    small = word in language.stop_words and not (token.isupper() and 1 < len(word) <= 3)
    if len(word) < 2 or not word[0].isalpha() or small:
        return ""
    if not language.fitted_words:
        return "" if word in language.times else language.stem(word)
    if _TIMES.fullmatch(word) or word in LEGAL_FORMS or _CONTRACTED.search(word):
        return ""
    stem = language.stem(word)
    return _places().get(stem, stem)


@cache
def _places() -> dict[str, str]:
    return {ENGLISH.stem(word): place for word, place in homelands().items()}
