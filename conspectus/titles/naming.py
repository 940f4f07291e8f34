"""Choosing the few labels that together cover one group of texts and tell it from its siblings."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, islice

import numpy as np
from spacy.language import Language

from conspectus.titles.labels import Label, Text, candidate_labels
from conspectus.titles.phrases import is_noun_phrase
from conspectus.titles.themes import singular, vocabulary

UNNAMED = "Miscellaneous"

_DEPTH_WORTH = (0.8, 1.0, 1.0)
"""Of a domain, a theme and a facet: the more exact label wins where it covers nearly as much."""
_DOMAIN_BESIDE_THEME = 0.7
"""A list such as "politics and prisons" mixes levels, and its broad part says little."""
_COST_OF_PART = 0.09
_SHORTLIST, _OPTIONS = 14, 8
_LEAST_SHARE = {"theme": 0.08, "phrase": 0.12, "name": 0.25, "region": 0.4}
_LEAST_NEW, _LEAST_NEW_BESIDE_FIRST = 0.06, 0.22
"""What a part must cover and no other part does: a share of the texts, and of what the largest part adds."""
_SUBJECT_SHARE = 0.52
_SUBJECT_BESIDE_PARTS = 0.68
"""A name narrows a heading wrongly if it covers much less than the rest of the heading does."""
_PARTIAL_BELOW = 0.4
_LONGEST = 58


@dataclass(frozen=True)
class Heading:
    """A list of labels, perhaps after the names that they all concern: "Syria: war and peace talks"."""

    parts: tuple[Label, ...] = ()
    subjects: tuple[Label, ...] = ()
    partial: bool = False
    """Whether the parts leave most of the texts out."""

    @property
    def text(self) -> str:
        lists = _listed(_items(self.subjects)), _listed(_items(self.parts) + ["more"] * self.partial)
        text = ": ".join(filter(None, lists)) or UNNAMED
        return text if text[1:2].isupper() else text[0].upper() + text[1:]

    def rules_out(self, label: Label) -> bool:
        """Whether the label would tell nothing of a subsection: it is this heading's subject, or broader."""
        broader = any(part.kind == "theme" and part != label and part.is_within(label) for part in self.parts)
        return broader or label in self.subjects or (self.parts == (label,) and label.kind == "theme")

    def covers(self, text: Text) -> bool:
        """Whether a text has each of its subjects and one of its parts."""
        has_part = not self.parts or any(part.covers([text])[0] for part in self.parts)
        return has_part and all(subject.covers([text])[0] for subject in self.subjects)


