"""Headings: the few labels that together cover a group of texts and tell it from its siblings."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, combinations, count

import numpy as np
from spacy.language import Language

from conspectus.models import load_spacy
from conspectus.settings.models import Models
from conspectus.titles.cut import PARSER
from conspectus.titles.labels import Label, Text, candidate_labels
from conspectus.titles.phrases import is_noun_phrase
from conspectus.titles.themes import singular

_DEPTH_WORTH = (0.8, 1.0, 1.05)
"""Of a domain, a theme and a facet: the more exact label wins where it covers nearly as much."""
_COST_OF_PART = 0.09
_SHORTLIST = 12
_LEAST_SHARE = 0.08
_SUBJECT_SHARE = 0.6
_PARTIAL_BELOW = 0.4
_LONGEST = 56
UNNAMED = "Miscellaneous"


@dataclass(frozen=True)
class Heading:
    """A list of labels, perhaps after the name that they all concern: "Syria: war and peace talks"."""

    parts: tuple[Label, ...]
    subject: Label | None = None
    partial: bool = False
    """Whether the parts leave most of the texts out."""

    @property
    def text(self) -> str:
        words = [part.text for part in self.parts] + ["more"] * self.partial
        listed = " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
        text = ": ".join(filter(None, [self.subject.text if self.subject else "", listed])) or UNNAMED
        return text if text[1:2].isupper() else text[0].upper() + text[1:]

    @property
    def labels(self) -> tuple[Label, ...]:
        return (self.subject, *self.parts) if self.subject else self.parts


def name_groups(groups: Sequence[Sequence[str]], models: Models | None = None) -> list[str]:
    """A different noun phrase for each group of texts, which tells it from the other groups."""
    nlp = load_spacy((models or Models()).spacy, PARSER)
    texts = [[Text(text) for text in group] for group in groups]
    return [text for text, _ in name_siblings(texts, nlp)]


def name_siblings(
    groups: Sequence[Sequence[Text]],
    nlp: Language,
    *,
    taken: Collection[str] = (),
    ignored: Collection[str] = (),
    earlier: Mapping[int, Heading] | None = None,
    keep: float = 0.75,
) -> list[tuple[str, Heading]]:
    """Each group's heading, as text that is not `taken`. An `earlier` one stays while it fits `keep` as well."""
    namers = [
        _Namer(group, [text for other in groups if other is not group for text in other], nlp, ignored)
        for group in groups
    ]
    used = {text.casefold() for text in taken}
    named: dict[int, tuple[str, Heading]] = {}
    for at, heading in sorted((earlier or {}).items()):
        if heading.text.casefold() not in used and namers[at].still_fits(heading, keep):
            named[at] = heading.text, heading
            used.add(heading.text.casefold())
    for at, namer in enumerate(namers):
        if at not in named:
            heading = next((h for h in namer.headings() if h.text.casefold() not in used), Heading(()))
            text = unused(heading.text, used)
            named[at] = text, heading
            used.add(text.casefold())
    return [named[at] for at in range(len(groups))]


def unused(text: str, taken: Iterable[str]) -> str:
    """The text, with a number after it if it is taken."""
    used = {other.casefold() for other in taken}
    numbered = (f"{text} ({number})" for number in count(2))
    return next(option for option in chain([text], numbered) if option.casefold() not in used)


