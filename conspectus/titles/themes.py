"""The vocabulary of themes, and which of them a text is about."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files
from itertools import chain, pairwise
from typing import Any

import yaml

_WORD = re.compile(r"[^\W\d_]+")
_TITLE_WEIGHT = 2
_LEAST_EVIDENCE = (1.6, 1.45, 1.5)
"""Of a domain, a theme and a facet. One cue, met once, gives 1."""
_SHARE_OF_BEST = (0.62, 0.45, 0.55)
_GENERAL_CUE = 0.7
"""The weight of a domain's own cues, which are commoner words than its themes'."""

Path = tuple[str, ...]
"""The labels from a domain down to one theme or facet."""


@dataclass(frozen=True)
class Vocabulary:
    cues: Mapping[str, Mapping[Path, float]]
    """What each cue is evidence of, and how much."""
    regions: Mapping[str, frozenset[str]]
    adjectives: Mapping[str, frozenset[str]]
    vague: frozenset[str]
    general: Mapping[str, frozenset[str]]
    """Each domain's own cues."""
    kindred: Sequence[frozenset[str]]
    """Domains whose labels may share a heading."""

    @cached_property
    def terms(self) -> frozenset[str]:
        return frozenset(self.cues).union(*self.regions.values())

    @cached_property
    def pairs(self) -> frozenset[tuple[str, ...]]:
        return frozenset(tuple(term.split("_")) for term in self.terms if "_" in term)


@cache
def singular(word: str) -> str:
    """A lower-case word without its plural ending. It serves as a key, and need not be a word."""
    if len(word) < 4 or word.endswith(("ss", "us", "is", "ics", "news", "windows")):
        return word
    if word.endswith(("ies", "ie")):
        return word.removesuffix("s")[:-2] + "y"
    return (
        word[:-2]
        if word.endswith(("ches", "shes", "sses", "xes", "uses")) and word[-5:] != "ouses"
        else word.removesuffix("s")
    )


def terms(text: str) -> Counter[str]:
    """The cues among the words and pairs of words of a text."""
    words = list(map(singular, _WORD.findall(text.lower())))
    known = vocabulary()
    pairs = map("_".join, filter(known.pairs.__contains__, pairwise(words)))
    return Counter(chain(filter(known.terms.__contains__, words), pairs))


@cache
def vocabulary() -> Vocabulary:
    source = yaml.load(files(__package__).joinpath("themes.yaml").read_bytes(), yaml.CSafeLoader)
    listed = dict(_walk(source["themes"], ()))
    domains = Counter(
        cue for cue, _ in {(c, path[0]) for path in listed if len(path) < 3 for c in listed[path]}
    )
    cues: dict[str, dict[Path, float]] = {}
    for path, words in listed.items():
        for cue in words:
            weight = (1.5 if "_" in cue else 1) * (_GENERAL_CUE if len(path) == 1 else 1)
            for counted in (path, path[:1]) if len(path) == 2 else (path,):
                shared = domains[cue] if len(counted) == 1 else 1
                cues.setdefault(cue, {})[counted] = weight / math.sqrt(shared)
    return Vocabulary(
        cues,
        regions={name: _cues(words) for name, words in source["regions"].items()},
        adjectives={name: _cues(words) for name, words in source["adjectives"].items()},
        general={path[0]: words for path, words in listed.items() if len(path) == 1},
        vague=frozenset(source["vague"]),
        kindred=[frozenset(domains) for domains in source["kindred"]],
    )


def themes_of(title: Counter[str], text: Counter[str]) -> set[Path]:
    """The domains, themes and facets whose evidence comes near the best among their siblings."""
    cues = vocabulary().cues
    evidence: dict[Path, float] = {}
    for cue in sorted((title.keys() | text.keys()) & cues.keys()):
        strength = 1 + math.log(_TITLE_WEIGHT * title[cue] + text[cue])
        for path, weight in cues[cue].items():
            evidence[path] = evidence.get(path, 0.0) + weight * strength
    best: dict[Path, float] = {}
    for path, found in evidence.items():
        best[path[:-1]] = max(best.get(path[:-1], 0.0), found)
    chosen: set[Path] = {()}
    for path in sorted(evidence, key=len):
        needed = max(_LEAST_EVIDENCE[len(path) - 1], _SHARE_OF_BEST[len(path) - 1] * best[path[:-1]])
        if path[:-1] in chosen and evidence[path] >= needed:
            chosen.add(path)
    return chosen - {()}


def _walk(themes: Mapping[str, Any], above: Path) -> Iterator[tuple[Path, frozenset[str]]]:
    for label, entry in themes.items():
        if isinstance(entry, str):
            yield (above if label == "cues" else (*above, label)), _cues(entry)
        else:
            yield from _walk(entry, (*above, label))


def _cues(words: str) -> frozenset[str]:
    return frozenset("_".join(map(singular, cue.split("_"))) for cue in words.split())
