"""The words that set a cluster apart."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from conspectus.analysis.topics.bags import membership

Profile = dict[str, float]
"""A cluster's most telling stems, best first, with weights of unit length."""

_PROFILE_STEMS = 100
_KEYWORDS = 10
# Other words of two letters are mostly fragments and units: al, bn, co, pm.
_SHORT_WORDS = {"ai", "eu", "pc", "tv", "uk", "un"}


def profile(inside: np.ndarray, around: np.ndarray, columns: np.ndarray, stems: np.ndarray) -> Profile:
    """The stems that weigh much in these columns of a cluster's mean TF-IDF vector, and more than `around` it."""
    floor = 0.002
    weights = inside * np.log1p(inside / (around + floor))
    least = np.partition(weights, -_PROFILE_STEMS)[-_PROFILE_STEMS] if len(weights) > _PROFILE_STEMS else 0
    best = np.flatnonzero((weights >= least) & (weights > 0))
    best = best[np.lexsort((columns[best], -weights[best]))[:_PROFILE_STEMS]]
    return dict(
        zip(stems[columns[best]], (weights[best] / np.linalg.norm(weights[best])).tolist(), strict=True)
    )


@dataclass(frozen=True)
class Profiler:
    """Describes groups of these rows, each against all the other rows."""

    vectors: csr_array
    stems: np.ndarray

    @cached_property
    def _total(self) -> np.ndarray:
        return self.vectors.sum(axis=0)

    def profiles(
        self, labels: np.ndarray, sums: csr_array | None = None, known: Mapping[int, Profile] | None = None
    ) -> list[Profile]:
        """That of each label from 0 up, unless it is `known`. `sums` are those of each label's rows."""
        sums, found = membership(labels) @ self.vectors if sums is None else sums, dict(known or {})
        for label, size in enumerate(np.bincount(labels[labels >= 0])):
            if label not in found:
                held = slice(sums.indptr[label], sums.indptr[label + 1])
                columns, own = sums.indices[held], sums.data[held]
                rest = (self._total[columns] - own).clip(0) / max(1, len(labels) - size)
                found[label] = profile(own / size, rest, columns, self.stems)
        return [found[label] for label in range(len(found))]


def likeness(one: Profile, other: Profile) -> float:
    return sum(weight * other.get(stem, 0.0) for stem, weight in one.items())


def keywords(stems: Iterable[str], spelling: dict[str, str]) -> list[str]:
    """The first stems as words, without near repeats such as "russia" and "russian"."""
    chosen: list[str] = []
    for stem in stems:
        if len(spelling.get(stem, stem)) < 3 and stem not in _SHORT_WORDS:
            continue
        if not any(min(len(stem), len(s)) > 3 and (stem.startswith(s) or s.startswith(stem)) for s in chosen):
            chosen.append(stem)
        if len(chosen) == _KEYWORDS:
            break
    return [spelling.get(stem, stem) for stem in chosen]
