"""When a sentence's event happened, as far as the other articles show, and whether they have overtaken it."""

import re
from collections.abc import Sequence

import numpy as np

from conspectus.analysis.telling.dossier import Dossier
from conspectus.languages.language import Language

_YEAR = 365
_RETELLS, _SURELY = 0.3, 0.4
"""The cosine of two sentences that are on one matter, and of two that tell the same event."""
_MOST_STEMS = 0.5


def retellers(dossier: Dossier, rows: np.ndarray, least: float = _RETELLS) -> np.ndarray:
    """For each of these sentences (a row), the other articles (columns) that have a sentence much like it."""
    cosines = (dossier.vectors[rows] @ dossier.vectors_by_stem).tocoo()
    alike = cosines.data >= least
    found = np.zeros((len(rows), dossier.articles.height), bool)
    found[cosines.row[alike], dossier.owners[cosines.col[alike]]] = True
    found[np.arange(len(rows)), dossier.owners[rows]] = False
    return found


def likely_days(dossier: Dossier, rows: Sequence[int]) -> np.ndarray:
    """For putting sentences in order, and never shown. It is NaN where nothing tells.

    A sentence that gives no day of its own has that of the first article that says much the same.
    """
    sentences = dossier.sentences[list(rows)]
    articles = dossier.articles["day"].cast(float).to_numpy()
    first = np.fmin.reduce(np.where(retellers(dossier, np.array(rows), _SURELY), articles, np.nan), axis=1)
    own = np.fmin(first, articles[dossier.owners[list(rows)]])
    stated = sentences["day"].cast(float).to_numpy()
    certain = (sentences["named"] | (sentences["position"] < 2)).to_numpy() & ~np.isnan(stated)
    long_ago = sentences["text"].str.contains(dossier.language.calendar.other_year.pattern).to_numpy()
    return np.where(certain, stated, own - _YEAR * long_ago)


def is_overtaken(dossier: Dossier, row: int) -> bool:
    """Whether later articles on the same matter count something otherwise, as with a death toll, and none alike."""
    sentences = dossier.sentences
    own, published = _figures(sentences["text"][row], dossier.language), sentences["published"][row]
    if not own or published is None:
        return False
    vector = dossier.vectors[[row]]
    holders = dossier.vectors_by_stem[vector.indices]
    # In a storyline on one event, its words are too common to weigh in a cosine.
    shared = np.bincount(holders.indices, minlength=sentences.height)
    alike = (vector.data @ holders >= _RETELLS) | (shared >= _MOST_STEMS * shared[row])
    later = sentences["text"].filter(alike & (sentences["published"].to_numpy() > published))
    figures = {figure for text in later for figure in _figures(text, dossier.language)}
    changed = {thing for _, thing in figures - own} - {thing for _, thing in figures & own}
    return any(thing in changed for _, thing in own)


def _figures(text: str, language: Language) -> set[tuple[str, str]]:
    """Each number with the word after it."""
    stop = language.stop_words
    found = re.findall(
        rf"(?<![\w.,$£€-])(\d{{1,3}}(?:,\d{{3}})*|{language.cues.number.pattern}) ([a-z]{{3,}})", text
    )
    return {(number, thing) for number, thing in found if thing not in stop}
