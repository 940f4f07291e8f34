"""Names and noun phrases mined from a group's own texts."""

import re
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice
from typing import NamedTuple

from spacy.language import Language

from conspectus.text.words import stop_words
from conspectus.titles.meaning import ROLES, word_set
from conspectus.titles.themes import singular, vocabulary

_TOKEN = re.compile(r"[^\W\d_]+(?:(?:-|['’](?!s\b))[^\W\d_]+)*|\S")
_LONGEST = 3
_CONTEXTS = 5
_NEVER = word_set(
    """monday tuesday wednesday thursday friday saturday sunday january february march april june july august
    september october november december today yesterday tomorrow year month week day hour time people thing
    way lot bit thank percent bn million billion mr mrs dr good best like know think want need get
    got going told according including article write wrote edu com hi hello let use don't i'm i've can't
    didn't doesn't isn't won't"""
)
_VAGUE = word_set(
    """new great big man men woman
    person country world state group number problem question issue case point part place fact
    end reason example information report official statement plan work life help idea kind home area member
    news result change system mail post right leader president minister government chief spokesman action move
    deal claim win lead set company firm month night county city north south east west united national house"""
)
_SPEAKERS = word_set("official authority source government")


@dataclass(frozen=True)
class Spelling:
    """How a phrase is written in running text."""

    text: str
    is_name: bool


class Use(NamedTuple):
    """One occurrence of a phrase."""

    key: str
    written: str
    opens_sentence: bool
    counted: bool
    """Whether it stands as in "a refund"."""


class Phrases:
    """A text's runs of up to three content words."""

    def __init__(self, text: str) -> None:
        self._tokens = _TOKEN.findall(text)
        self._words = [*map(_content_key, self._tokens), ""]
        self.keys: list[str] = []
        self._ends: list[int] = []
        run: list[str] = []
        for end, word in enumerate(self._words):
            run = [f"{key} {word}" for key in run[1 - _LONGEST :]] + [word] if word else []
            if run:
                self.keys += run
                self._ends += [end] * len(run)

    def uses(self, wanted: Container[str]) -> Iterator[Use]:
        tokens, words = self._tokens, self._words
        for key, end in zip(self.keys, self._ends, strict=True):
            if key in wanted:
                first = start = end - key.count(" ")
                while first and words[first - 1]:
                    first -= 1
                counted = first > 0 and tokens[first - 1].lower() in ("a", "an") and not words[end + 1]
                opens = start == 0 or tokens[start - 1] in '.!?:"“>'
                yield Use(key, " ".join(tokens[start : end + 1]), opens, counted)


def is_vague(key: str) -> bool:
    """Whether a phrase says too little, or is a title such as "French leader"."""
    words = key.split()
    return (
        key in _VAGUE
        or key in ROLES
        or (len(words) > 1 and (not ROLES.isdisjoint(words) or words[-1] in _SPEAKERS))
    )


def spell(uses: Sequence[Use]) -> Spelling:
    """The usual form of a phrase inside a sentence; of a noun that can be counted, its plural."""
    forms = Counter(use.written for use in uses if not use.opens_sentence) or Counter(
        use.written[0].lower() + use.written[1:] for use in uses
    )
    usual = min(forms, key=lambda form: (-forms[form], form))
    lower = [form for form in forms if not form.split()[-1][0].isupper()]
    if sum(forms[form] for form in lower) < 0.25 * forms.total():
        return Spelling(usual, is_name=True)
    usual = min(lower, key=lambda form: (-forms[form], form))
    plurals = [form for form in lower if singular(form.split()[-1].lower()) != form.split()[-1].lower()]
    plural = min(plurals, key=lambda form: (not form.islower(), -forms[form], form), default="")
    countable = sum(use.counted for use in uses) >= 0.1 * len(uses)
    if plural and (countable or forms[plural] >= 0.15 * forms.total()):
        return Spelling(plural, is_name=False)
    regular = countable and not re.search(r"(?:[sxzfoy]|[cs]h|fe|man|child|ing)$", usual)
    return Spelling(usual + "s" * regular, is_name=False)


def adjectives_of(name: str) -> set[str]:
    """The keys of the words that may stand for a name, as "Syrian" does for "Syria"."""
    key = name.lower()
    derived = {key + "n", key + "i", key + "ian", key + "ese", key[:-2] + "ish"}
    derived |= {key[:-1] + ending for ending in ("ese", "ian", "an", "ish")}
    derived |= {key[:-1]} if key.endswith("any") else set()
    return (derived if len(key) > 3 else set()) | vocabulary().adjectives.get(name, frozenset())


def is_noun_phrase(key: str, texts: Sequence[str], nlp: Language) -> bool:
    """Whether the tagger mostly reads the phrase as a noun phrase, and not always as part of a longer one."""
    contexts = list(islice(filter(None, (_context(key, text) for text in texts)), _CONTEXTS))
    nouns, whole = 0, 0
    for (before, phrase, _), doc in zip(contexts, nlp.pipe(map("".join, contexts)), strict=True):
        span = doc.char_span(len(before), len(before) + len(phrase), alignment_mode="expand")
        if span and span[-1].pos_ in ("NOUN", "PROPN"):
            nouns += all(
                token.pos_ in ("NOUN", "PROPN") or token.dep_ == "amod" or token.is_punct for token in span
            )
            beside = [*doc[span.end : span.end + 1], *doc[max(0, span.start - (len(span) > 1)) : span.start]]
            whole += all(token.pos_ != span[-1].pos_ for token in beside)
    return nouns > len(contexts) / 2 and whole > len(contexts) / 4


def _context(key: str, text: str) -> tuple[str, str, str] | None:
    """The phrase's last use in the text, between the words before and after it."""
    pattern = r"\s+".join(rf"{re.escape(word.removesuffix('y'))}\w{{0,3}}" for word in key.split())
    for found in reversed(list(re.finditer(rf"\b{pattern}\b", text, re.IGNORECASE))):
        if " ".join(map(singular, found[0].lower().split())) == key:
            before = text[max(0, found.start() - 50) : found.start()].split()[-5:]
            after = re.sub(r"\s+", " ", text[found.end() : found.end() + 30])
            return " ".join([*before, ""]), " ".join(found[0].split()), after
    return None


@cache
def _content_key(token: str) -> str:
    """Empty for a mark, a stop word or a word that no heading needs."""
    lower = token.lower()
    key = singular(lower)
    return "" if len(token) < 2 or lower in stop_words() or lower in _NEVER or key in _NEVER else key
