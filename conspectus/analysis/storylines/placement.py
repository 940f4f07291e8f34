"""Placing each storyline, whole, in one section."""

import numpy as np
from scipy.sparse import csr_array

from conspectus.analysis.topics.bags import compact, heaviest, unit_rows

_MISPLACED = 10
"""A storyline leaves last edition's section only for one that suits it this many times better."""
_MOVES = 0.08
"""Misplaced storylines wait for another night once this share of the articles has changed section."""
_STEMS, _ROWS = 100, 2_000
_SPARED = 0.25
"""A topic that would have no section takes a storyline of which it holds this share."""


def place(
    storylines: np.ndarray, topics: np.ndarray, earlier: np.ndarray, *, every_topic: bool
) -> tuple[np.ndarray, np.ndarray]:
    """Each article's storyline (-1 if unrelated) and section, from its storyline, topic and `earlier` section.

    A storyline goes to the topic of most of its articles. With `every_topic`, each topic is given one.
    """
    storylines, k = storylines.copy(), topics.max() + 1
    held = counts(storylines, topics, k)
    before = counts(storylines, earlier, k)
    homes = settled(held, before)
    if every_topic:  # a section is then its topic, so a storyline that has none of it cannot wait
        homes = np.where(held[np.arange(len(homes)), homes] > 0, homes, held.argmax(axis=1))
    # Leaving a section empty to found another would only change the section's id.
    was = before.argmax(axis=1)
    renames = (
        ~np.isin(was, homes) & ~np.isin(homes, earlier) & ((before * held)[np.arange(len(was)), was] > 0)
    )
    homes = np.where(renames, was, homes)
    for topic in sorted(set(topics) - set(homes)) if every_topic else ():
        held = counts(storylines, topics, k)
        spare = np.bincount(homes, held[np.arange(len(homes)), homes] > 0, k)[homes] > 1
        share = spare * held[:, topic] / held.sum(axis=1).clip(1)
        if share.max() >= _SPARED:
            homes[share.argmax()] = topic
        else:
            storylines[topics == topic] = len(homes)
            homes = np.append(homes, topic)
    sections = np.where(storylines >= 0, homes[storylines], -1)
    # An unrelated article stays with its topic, or goes where most of that topic went.
    went = counts(topics, sections, k) + np.bincount(sections[storylines >= 0], minlength=k) / (
        len(storylines) + 1
    )
    hosts = np.where(np.isin(np.arange(k), sections), np.arange(k), went.argmax(axis=1))
    return compact(storylines), np.where(storylines >= 0, sections, hosts[topics])


def settled(suits: np.ndarray, before: np.ndarray) -> np.ndarray:
    """Each storyline's section: where most of it was `before`, unless it is new or another plainly `suits` it.

    Both tables count articles, with a row for each storyline and a column for each section.
    """
    rows, best = np.arange(len(suits)), suits.argmax(axis=1)
    was = (before + 0.01 * (best[:, None] == np.arange(before.shape[1]))).argmax(axis=1)
    homes, cost = was.copy(), before[rows, was] - before[rows, best]
    room = _MOVES * before.sum() - (before.sum() - before[rows, was].sum())
    misplaced = np.flatnonzero(suits[rows, best] > _MISPLACED * suits[rows, was])
    worth = (suits[rows, best] - suits[rows, was]) / cost.clip(1)
    for storyline in misplaced[np.argsort(-worth[misplaced], kind="stable")]:
        if cost[storyline] <= max(room, 0):
            homes[storyline], room = best[storyline], room - cost[storyline]
    return homes


def nearest_sections(
    storylines: np.ndarray, homes: np.ndarray, earlier: np.ndarray, vectors: csr_array, sums: csr_array
) -> np.ndarray:
    """Each article's section. An unrelated one keeps its `earlier` one, or else joins its nearest storyline's.

    `sums` are those of each storyline's vectors.
    """
    sections = np.where(storylines >= 0, homes[storylines], np.where(np.isin(earlier, homes), earlier, -1))
    loose = np.flatnonzero(sections < 0)
    centres = unit_rows(heaviest(sums, _STEMS))
    for first in range(0, len(loose), _ROWS):
        rows = loose[first : first + _ROWS]
        sections[rows] = homes[(vectors[rows] @ centres.T).toarray().argmax(axis=1)]
    return sections


def counts(rows: np.ndarray, columns: np.ndarray, width: int) -> np.ndarray:
    """How many articles have each pair of labels; a negative label counts nowhere."""
    table, known = np.zeros((rows.max() + 1, width)), (rows >= 0) & (columns >= 0)
    np.add.at(table, (rows[known], columns[known]), 1)
    return table