class Namer:
    """The headings that fit one group, given the groups beside it."""

    def __init__(
        self,
        texts: Sequence[Text],
        siblings: Sequence[Sequence[Text]],
        nlp: Language,
        ignored: Collection[str] = (),
        above: Heading | None = None,
    ) -> None:
        self.texts, self.siblings, self.nlp = texts, [group for group in siblings if group], nlp
        labels = candidate_labels(texts, [text for group in siblings for text in group], ignored)
        covered = {label: label.covers(texts) for label in labels if not (above and above.rules_out(label))}
        self.covered = {label: has for label, has in covered.items() if has.mean() >= _LEAST_NEW}
        self.plain_worth = {label: self._worth(label) for label in self.covered}
        self.worth = {label: worth * self._distinction(label) for label, worth in self.plain_worth.items()}
        self.verdicts: dict[Label, bool] = {}

    def headings(self) -> Iterator[Heading]:
        """Best first."""
        common = [label for label, has in self.covered.items() if has.mean() >= _LEAST_SHARE[label.kind]]
        if subjects := self._subjects():
            labels = [
                label
                for label in common
                if label.kind in ("theme", "phrase") and not _overlap([label, *subjects])
            ]
            # The name already tells the group from its siblings, so its themes need not.
            worth = {label: (self.worth[label] + self.plain_worth[label]) / 2 for label in labels}
            least = min(self._share([subject]) for subject in subjects)
            for parts in self._lists(labels, 2, worth):
                heading = Heading(parts, subjects)
                if least < _SUBJECT_BESIDE_PARTS * self._share(parts):
                    break
                if self._share(parts) < _PARTIAL_BELOW - 0.1:
                    yield Heading(subjects=subjects)
                if len(heading.text) <= _LONGEST:
                    yield heading
            else:
                yield Heading(subjects=subjects)
        lists = list(islice(self._lists(common, 3, self.worth), _OPTIONS))
        if not lists or self._share(lists[0]) < _PARTIAL_BELOW:
            # Nothing sets the group apart, so say what it has in common with its siblings.
            shared = islice(self._lists(common, 3, self.plain_worth), _OPTIONS)
            lists = [*(parts for parts in shared if self._share(parts) >= _SUBJECT_SHARE), *lists]
        for parts in lists:
            heading = Heading(parts, partial=self._share(parts) < _PARTIAL_BELOW)
            if len(heading.text) <= _LONGEST:
                yield heading

        # Siblings on one subject are told apart by what only a few of their texts say.
        for subject in [parts[0] for parts in lists[:1]]:
            rest = [label for label in self.covered if not _overlap([label, subject])]
            yield from (Heading(parts, (subject,)) for parts in self._lists(rest, 2, self.worth))

    def still_fits(self, heading: Heading, keep: float) -> bool:
        """Whether each of its labels is still borne out, and it covers `keep` of what the best heading does."""
        if not self.texts or heading == Heading():
            return False
        if any(self._share([name]) < keep * _SUBJECT_SHARE for name in heading.subjects):
            return False
        if any(self._share([part]) < keep * _LEAST_SHARE[part.kind] for part in heading.parts):
            return False
        best = next(self.headings(), heading)
        return self._share(heading.parts or heading.subjects) >= keep * self._share(
            best.parts or best.subjects
        )

    def _share(self, labels: Sequence[Label]) -> float:
        return float(np.any([label.covers(self.texts) for label in labels], axis=0).mean())

    def _rivals(self, label: Label) -> list[float]:
        return [float(label.covers(group).mean()) for group in self.siblings] or [0.0]

    def _distinction(self, label: Label) -> float:
        """1 for a label that no sibling's text has; little for one that is as common there as here."""
        share, rivals = self.covered[label].mean(), self._rivals(label)
        own = share / (share + (np.mean(rivals) + max(rivals)) / 2)
        return float(np.interp(own, (0.3, 0.5, 0.7, 1), (0.05, 0.22, 0.8, 1)))

    def _worth(self, label: Label) -> float:
        """What covering one text with this label is worth."""
        if label.kind == "theme":
            return _DEPTH_WORTH[len(label.path) - 1] * (0.65 if label.text in vocabulary().vague else 1)
        if label.kind == "region":
            return 0.4
        found = self.covered[label].sum()
        beyond_chance = found / (found + 1.5)
        if label.kind == "phrase" and " " in label.key:
            return (0.7 + 0.4 * self._prominence(label)) * beyond_chance
        lone = label.kind == "phrase" and singular(label.text) == label.text  # "bomb" names no theme
        return (0.2 + 0.45 * self._prominence(label)) * (0.75 if lone else 1) * beyond_chance

    def _prominence(self, label: Label) -> float:
        """How often the texts that have the label have it in their title, or else in their opening words."""
        having = [text for text, has in zip(self.texts, self.covered[label], strict=True) if has]
        return sum(not label.keys.isdisjoint(text.leading_keys) for text in having) / len(having)

    def _subjects(self) -> tuple[Label, ...]:
        """The one or two names, or else the region, that most of the texts and few of their siblings are about."""
        found = [
            label
            for label, has in self.covered.items()
            if label.kind in ("name", "region")
            and has.mean() >= _SUBJECT_SHARE + 0.08 * (label.kind == "region")
            and has.mean() >= 2 * np.mean(self._rivals(label))
            and (label.kind == "region" or self._prominence(label) >= (0.12 if has.mean() >= 0.6 else 0.25))
        ]
        found.sort(key=lambda label: (label.kind == "region", -self.covered[label].mean()))
        subjects: list[Label] = []
        for label in filter(self._is_noun, found):
            plain = label.kind == "name" and label.key not in vocabulary().cues
            if not subjects or (plain and not _overlap([*subjects, label])):
                subjects.append(label)
        if len(subjects) > 1 and (self.covered[subjects[0]] == self.covered[subjects[1]]).mean() > 0.85:
            return (max(subjects[:2], key=lambda name: len(name.text)),)  # two names for one matter
        return tuple(subjects[:2])

    def _lists(
        self, labels: Sequence[Label], most: int, worth: Mapping[Label, float]
    ) -> Iterator[tuple[Label, ...]]:
        """Lists of up to `most` items, by what they cover less their length."""
        ranked = sorted(labels, key=lambda label: -self.covered[label].mean() * worth[label])
        lists = [
            parts
            for size in range(1, most + 1)
            for parts in combinations(ranked[:_SHORTLIST], size)
            if len(_items(parts)) <= most and not _pads_a_theme(parts) and self._each_adds(parts)
        ]
        for parts in sorted(lists, key=lambda parts: -self._merit(parts, worth)):
            if not _overlap(parts) and all(map(self._is_noun, parts)):
                yield tuple(sorted(parts, key=lambda part: (part.kind != "name", " and " in part.text)))

    def _each_adds(self, parts: Sequence[Label]) -> bool:
        covered = np.array([self.covered[part] for part in parts])
        new = (covered & (covered.sum(axis=0) == 1)).sum(axis=1)
        repeated = 2 if len(self.texts) > 5 else 1
        return bool(
            new.min() >= max(repeated, _LEAST_NEW * len(self.texts), _LEAST_NEW_BESIDE_FIRST * new.max())
        )

    def _merit(self, parts: Sequence[Label], worth: Mapping[Label, float]) -> float:
        domains = [part.kind == "theme" and len(part.path) == 1 for part in parts]
        gains = [
            self.covered[part] * worth[part] * (_DOMAIN_BESIDE_THEME if broad and not all(domains) else 1)
            for part, broad in zip(parts, domains, strict=True)
        ]
        return float(np.max(gains, axis=0).mean()) * (1 - _COST_OF_PART * (len(parts) - 1))

    def _is_noun(self, label: Label) -> bool:
        if label.kind in ("theme", "region"):
            return True
        if label not in self.verdicts:
            bodies = [text.body for text in self.texts if label.key in text.keys]
            self.verdicts[label] = is_noun_phrase(label.key, bodies, self.nlp)
        return self.verdicts[label]


def _items(labels: Sequence[Label]) -> list[str]:
    return [item for label in labels for item in label.text.split(" and ")]


def _listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def _pads_a_theme(parts: Sequence[Label]) -> bool:
    """A lone common word or a region reads as filler beside a theme: "politics and claims"."""
    has_theme = any(part.kind == "theme" for part in parts)
    return has_theme and any(
        part.kind == "region" or (part.kind == "phrase" and " " not in part.key) for part in parts
    )


def _overlap(labels: Sequence[Label]) -> bool:
    """Whether one label repeats a word of another, or is a kind of it."""

    def words(label: Label) -> set[str]:
        return {singular(word)[:6] for word in label.text.lower().split()} - {"the", "and"}

    return any(
        not words(first).isdisjoint(words(second)) or first.is_within(second) or second.is_within(first)
        for first, second in combinations(labels, 2)
    )
