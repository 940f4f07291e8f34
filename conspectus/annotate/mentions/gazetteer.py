"""Names that are known before any article is read: countries, their aliases and their peoples."""

import re
import unicodedata
from functools import cache
from importlib.resources import files

_ACCENTS = re.compile("[\u0300-\u036f]")
_INITIAL = re.compile(r" (?<=\w\w )\w(?= \w\w)")
_BODIES = (
    "African Union",
    "ASEAN, Association of Southeast Asian Nations",
    "European Union, EU",
    "IMF, International Monetary Fund",
    "NATO, North Atlantic Treaty Organization, North Atlantic Treaty Organisation",
    "OPEC, Organization of the Petroleum Exporting Countries",
    "United Nations, UN",
    "World Health Organization, World Health Organisation",
    "World Trade Organization, World Trade Organisation, WTO",
)


def name_key(name: str) -> str:
    """What the spellings of a name share: no case, accents, dots, hyphens or lone middle initial."""
    letters = name if name.isascii() else _ACCENTS.sub("", unicodedata.normalize("NFKD", name))
    words = letters.casefold().replace(".", "").replace("’", "'").replace("-", " ").split()
    return _INITIAL.sub("", " ".join(words))


@cache
def places() -> dict[str, str]:
    """The usual name of each known place, by the key of any of its names."""
    return {name_key(alias): names[0] for names, _ in _entries() for alias in names}


@cache
def bodies() -> dict[str, str]:
    """The usual name of each intergovernmental body, by the key of any of its names."""
    return {name_key(alias): names[0] for names in map(_listed, _BODIES) for alias in names}


@cache
def peoples() -> frozenset[str]:
    """The keys of nationalities, singular and plural."""
    return frozenset(name_key(word) + end for _, words in _entries() for word in words for end in ("", "s"))


@cache
def homelands() -> dict[str, str]:
    """Each one-word name of a place and each word for its people, in lower case, with the place's name."""
    single = [(names, peoples) for names, peoples in _entries() if " " not in names[0]]
    return {word.lower(): names[0] for names, peoples in single for word in (names[0], *peoples)}


def _entries() -> list[tuple[list[str], list[str]]]:
    lines = files(__package__).joinpath("gazetteer.txt").read_text(encoding="utf-8").splitlines()
    halves = (line.split("|") for line in lines if not line.startswith("#"))
    return [(_listed(names), _listed(words)) for names, words in halves]


def _listed(text: str) -> list[str]:
    return [item.strip() for item in text.split(",") if item.strip()]
