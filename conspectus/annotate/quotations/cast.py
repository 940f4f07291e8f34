"""The people of one article, and which of them a noun phrase names."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from conspectus.annotate.mentions import cues
from conspectus.annotate.mentions.capitals import head_class
from conspectus.annotate.mentions.gazetteer import name_key, peoples, places
from conspectus.languages.english import ENGLISH

_GENERATION = re.compile(r",? ([JS])n?r\b\.?")
_ENDS_NAME = re.compile(r"\s*$|\s*[,.;:(—–]|\s+-|\s+([a-z]+)")
_DETERMINERS = frozenset({"the", "a", "an", "his", "her", "its", "their", "former", "first", "top", "then"})
_CONNECTIVE = re.compile(r"^(?:but|and|yet|however|meanwhile|now|later) ")
_QUALIFIED = re.compile(r"(?: \([^()]*\))?(?: (?:of|at|from|with) [^,]*)?(?:,.*,)?\s*", re.DOTALL)
_SEXES = {"male": "he", "female": "she"}


class Mention(NamedTuple):
    """Of a row of `MENTIONS`, what tells who it is."""

    start: int
    end: int
    name: str
    key: str
    title: str | None


class Cast:
    def __init__(self, text: str, mentions: Iterable[Mention]) -> None:
        self._text = text
        self._mentions = [_personal(text, mention) for mention in mentions]
        self._starts = [mention.start for mention in self._mentions]
        self._by_surname: dict[str, list[Mention]] = defaultdict(list)
        for mention in self._mentions:
            self._by_surname[_surname(mention.key)].append(mention)
        self._bearers: dict[str, str | None] = {}

    def within(self, start: int, end: int) -> list[Mention]:
        return self._mentions[bisect_left(self._starts, start) : bisect_left(self._starts, end)]

    def name_of(self, mention: Mention) -> str | None:
        """The full name if the article gives one; None for a surname that it gives to several."""
        if not _is_surname(mention.key):
            return mention.name
        if self._text[max(mention.start - 4, 0) : mention.start].lower() == "the ":
            # "the Navy" is one of many, whichever the article names.
            return mention.name if mention.name.isupper() else None
        surname = _surname(mention.key)
        if surname not in self._bearers:
            self._bearers[surname] = _sole_bearer(self._by_surname[surname])
        return self._bearers[surname]

    def is_person(self, mention: Mention) -> bool:
        """By its shape, or by a title or a full name somewhere in the article."""
        return any(other.title or _is_full(other) for other in self._namesakes(mention))

    def may_be(self, mention: Mention, pronoun: str) -> bool:
        titled = {_SEXES.get(other.title or "", pronoun) for other in self._namesakes(mention)}
        return titled == {pronoun} and self.is_person(mention)

    def others(self, person: Mention | None, start: int, end: int) -> bool:
        """Whether anyone else is named from `start` to `end`."""
        own = person and _surname(person.key)
        return any(_surname(m.key) != own and self.is_person(m) for m in self.within(start, end))

    def head(self, start: int, end: int, *, whole: bool) -> Mention | None:
        """The name on which the noun phrase at `start` is built: Lee in "Acme's lawyer Ann Lee of Oslo".

        With `whole`, the phrase must reach `end`.
        """
        for mention in self.within(start, end):
            before, after = self._text[start : mention.start], self._text[mention.end : end]
            described, comma, modifiers = before.rpartition(",")
            if not _only_modifies(modifiers) or "," in described:
                continue
            # "Acme's lawyer, Ann Lee, said": the name stands alone between commas.
            if comma and not (_is_full(mention) and re.fullmatch(r"[,.]?\s*", after)):
                continue
            # "said Tarn University at Elmsworth professor Ann Lee": the phrase goes on after a body's name.
            if not _is_full(mention) and not _is_surname(mention.key) and after.startswith((" at ", " of ")):
                return None
            ending = _ENDS_NAME.match(after)
            if ending and ending[1] != "and" and (not ending[1] or ending[1] in ENGLISH.stop_words):
                return mention if not whole or comma or _QUALIFIED.fullmatch(after) else None
        return None

    def opening(self, start: int, end: int) -> Mention | None:
        """The person with whom a sentence opens, whatever its verb."""
        for mention in self.within(start, end):
            if not _only_modifies(self._text[start : mention.start]):
                break
            if self.is_person(mention) and re.match(r",| (?!and )[a-z]", self._text[mention.end : end]):
                return mention
        return None

    def _namesakes(self, mention: Mention) -> list[Mention]:
        return self._by_surname[_surname(mention.key)][:50]


@cache
def _labels() -> frozenset[str]:
    """Capitalized words that describe the person whose name follows."""
    return frozenset({*peoples(), *cues.SYNONYMS, *cues.SYNONYMS.values(), *cues.TIMES, "labour", "liberal"})


def _personal(text: str, mention: Mention) -> Mention:
    """Without the labels of "Ohio Democrat Ann Lee", and with the "Jr." that tells a son from his father."""
    if (
        " " in mention.key
        and not _labels().isdisjoint(mention.key.split()[:-1])
        and not head_class(mention.key)
    ):
        words = mention.name.split()
        labelled = [at for at, word in enumerate(words[:-1]) if word.lower() in _labels()]
        if labelled:
            name = " ".join(words[labelled[-1] + 1 :])
            mention = mention._replace(name=name, key=name_key(name))
    if generation := _GENERATION.match(text, mention.end):
        name, key = f"{mention.name} {generation[1]}r.", f"{mention.key}+{generation[1]}"
        return mention._replace(end=generation.end(), name=name, key=key)
    return mention


def _surname(key: str) -> str:
    return key.rpartition(" ")[2]


def _is_surname(key: str) -> bool:
    return " " not in key or (key.count(" ") == 1 and key.split()[0] in cues.PARTICLES - {"al"})


def _is_full(mention: Mention) -> bool:
    shaped = " " in mention.name and not _is_surname(mention.key) and mention.key.count(" ") < 4
    return shaped and bool(mention.title or not (head_class(mention.key) or mention.key in places()))


def _sole_bearer(namesakes: list[Mention]) -> str | None:
    full = [mention for mention in namesakes if not _is_surname(mention.key) and " " in mention.name]
    if not full:
        return namesakes[0].name
    shortest = min(full, key=lambda mention: len(mention.key))
    given = shortest.key.split()[0]
    one = all(given in mention.key.split() for mention in full)
    sexes = {mention.title for mention in namesakes} & _SEXES.keys()
    if not one or len(sexes) > 1:
        return None
    # A surname that comes before any full name may be that of a better-known relative.
    return shortest.name if namesakes[0] is full[0] else namesakes[0].name


def _only_modifies(words: str) -> bool:
    """Whether the words can stand before a name in its noun phrase, as a preposition or a verb cannot."""
    lowered = [word for word in _CONNECTIVE.sub("", words.lower()).split() if word not in _DETERMINERS]
    written = set(words.split())
    linked = any(
        w in ENGLISH.stop_words and w not in cues.TITLES and w.upper() not in written for w in lowered
    )
    verbal = any(word in written and word.endswith(("ed", "ing")) for word in lowered)
    return len(lowered) <= 8 and not (linked or verbal or re.search(r"[\"“”:;,\n]", words))
