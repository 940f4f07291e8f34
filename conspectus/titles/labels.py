"""The labels that a heading can be made of, each with the texts that it covers."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from conspectus.titles.phrases import Phrases, Spelling, Use, adjectives_of, is_vague, spell
from conspectus.titles.themes import Path, terms, themes_of, vocabulary

# Characters of a text that are read for its themes, and for its names and phrases.
_READ, _MINED_FROM = 1800, 800
_MAIL_LINE = re.compile(r"^.*(?:@|\b(?:writes|wrote):).*$", re.MULTILINE)
_MINED = 40
_THEMED, _TITLED = 0.6, 0.12
"""Where the vocabulary knows this share of the texts, a common phrase must be in this share of their titles."""


class Text:
    """One member of a group."""

    def __init__(self, body: str, title: str = "", *, reply: bool = False) -> None:
        """A `reply` repeats another text's title, whose phrases then prove nothing."""
        body, title = body[:_READ], title[:_MINED_FROM]
        if "\n" in body.strip() and ("@" in body or "writes:" in body or "wrote:" in body):
            body = _MAIL_LINE.sub("", body)
        self.body = body[:_MINED_FROM]
        in_title, in_body = terms(title), terms(body)
        self.themes = themes_of(in_title, in_body)
        found = in_title.keys() | in_body.keys()
        self.regions = {
            region
            for region, cues in vocabulary().regions.items()
            if sum(2 * in_title[cue] + in_body[cue] for cue in cues & found) > 2
        }
        self.phrases = Phrases(self.body)
        self.title_keys = set(Phrases("" if reply else title).keys)
        self.leading_keys = self.title_keys or set(self.phrases.keys[:20])
        self.keys = self.title_keys.union(self.phrases.keys)


@dataclass(frozen=True)
class Label:
    """A theme of the vocabulary, a region, or a name or phrase from the texts."""

    kind: Literal["theme", "region", "name", "phrase"]
    key: str
    text: str

    @cached_property
    def path(self) -> Path:
        return tuple(self.key.split("/"))

    @cached_property
    def keys(self) -> set[str]:
        return {self.key} | (adjectives_of(self.text) if self.kind == "name" else set())

    @property
    def is_domain(self) -> bool:
        return self.kind == "theme" and len(self.path) == 1

    def is_within(self, other: "Label") -> bool:
        """Whether it is a kind of another theme, or a cue of it."""
        if other.kind != "theme":
            return False
        if self.kind == "theme":
            return self.path[: len(other.path)] == other.path
        return other.path in vocabulary().cues.get(self.key.replace(" ", "_"), ())

    def is_incidental(self, texts: Sequence[Text]) -> bool:
        """Whether it is a phrase that texts with a theme use in passing, as crime reports do "police station"."""
        return (
            self.kind == "phrase"
            and sum(bool(text.themes) for text in texts) >= _THEMED * len(texts)
            and sum(self.key in text.title_keys for text in texts) < _TITLED * len(texts)
        )

    def covers(self, texts: Sequence[Text]) -> np.ndarray:
        if self.kind == "theme":
            return np.array([self.path in text.themes for text in texts], bool)
        if self.kind == "region":
            return np.array([self.key in text.regions for text in texts], bool)
        return np.array([not self.keys.isdisjoint(text.keys) for text in texts], bool)


def belong_together(labels: Sequence[Label]) -> bool:
    """Whether they read as one subject: themes of one domain, or a pair of one sort from kindred domains."""
    if (
        len({(label.kind in ("name", "phrase"), label.kind == "region", label.is_domain) for label in labels})
        > 1
    ):
        return False
    domains = {label.path[0] for label in labels if label.kind == "theme"}
    return len(domains) == 1 or (len(labels) <= 2 and any(domains <= kin for kin in vocabulary().kindred))


def candidate_labels(
    texts: Sequence[Text], others: Sequence[Text], ignored: Iterable[str] = ()
) -> list[Label]:
    """The themes and regions that the texts touch, and their most telling names and phrases."""
    themes = sorted({path for text in texts for path in text.themes})
    regions = sorted({region for text in texts for region in text.regions})
    return [
        *(Label("theme", "/".join(path), path[-1]) for path in themes),
        *(Label("region", region, region) for region in regions),
        *_mined(texts, others, set(ignored)),
    ]


def _mined(texts: Sequence[Text], others: Sequence[Text], ignored: set[str]) -> Iterator[Label]:
    spread = Counter(key for text in texts for key in text.keys)
    least = min(2, len(texts))
    domains = Counter(path for text in texts for path in text.themes if len(path) == 1)
    for domain, count in domains.items():
        if 2 * count > len(texts):  # "games" says nothing of texts on sport
            ignored = ignored | vocabulary().general[domain[0]]
    frequent = {key for key, count in spread.items() if count >= least and not is_vague(key)} - ignored
    elsewhere = Counter(key for text in others for key in text.keys & frequent)
    titled = Counter(key for text in texts for key in text.title_keys & frequent)

    def promise(key: str) -> float:
        share, rival = spread[key] / len(texts), elsewhere[key] / max(1, len(others))
        return (share + titled[key] / len(texts)) * share / (share + rival) * (1.5 if " " in key else 1)

    best = sorted(frequent, key=lambda key: (-promise(key), key))[:_MINED]
    uses: dict[str, list[Use]] = {key: [] for key in best}
    for text in texts:
        for use in text.phrases.uses(uses):
            uses[use.key].append(use)
    spellings = {key: spell(found) for key, found in uses.items() if found}
    derived = {key for name in spellings.values() if name.is_name for key in adjectives_of(name.text)}
    for key, spelling in spellings.items():
        if key not in derived and not _is_part(key, spellings, spread):
            yield Label("name" if spelling.is_name else "phrase", key, spelling.text)


def _is_part(key: str, spellings: dict[str, Spelling], spread: Counter[str]) -> bool:
    """Whether the phrase seldom occurs outside a longer one of its kind, as "Korea" in "North Korea"."""
    return any(
        f" {key} " in f" {longer} " and spread[longer] >= 0.7 * spread[key]
        for longer, spelling in spellings.items()
        if longer != key and spelling.is_name == spellings[key].is_name
    )