class _Namer:
    def __init__(
        self, texts: Sequence[Text], others: Sequence[Text], nlp: Language, ignored: Collection[str]
    ) -> None:
        self.texts, self.others, self.nlp = texts, others, nlp
        self.covered: dict[Label, np.ndarray] = {}
        self.worth: dict[Label, float] = {}
        self.verdicts: dict[Label, bool] = {}
        for label in candidate_labels(texts, others, ignored):
            covered = label.covers(texts)
            if covered.mean() >= _LEAST_SHARE:
                self.covered[label] = covered
                self.worth[label] = self._worth(label)

    def headings(self) -> Iterator[Heading]:
        """Best first."""
        subject = self._subject()
        labels = [
            label
            for label in self.covered
            if not subject or not (label.kind == "region" or _overlap(label, subject))
        ]
        lists = self._lists(labels)
        for at, parts in enumerate(lists):
            share = self._share(parts)
            if subject and at == 0 and share < 0.5:
                yield Heading((), subject)
            heading = Heading(parts, subject, partial=not subject and share < _PARTIAL_BELOW)
            if len(heading.text) <= _LONGEST:
                yield heading
        if subject:
            yield Heading((), subject)

    def still_fits(self, heading: Heading, keep: float) -> bool:
        if not self.texts or not heading.labels:
            return False
        best = next(self.headings(), heading)
        if heading.subject and self._share([heading.subject]) < keep * _SUBJECT_SHARE:
            return False
        if any(self._share([part]) < keep * _LEAST_SHARE for part in heading.parts):
            return False
        return not heading.parts or self._share(heading.parts) >= keep * self._share(
            best.parts or heading.parts
        )

    def _share(self, labels: Sequence[Label]) -> float:
        return float(np.any([label.covers(self.texts) for label in labels], axis=0).mean())

    def _distinctness(self, label: Label) -> float:
        """1 for a label that no sibling's text has, 0.5 for one as common there as here."""
        share = self.covered[label].mean()
        return float(share / (share + label.covers(self.others).mean())) if self.others else 1.0

    def _worth(self, label: Label) -> float:
        """What covering one text with this label is worth."""
        if label.kind == "theme":
            worth = _DEPTH_WORTH[len(label.path) - 1]
        elif label.kind == "region":
            worth = 0.5
        else:
            worth = (0.45 + 0.35 * self._prominence(label)) * (1.3 if " " in label.key else 1)
        return worth * self._distinctness(label) ** 1.5

    def _prominence(self, label: Label) -> float:
        """How often the texts that have the label have it in their title, or else in their opening words."""
        having = [text for text, has in zip(self.texts, self.covered[label], strict=True) if has]
        return sum(
            not label.keys.isdisjoint(text.title_keys or (key for key, _, _ in text.forms[:20]))
            for text in having
        ) / len(having)

    def _subject(self) -> Label | None:
        """The name or region that most of the texts, and few of their siblings, are about."""

        def strength(label: Label) -> float:
            return self.covered[label].mean() * (0.75 if label.kind == "region" else 1)

        subjects = [
            label
            for label, covered in self.covered.items()
            if label.kind in ("name", "region")
            and covered.mean() >= _SUBJECT_SHARE
            and self._distinctness(label) >= 0.7
            and (label.kind == "region" or self._prominence(label) >= 0.3)
        ]
        return next(filter(self._is_noun, sorted(subjects, key=lambda label: -strength(label))), None)

    def _lists(self, labels: Sequence[Label]) -> Iterator[tuple[Label, ...]]:
        """Lists of up to three labels, by what they cover less their length."""
        gains = {label: self.covered[label] * self.worth[label] for label in labels}
        shortlist = sorted(labels, key=lambda label: -gains[label].mean())[:_SHORTLIST]
        scored = []
        for size in (1, 2, 3):
            for parts in combinations(shortlist, size):
                joined = size > 1 and any(" and " in part.text for part in parts)
                if not any(_overlap(*pair) for pair in combinations(parts, 2)):
                    gain = np.max([gains[part] for part in parts], axis=0).mean()
                    scored.append((gain * (1 - _COST_OF_PART * (size - 1 + 2 * joined)), parts))
        for _, parts in sorted(scored, key=lambda pair: -pair[0]):
            if all(map(self._is_noun, parts)):
                yield parts

    def _is_noun(self, label: Label) -> bool:
        if label.kind in ("theme", "region"):
            return True
        if label not in self.verdicts:
            bodies = [text.body for text in self.texts if label.key in text.keys]
            self.verdicts[label] = is_noun_phrase(label.key, bodies, self.nlp)
        return self.verdicts[label]


def _overlap(first: Label, second: Label) -> bool:
    """Whether one label repeats a word of the other, or is a kind of it."""
    if first.kind == second.kind == "theme" and all(
        a == b for a, b in zip(first.path, second.path, strict=False)
    ):
        return True
    words = [
        {singular(word)[:6] for word in label.text.lower().split()} - {"the"} for label in (first, second)
    ]
    return not words[0].isdisjoint(words[1])
