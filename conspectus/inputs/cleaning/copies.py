"""Finding near copies: MinHash bands propose pairs, and the texts themselves decide."""

from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np

from conspectus.annotate.words import content_words
from conspectus.inputs.cleaning.signatures import SHINGLE, TOKEN, shingles
from conspectus.languages.language import Language
from conspectus.settings.cleaning import Dedupe

# Thousands of stories from one template share buckets; these two limits keep the search linear.
_BUCKET = 8
_TRIES = 3
# Four standard deviations of an estimate from 96 minima.
_SLACK = 0.17
_AT_ONCE = 20_000
"""So many suspects have their texts in memory, beside those that they may copy."""

Fetch = Callable[[list[int]], Sequence[tuple[str, str]]]
"""Gives the title and text of each of the rows asked for."""


class Wording:
    """A text prepared for comparison."""

    def __init__(self, title: str, text: str, language: Language) -> None:
        self.tokens = TOKEN.findall(text)
        self.words = list(map(str.lower, self.tokens))
        self.sequence = list(shingles(self.words))
        self.shingles = set(self.sequence)
        self.title = set(TOKEN.findall(title.lower()))
        self.subject = set(content_words(title, language))

    def similarity(self, other: "Wording") -> float:
        shared = len(self.shingles & other.shingles)
        return shared / max(1, len(self.shingles) + len(other.shingles) - shared)

    def own_facts(self, other: "Wording") -> int:
        """The weight of the figures (2 each) and names (1 each) that the other text lacks.

        Outlets add their own credits at both ends, so there only the words of the title count.
        """
        shared = [at for at, shingle in enumerate(self.sequence) if shingle in other.shingles]
        known = set(other.words)
        return sum(
            2 if word[-1].isdigit() else token[0].isupper()
            for at, (token, word) in enumerate(zip(self.tokens, self.words, strict=True))
            if word not in known and (shared[0] <= at < shared[-1] + SHINGLE or word in self.title)
        )

    def has_own_lead(self, other: "Wording") -> bool:
        """Whether it tells what its headline says while the other does not, as two leads above one notice do."""
        return len(self.subject.intersection(self.words) - other.subject - set(other.words)) >= 2


def are_copies(one: Wording, other: Wording, settings: Dedupe) -> bool:
    if one.similarity(other) < settings.threshold:
        return False
    if one.has_own_lead(other) and other.has_own_lead(one):
        return False
    # Facts on one side only are an addition or a cut; on both, a template filled in again.
    return not settings.compare_facts or one.own_facts(other) < 2 or other.own_facts(one) < 2


def near_copies(minhashes: np.ndarray, fetch: Fetch, settings: Dedupe, language: Language) -> dict[int, int]:
    """For each row that is a near copy, the earlier row that it copies, which is no copy itself."""
    buckets = _shared_buckets(minhashes)
    suspects = np.flatnonzero((buckets >= 0).sum(axis=1) >= 2)
    members, originals = _Members(buckets), {}
    for at in range(0, len(suspects), _AT_ONCE):
        rows = suspects[at : at + _AT_ONCE]
        wording = _wordings(np.union1d(rows, members.beside(rows)).tolist(), fetch, language)
        for row in rows.tolist():
            earlier = members.beside(row)
            estimates = (minhashes[earlier] == minhashes[row]).mean(axis=1)
            for best in np.argsort(-estimates, kind="stable")[:_TRIES]:
                likely, other = estimates[best] >= settings.threshold - _SLACK, int(earlier[best])
                if likely and are_copies(wording(row), wording(other), settings):
                    originals[row] = other
                    break
            else:
                members.add(row)
        del wording  # or two batches of texts would be held while the next is read
    return originals


def _shared_buckets(minhashes: np.ndarray) -> np.ndarray:
    """The number of each row's bucket in each band, or -1 where it would be alone."""
    # 24 bands of four minima: texts of similarity 0.8 share two bands 99.99% of the time, of 0.7, 98.8%.
    bands = np.ascontiguousarray(minhashes).view(np.uint64)
    buckets, numbered = np.empty(bands.shape, np.int32), 0
    for band, keys in enumerate(bands.T):
        _, key_of_row, sizes = np.unique(keys, return_inverse=True, return_counts=True)
        shared = sizes > 1
        buckets[:, band] = np.where(shared, numbered + shared.cumsum() - 1, -1)[key_of_row]
        numbered += int(shared.sum())
    return buckets


class _Members:
    """The latest rows of each bucket that are no copies."""

    def __init__(self, buckets: np.ndarray) -> None:
        self._buckets = buckets
        self._added = np.zeros(buckets.max(initial=-1) + 1, np.int32)
        self._latest = np.full((len(self._added), _BUCKET), -1, np.int32)

    def add(self, row: int) -> None:
        own = self._own(row)
        self._latest[own, self._added[own] % _BUCKET] = row
        self._added[own] += 1

    def beside(self, rows: int | np.ndarray) -> np.ndarray:
        """Those that share a bucket with any of these rows, in order."""
        found = self._latest[self._own(rows)]
        return np.unique(found[found >= 0])

    def _own(self, rows: int | np.ndarray) -> np.ndarray:
        own = self._buckets[rows]
        return own[own >= 0]


def _wordings(rows: list[int], fetch: Fetch, language: Language) -> Callable[[int], Wording]:
    texts = dict(zip(rows, fetch(rows), strict=True))
    return lru_cache(maxsize=256)(lambda row: Wording(*texts[row], language=language))
