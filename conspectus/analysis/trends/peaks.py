"""The period in which a subject's share is too high to be chance."""

from collections.abc import Sequence

from conspectus.analysis.trends.fisher import chance_of_at_least

_FALSE_ALARM = 0.05
"""At most this is the chance that a report gives a peak to any name, or to any storyline, when there is none."""
_LEAST = 3
"""Fewer articles make no peak, however rare their subject."""


def peak_of(hits: Sequence[int], sizes: Sequence[int], subjects: int, least_size: int = 1) -> int | None:
    """The place of the highest share among those that are above the rest by more than chance.

    Each period is set against all others by Fisher's exact test, shared out among the periods and the `subjects`.
    """
    tested = [at for at, size in enumerate(sizes) if size >= least_size]
    total, marked = sum(sizes), sum(hits)
    above = [
        at
        for at in tested
        if hits[at] >= _LEAST
        and chance_of_at_least(hits[at], total, marked, sizes[at]) < _FALSE_ALARM / (len(tested) * subjects)
    ]
    return max(above, key=lambda at: (hits[at] / sizes[at], hits[at]), default=None)
