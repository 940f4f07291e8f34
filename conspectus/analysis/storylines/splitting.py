"""Parting a storyline that is two affairs, or a loose theme with an affair in it.

A group's marks are the stems that nearly all its articles have and few others do. One affair has marks of its
own, such as "Brexit". Two that share only a trade's words, such as "judge" and "court", are better marked apart.
A group's clarity, from 0 to 1, is the cosine between being in it and having its best marks.
"""

from collections.abc import Container

import numpy as np
from scipy.sparse import csr_array

from conspectus.analysis.topics.bags import document_frequency, groups_of, membership, unit_rows

_STRESS = 1.5
"""The power of a stem's weight, so that a passing mention counts for little."""
_MARKS, _STEMS, _SEEDS = 2, 300, 60
"""A group is judged by so many of its storyline's stems, and so many of those are tried as the start of one."""
_CLEAR = 0.62
"""One side must be as clear as this, or a theme would be cut into lesser themes."""
_UNLIKE = 0.6
"""The sides may be at most this alike. In a small corpus, a few articles share a rare stem or two by chance."""
_UNMISTAKABLE = 0.85
"""If most of a storyline is as clear as this, the rest only borrows its marks, and loses nothing by a cut."""
_COST, _COST_EACH = 0.8, 0.1
"""The clarity, summed over articles, that a cut must add: in all, and for each article of the smaller side."""
_HABIT = 0.5
"""A cut costs this much less if the last edition made it, and this much more if not."""
_STAY, _SMALL = 1.05, 2
"""An article moves to a centre that is this many times nearer. It takes more to leave a few, whose centre is rough."""


def as_marks(vectors: csr_array) -> csr_array:
    """Columns of unit length: a group's sum, over the root of its size, is then its cosine with each stem."""
    marks = vectors.power(_STRESS)
    marks.data /= np.sqrt(np.bincount(marks.indices, marks.data**2))[marks.indices]
    return marks


def parted(
    labels: np.ndarray,
    vectors: csr_array,
    earlier: np.ndarray,
    least: int,
    grain: float,
    only: Container[int] | None = None,
) -> np.ndarray:
    """The labels, with a new one for each affair of `least` articles or more that is clearer on its own.

    If some labels are given, `only` those are looked at.
    """
    marks, labels = as_marks(vectors), labels.copy()
    waiting = [rows for rows in groups_of(labels) if labels[rows[0]] >= 0]
    waiting = [rows for rows in waiting if only is None or labels[rows[0]] in only]
    while waiting:
        rows = waiting.pop()
        if len(rows) < 2 * least:
            continue
        inside = _best_cut(vectors[rows], marks[rows], earlier[rows], least, grain)
        if inside.any():
            labels[rows[inside]] = labels.max() + 1
            waiting += [rows[inside], rows[~inside]]
    return labels


def settled(labels: np.ndarray, vectors: csr_array, cosines: csr_array, earlier: np.ndarray) -> np.ndarray:
    """The labels after each article has gone to the clearly nearest of its own and its neighbours' storylines.

    It is harder to move from among those that it was with in the last edition, and easier to move back to them.
    """
    stressed, members = unit_rows(vectors.power(_STRESS)), membership(labels)
    centres, suitors = members @ stressed, csr_array(members @ cosines.T + members)
    best, moved = np.zeros(len(labels)), labels.copy()
    for label in np.unique(labels[labels >= 0]):
        rows = suitors.indices[suitors.indptr[label] : suitors.indptr[label + 1]]
        rows = rows[labels[rows] >= 0]
        centre, own = centres[[label]].toarray()[0], labels[rows] == label
        sums = stressed[rows] @ centre
        nearness = (sums - own) / np.sqrt((centre @ centre - own * (2 * sums - 1)).clip(1e-3))
        was = np.bincount(earlier[rows[own]] + 1).argmax() - 1
        nearness *= np.where(own, _STAY + _SMALL / own.sum(), 1) * np.where(
            (earlier[rows] == was) & (was >= 0), 1 + _HABIT, 1
        )
        nearer = nearness > best[rows]
        best[rows[nearer]], moved[rows[nearer]] = nearness[nearer], label
    return moved


