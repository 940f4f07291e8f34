"""How far each storyline belongs to each desk, from what its keywords mean and the places that it names."""

from collections.abc import Mapping, Sequence
from itertools import islice

import numpy as np
from scipy.sparse import csr_array
from scipy.special import softmax

from conspectus.analysis.headings.desks_list import POLITICS, WORLD, desks, lineage, places
from conspectus.analysis.topics.bags import unit
from conspectus.analysis.topics.keywords import Profile
from conspectus.annotate.mentions.gazetteer import homelands
from conspectus.languages.english import ENGLISH
from conspectus.models.encoder import Encoder
from conspectus.models.vectors import word_vectors

_KEYWORDS = 14
_WORDS = 0.6
"""The weight of a storyline's many single words, beside that of its keywords read together."""
_TOPIC = 0.3
"""The weight of the other storylines of its topics."""
_DOUBT = 0.05
"""A desk whose score is lower by this much is e times less likely."""
_UNPLACED = 0.08
"""Names of places that weigh less than this in a storyline's mean vector are mentions in passing."""
_ABROAD = 0.08
"""What is added to the score of politics and world news where a storyline is plainly set abroad.

World news loses as much where it names no foreign place.
"""
_RARE = 0.05
"""The fewer articles a broad desk has the less likely it is, and the more so below this share."""
_HOME = 0.25
"""The least share of the political news that a corpus's own country has."""


def subject_scores(
    words: Sequence[Profile], spelling: Mapping[str, str], topics: np.ndarray, model: str, encode: Encoder
) -> np.ndarray:
    """A row for each storyline and a column for each desk. `topics` counts its articles in each topic."""
    subjects = [subject for desk in desks().values() for subject in desk.about]
    keywords = [", ".join(spelling[key] for key in islice(own, _KEYWORDS)) for own in words]
    read = encode([*subjects, *keywords])
    cues = unit(
        np.array([word_vectors(subject.lower().split(", "), model).sum(axis=0) for subject in subjects])
    )
    likeness = (
        read[len(subjects) :] @ read[: len(subjects)].T + _WORDS * _meanings(words, spelling, model) @ cues.T
    )
    ends = np.cumsum([len(desk.about) for desk in desks().values()])
    scores = np.stack([own.max(axis=1, initial=-1) for own in np.split(likeness, ends[:-1], axis=1)], axis=1)
    typical = (topics / topics.sum(axis=0).clip(1)).T @ scores
    return (scores + _TOPIC * (topics / topics.sum(axis=1, keepdims=True)) @ typical).round(4)


def _meanings(words: Sequence[Profile], spelling: Mapping[str, str], model: str) -> np.ndarray:
    stems = sorted({key for own in words for key in own})
    vectors = word_vectors([spelling[key] for key in stems], model)
    rows = {key: row for row, key in enumerate(stems)}
    return unit(
        np.array([np.array(list(own.values())) @ vectors[[rows[key] for key in own]] for own in words])
    )


def settings_of(sums: csr_array, stems: np.ndarray) -> np.ndarray:
    """How much the names of each place weigh in the sum of each storyline's vectors."""
    columns = []
    for place in places().values():
        named = [word for word, country in homelands().items() if country in place.countries]
        named += [*(name for name in place.countries if " " not in name), *place.words.split()]
        keys = {ENGLISH.stem(word.lower()) for word in named}
        columns.append(sums @ np.array([key in keys for key in stems], np.float32))
    return np.stack(columns, axis=1)


def home_of(scores: np.ndarray, settings: np.ndarray, sizes: np.ndarray, earlier: str | None) -> str | None:
    """The country whose politics the corpus mostly reports, if there is one. Last edition's counts double."""
    political = softmax(scores / _DOUBT, axis=1) @ _within(POLITICS) * sizes
    held = political @ _where(settings) / max(political.sum(), 1e-9)
    shares = {
        name: share * (1 + (name == earlier))
        for (name, place), share in zip(places().items(), held, strict=True)
        if place.politics
    }
    best = max(shares, key=shares.__getitem__)
    return best if shares[best] >= _HOME else None


def affinities(scores: np.ndarray, settings: np.ndarray, sizes: np.ndarray, home: str | None) -> np.ndarray:
    """Each storyline's share in each desk, less that in the desk's sides. A row sums to 1."""
    foreign = np.array([name != home for name in places()])
    covers = np.array([[place.desk == name for name in desks()] for place in places().values()])
    local = np.array([desk.local for desk in desks().values()])
    # A war or a summit is foreign news even if the home country takes part.
    political, worldly = _where(settings) * foreign, _where(settings * foreign)
    abroad = np.outer(political.sum(axis=1), local) - np.outer(1 - worldly.sum(axis=1), _within(WORLD))
    shares = softmax((scores + _ABROAD * abroad) / _DOUBT, axis=1)
    kept, sent = shares.copy(), np.zeros_like(settings, dtype=float)
    for subjects, where in ((_within(POLITICS), political), (_within(WORLD), worldly)):
        kept[:, subjects] *= 1 - where.sum(axis=1, keepdims=True)
        sent += shares[:, subjects].sum(axis=1, keepdims=True) * where
    return _with_prior(kept + sent @ covers, sizes)


def _with_prior(shares: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """On a business wire, a storyline on television stations is business: a desk that is rare is less likely."""
    broadest = np.array([lineage(name)[-1] for name in desks()])
    held = sizes @ shares @ (broadest[:, None] == broadest) / sizes.sum()
    shares = shares * np.minimum(1, held / _RARE) * np.sqrt(held.clip(_RARE))
    return shares / shares.sum(axis=1, keepdims=True)


def _within(name: str) -> np.ndarray:
    return np.array([name in lineage(desk) for desk in desks()])


def _where(settings: np.ndarray) -> np.ndarray:
    """The chance that each storyline is set in each place. What a row lacks of 1 is that of none."""
    return settings**3 / ((settings**3).sum(axis=1, keepdims=True) + _UNPLACED**3)
