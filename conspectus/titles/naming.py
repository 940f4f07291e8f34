"""Choosing the few labels that together cover one group of texts and tell it from its siblings."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, combinations, islice, permutations

import numpy as np
from spacy.language import Language

from conspectus.titles.labels import Label, Text, belong_together, candidate_labels
from conspectus.titles.phrases import is_noun_phrase
from conspectus.titles.themes import singular, vocabulary

UNNAMED = "Miscellaneous"

_DEPTH_WORTH = (0.72, 1.0, 1.0)
"""Of a domain, a theme and a facet: the more exact label wins where it covers nearly as much."""
_COST_OF_PART = 0.1
_SHORTLIST, _OPTIONS = 14, 8
_LEAST_SHARE = {"theme": 0.11, "phrase": 0.12, "name": 0.25, "region": 0.4}
_LEAST_NEW, _LEAST_NEW_BESIDE_FIRST = 0.06, 0.22
"""What a part must cover and no other part does: a share of the texts, and of what the largest part adds."""
_SUBJECT_SHARE = 0.52
_SUBJECT_BESIDE_PARTS = 0.68
"""A name narrows a heading wrongly if it covers much less than the rest of the heading does."""
_ENOUGH, _ENOUGH_FOR_DOMAINS = 0.4, 0.5
"""The share that a list must cover to name a whole group. Domains are recognised more readily than themes."""
_RIVAL_OF_PART, _RIVAL_OF_LEAD = 1.15, 0.7
"""How common a label may be in a sibling, against its share here, to be in a list or to lead a mixed group."""
_LARGE = 0.3
"""Labels that cover this share are worth saying, though they do not name the whole group."""
_EVEN = 0.65
"""A mixed group is named for a second label only if that is nearly as common as the first."""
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
        lists = _listed(_items(self.subjects)), _listed(_items(self.parts) + ["other topics"] * self.partial)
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
        self.rivals: dict[Label, list[float]] = {}
        self.plain_worth = {label: self._worth(label) for label in self.covered}
        self.worth = {label: worth * self._distinction(label) for label, worth in self.plain_worth.items()}
        self.verdicts: dict[Label, bool] = {}
        self.above = above or Heading()

    def headings(self) -> Iterator[Heading]:
        """Best first."""
        common = [
            label
            for label, has in self.covered.items()
            if has.mean() >= _LEAST_SHARE[label.kind] and not label.is_incidental(self.texts)
        ]
        options = chain(self._of_subjects(common), self._of_whole(common), self._of_mixture(common))
        return (heading for heading in options if len(heading.text) <= _LONGEST)

    def _of_subjects(self, common: Sequence[Label]) -> Iterator[Heading]:
        """As "Syria: war and peace talks"."""
        if not (subjects := self._subjects()):
            return
        labels = [
            label
            for label in common
            if label.kind in ("theme", "phrase") and not _overlap([label, *subjects])
        ]
        # The name already tells the group from its siblings, so its themes need not.
        worth = {label: (self.worth[label] + self.plain_worth[label]) / 2 for label in labels}
        least = min(self._share([subject]) for subject in subjects)
        for parts in self._lists(labels, 2, worth):
            if least < _SUBJECT_BESIDE_PARTS * self._share(parts):
                return
            if self._share(parts) < _LARGE:
                yield Heading(subjects=subjects)
            yield Heading(parts, subjects)
        yield Heading(subjects=subjects)

    def _of_whole(self, common: Sequence[Label]) -> Iterator[Heading]:
        """As "Transfers and club managers". A label is left to the sibling that has clearly more of it."""
        lists = self._lists(self._own(common, _RIVAL_OF_PART), 3, self.worth, whole=True)
        if self.above == Heading():
            # Where nothing sets a section apart, it says what it has in common with the others.
            shared = self._lists(common, 3, self.plain_worth, whole=True)
            lists = chain(lists, (parts for parts in shared if self._share(parts) >= _SUBJECT_SHARE))
        for parts in islice(lists, _OPTIONS):
            yield Heading(parts, self._inherited(self.above.subjects, parts) if len(parts) == 1 else ())

    def _of_mixture(self, common: Sequence[Label]) -> Iterator[Heading]:
        """As "Russia: protests and other topics", for a group that no list covers."""
        large = [label for label in common if self.covered[label].mean() >= _LARGE and not label.is_domain]
        own = dict.fromkeys([*self._own(common, _RIVAL_OF_LEAD), *self._own(large, _RIVAL_OF_PART)])
        leads = [label for label in own if label.text not in vocabulary().vague]
        even = (parts for parts in self._lists(leads, 2, self.worth) if self._are_even(parts))
        # Siblings on one subject are told apart by what only a few of their texts say.
        rare = self._lists(list(self.covered), 1, self.worth)
        for parts in chain(islice(even, _OPTIONS), [()], islice(rare, _OPTIONS)):
            subjects = self._inherited([*self.above.subjects, *self.above.parts], parts)
            if parts or subjects:
                yield Heading(parts, subjects, partial=True)

    def _own(self, labels: Sequence[Label], rival: float) -> list[Label]:
        return [label for label in labels if max(self._rivals(label)) <= rival * self.covered[label].mean()]

    def _inherited(self, labels: Sequence[Label], parts: Sequence[Label]) -> tuple[Label, ...]:
        """The first of the section's labels that holds for this subsection too, if any."""
        held = (label for label in labels if self._share([label]) >= _ENOUGH)
        return tuple(islice((label for label in held if not _repeat([label, *parts])), 1))

    def still_fits(self, heading: Heading, keep: float) -> bool:
        """Whether each of its labels is still borne out, and it covers `keep` of what the best heading does."""
        if not self.texts or heading == Heading():
            return False
        if any(self._share([name]) < keep * _ENOUGH for name in heading.subjects):
            return False
        if any(self._share([part]) < keep * _LEAST_SHARE[part.kind] for part in heading.parts):
            return False
        best = next(self.headings(), heading)
        if heading.partial and not best.partial:
            return False
        return self._share(heading.parts or heading.subjects) >= keep * self._share(
            best.parts or best.subjects
        )

    def _share(self, labels: Sequence[Label]) -> float:
        return float(np.any([label.covers(self.texts) for label in labels], axis=0).mean())

    def _rivals(self, label: Label) -> list[float]:
        if label not in self.rivals:
            self.rivals[label] = [float(label.covers(group).mean()) for group in self.siblings] or [0.0]
        return self.rivals[label]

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
        self, labels: Sequence[Label], most: int, worth: Mapping[Label, float], *, whole: bool = False
    ) -> Iterator[tuple[Label, ...]]:
        """Lists of up to `most` items, by what they cover less their length; if `whole`, those that cover enough."""
        ranked = sorted(labels, key=lambda label: -self.covered[label].mean() * worth[label])
        lists = [
            parts
            for size in range(1, most + 1)
            for parts in combinations(ranked[:_SHORTLIST], size)
            if len(_items(parts)) <= most
            and belong_together(parts)
            and self._each_adds(parts)
            and (not whole or self._is_enough(parts))
        ]
        for parts in sorted(lists, key=lambda parts: -self._merit(parts, worth)):
            if not _overlap(parts) and all(map(self._is_noun, parts)):
                yield tuple(sorted(parts, key=lambda part: " and " in part.text))

    def _is_enough(self, parts: Sequence[Label]) -> bool:
        share = np.any([self.covered[part] for part in parts], axis=0).mean()
        return bool(share >= (_ENOUGH_FOR_DOMAINS if parts[0].is_domain else _ENOUGH))

    def _are_even(self, parts: Sequence[Label]) -> bool:
        shares = [self.covered[part].mean() for part in parts]
        return bool(min(shares) >= _EVEN * max(shares))

    def _each_adds(self, parts: Sequence[Label]) -> bool:
        covered = np.array([self.covered[part] for part in parts])
        new = (covered & (covered.sum(axis=0) == 1)).sum(axis=1)
        repeated = 2 if len(self.texts) > 5 else 1
        return bool(
            new.min() >= max(repeated, _LEAST_NEW * len(self.texts), _LEAST_NEW_BESIDE_FIRST * new.max())
        )

    def _merit(self, parts: Sequence[Label], worth: Mapping[Label, float]) -> float:
        gains = [self.covered[part] * worth[part] for part in parts]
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


def _overlap(labels: Sequence[Label]) -> bool:
    """Whether one label repeats a word of another, or is a kind of it."""
    return _repeat(labels) or any(first.is_within(second) for first, second in permutations(labels, 2))


def _repeat(labels: Sequence[Label]) -> bool:
    def words(label: Label) -> set[str]:
        return {singular(word)[:6] for word in label.text.lower().split()} - {"the", "and"}

    return any(not words(first).isdisjoint(words(second)) for first, second in combinations(labels, 2))
