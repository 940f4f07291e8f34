"""What a group could be called, and settling on headings that cannot be confused."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain, count
from typing import Literal, NamedTuple

from conspectus.analysis.headings.members import keys_of
from conspectus.languages.language import Language

UNNAMED = "Miscellaneous"
Kind = Literal["phrase", "taxonomy", "headline"]


class Option(NamedTuple):
    text: str
    merit: float
    kind: Kind
    misleads: float | None = None
    """How likely it is to, where a model can tell."""


class Taken:
    """Headings in use. A text is `in` them if it could be confused with one."""

    def __init__(self, texts: Iterable[str], language: Language) -> None:
        self._language = language
        self._by_key: dict[str, list[frozenset[str]]] = defaultdict(list)
        for text in texts:
            self.add(text)

    def add(self, text: str) -> None:
        keys = keys_of(text, self._language)
        for key in keys or [""]:
            self._by_key[key].append(keys)

    def __contains__(self, text: str) -> bool:
        keys = keys_of(text, self._language)
        return any(_confusable(keys, other) for key in keys or [""] for other in self._by_key.get(key, ()))


def distinct(options: Sequence[Sequence[str]], language: Language) -> list[str]:
    """One of each group's ranked options. Where all are taken, the first gets a number."""
    taken, names = Taken((), language), list[str]()
    for own in options:
        if best := next((text for text in own if text not in taken), None):
            taken.add(best)
        names.append(unused(capitalized(best or next(iter(own), UNNAMED)), names))
    return names


def unused(text: str, taken: Iterable[str]) -> str:
    """The text, with a number after it if it is taken."""
    used = {other.casefold() for other in taken}
    numbered = (f"{text} ({number})" for number in count(2))
    return next(option for option in chain([text], numbered) if option.casefold() not in used)


def capitalized(text: str) -> str:
    return text[0].upper() + text[1:] if text.split()[0].islower() else text


def _confusable(one: frozenset[str], other: frozenset[str]) -> bool:
    """ "Travel ban" could be "Trump's travel ban". A single word, such as "Rugby", is plainly broader."""
    fewer, more = sorted((one, other), key=len)
    return fewer == more or (len(fewer) > 1 and fewer < more)