def _best_cut(
    vectors: csr_array, marks: csr_array, earlier: np.ndarray, least: int, grain: float
) -> np.ndarray:
    """Which of a storyline's articles should leave it: none, if no cut pays."""
    n, vectors, marks = len(earlier), _narrow(vectors), _narrow(marks)
    telling = marks.sum(axis=0) * np.sqrt(marks.power(2).sum(axis=0))
    stems = marks[:, np.argsort(-telling, kind="stable")[:_STEMS]].toarray()
    before = np.unique(earlier[earlier >= 0])[:, None] == earlier
    cuts = np.vstack([_drawn_in(np.vstack([_seeds(stems), before]), vectors), before])
    cuts = cuts[np.minimum(cuts.sum(axis=1), n - cuts.sum(axis=1)) >= least]
    if not len(cuts) or stems.shape[1] < _MARKS:
        return np.zeros(n, bool)
    sizes, sums, total = cuts.sum(axis=1), cuts @ stems, stems.sum(axis=0, keepdims=True)
    inner, outer, whole = _clarity(sums, sizes), _clarity(total - sums, n - sizes), _clarity(total, n)
    rest = (n - sizes) * (outer - whole)
    gain = sizes * (inner - whole) + np.where((inner >= _UNMISTAKABLE) & (2 * sizes > n), rest.clip(0), rest)
    habit = _habit(cuts, before)
    cost = (_COST + _COST_EACH * np.minimum(sizes, n - sizes)) * (1 + _HABIT * habit) / grain
    strictness = 1 + _HABIT / 10 * habit
    paying = (gain > cost) & (np.maximum(inner, outer) >= _CLEAR * strictness)
    if paying.any():
        paying[paying] = _likeness(cuts[paying], vectors) <= _UNLIKE / strictness[paying]
    margins = (gain - cost) * paying
    return cuts[margins.argmax()] & (margins.max() > 0)


def _narrow(rows: csr_array) -> csr_array:
    """Without the columns that they do not use. Enough are left to choose the stems from."""
    used = document_frequency(rows) > 0
    used[:_STEMS] = True
    columns = np.cumsum(used, dtype=np.int32) - 1
    return csr_array((rows.data, columns[rows.indices], rows.indptr), (rows.shape[0], columns[-1] + 1))


def _clarity(sums: np.ndarray, sizes: np.ndarray | int) -> np.ndarray:
    return np.sort(sums, axis=1)[:, -_MARKS:].mean(axis=1) / np.sqrt(sizes)


def _seeds(stems: np.ndarray) -> np.ndarray:
    """For each of the stems that best mark some of the articles, which those are."""
    ranked = -np.sort(-stems, axis=0)
    cosines = ranked.cumsum(axis=0) / np.sqrt(np.arange(1, len(stems) + 1))[:, None]
    floors = ranked[cosines.argmax(axis=0), np.arange(stems.shape[1])]
    return (stems >= floors).T[np.argsort(-cosines.max(axis=0), kind="stable")[:_SEEDS]]


def _drawn_in(cuts: np.ndarray, vectors: csr_array) -> np.ndarray:
    """The cuts after each article has twice gone to the side with the nearer centre, itself left out."""
    for _ in range(2):
        to_inside, to_outside = _cosine_sums(cuts, vectors)
        cuts = _pull(to_inside, cuts) > _pull(to_outside, ~cuts)
    return cuts


def _cosine_sums(cuts: np.ndarray, vectors: csr_array) -> tuple[np.ndarray, np.ndarray]:
    """For each cut and article, the sum of its cosines with the others inside, and with those outside."""
    own = vectors.power(2).sum(axis=1)
    to_inside = (vectors @ (vectors.T @ cuts.T.astype(np.float32))).T - own * cuts
    return to_inside, vectors @ vectors.sum(axis=0) - own - to_inside


def _likeness(cuts: np.ndarray, vectors: csr_array) -> np.ndarray:
    """The mean cosine across each cut, as a share of that within its closer side."""
    to_inside, to_outside = _cosine_sums(cuts, vectors)
    inside, outside = cuts.sum(axis=1), (~cuts).sum(axis=1)
    within = np.maximum(
        (to_inside * cuts).sum(axis=1) / (inside * (inside - 1)),
        (to_outside * ~cuts).sum(axis=1) / (outside * (outside - 1)),
    )
    return (to_outside * cuts).sum(axis=1) / (inside * outside) / within.clip(1e-6)


def _pull(sums: np.ndarray, sides: np.ndarray) -> np.ndarray:
    """How near each article is to each side's centre, from the sum of its cosines with that side's others."""
    sizes = sides.sum(axis=1, keepdims=True)
    means = sums / (sizes - sides).clip(1)
    return means - (means * sides).sum(axis=1, keepdims=True) / sizes.clip(1) / 2


def _habit(cuts: np.ndarray, before: np.ndarray) -> np.ndarray:
    """From -1 for a cut between earlier storylines to 1 for a cut through one; 0 where a side is all new."""
    inside, outside = (
        sides.astype(float) @ before.T / sides.sum(axis=1, keepdims=True) for sides in (cuts, ~cuts)
    )
    return 2 * (inside * outside).sum(axis=1) - inside.sum(axis=1) * outside.sum(axis=1)
