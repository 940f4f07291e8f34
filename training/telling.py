"""Fit the rankers that choose stories and sentences, on the timelines of Entities and Timeline17.

CONSPECTUS_TEST_DATA=FOLDER python -m training.telling

It writes conspectus/analysis/telling/rankers.tsv from all subjects. `benchmarks/timelines.py` scores each subject
with rankers that were fitted here without it.
"""

import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path

import numpy as np
import polars as pl
from scipy.optimize import minimize
from scipy.sparse import csr_array, hstack, vstack
from scipy.special import expit
from sklearn.feature_extraction.text import CountVectorizer

from benchmarks.timeline_scores import Timeline, grams, overlap, subjects, terms
from conspectus.analysis.telling.appraisal import Evidence
from conspectus.analysis.telling.group import evidence_of
from conspectus.analysis.telling.rankers import FILE, Ranker, Rankers
from conspectus.analysis.telling.sentence_features import words_of
from conspectus.annotate.days import EPOCH
from conspectus.languages.english import ENGLISH
from conspectus.pipeline import advance
from conspectus.pipelines.report.digest import background_of
from conspectus.pipelines.report.stories import corpus_of
from conspectus.settings import Settings
from conspectus.store.store import Store

HEADER = """\
# Fitted by training/telling.py on timelines written by journalists: 14 subjects of Entities (Gholipour Ghalandari and
# Ifrim 2020) and 5 of Timeline17 (Tran et al. 2013). The columns are a ranker, a feature or a word, and its weight.
"""
COMMON_WORDS = 300
WORD_SCALE = 0.2
"""A word's column is this small, so that its weight is held back more than a feature's."""
SHARPNESS = 16
"""How much a better overlap with the journalist's entry raises a sentence's part of the target."""

Loss = Callable[[np.ndarray], tuple[float, np.ndarray]]
"""From the scores to the loss and its slopes."""


@dataclass(frozen=True)
class Subject:
    name: str
    evidence: Evidence
    references: Sequence[Timeline]
    states: np.ndarray
    """Whether each sentence is among those that are closest to any sentence of a journalist's."""
    overlaps: np.ndarray
    """Each pooled sentence's overlap with the entries of its day; NaN if no journalist has that day."""


def read_subjects(store: Store) -> Iterator[Subject]:
    for name, file, references in subjects():
        evidence = _evidence(store, file, references)
        yield Subject(
            name, evidence, references, _states(evidence, references), _overlaps(evidence, references)
        )


def fit(known: Sequence[Subject]) -> Rankers:
    words = _common_words(known)
    statement, entry = _statement_ranker(known, words), _entry_ranker(known, words)
    return Rankers(statement, entry, _story_ranker(known, statement, entry))


def _evidence(store: Store, file: Path, references: Sequence[Timeline]) -> Evidence:
    days = [day for reference in references for day in reference]
    settings = Settings(selection={"since": min(days), "until": max(days)}).as_timeline()
    made = advance(store, [str(file)], settings, "stories")
    [(_, evidence)] = evidence_of(
        ["timeline"], corpus_of(made, ENGLISH), background_of(made), whole_days=True
    )
    return evidence


def _states(evidence: Evidence, references: Sequence[Timeline]) -> np.ndarray:
    """Both the names and the other words must agree: names alone say who, and not what happened."""
    written = [sentence for reference in references for entry in reference.values() for sentence in entry]
    texts = evidence.dossier.sentences["text"].to_list()
    whole, plain = (_overlap_matrix(texts, written, analyzer) for analyzer in (terms, _plain_terms))
    closeness = whole.multiply(plain).max(axis=1).toarray()
    return closeness >= np.sort(closeness)[-max(60, len(texts) // 70)]


def _plain_terms(sentence: str) -> list[str]:
    return terms(" ".join(word for word in sentence.split() if word.islower()))


def _overlap_matrix(texts: list[str], written: list[str], analyzer: Callable[[str], list[str]]) -> csr_array:
    counter = CountVectorizer(analyzer=analyzer, binary=True)
    both = counter.fit_transform(texts + written)
    common, sizes = (both[: len(texts)] @ both[len(texts) :].T).tocoo(), np.diff(both.indptr)
    shares = 2 * common.data / (sizes[common.row] + sizes[len(texts) + common.col] + 4)
    return csr_array((shares, (common.row, common.col)), shape=common.shape)


def _overlaps(evidence: Evidence, references: Sequence[Timeline]) -> np.ndarray:
    def against(text: str, entry: Sequence[str]) -> float:
        words = grams([text], 1)
        nearest = max(overlap(words, grams([sentence], 1)) for sentence in entry)
        return (overlap(words, grams(entry, 1)) + nearest) / 2 + overlap(grams([text], 2), grams(entry, 2))

    found = []
    for text, number in evidence.dossier.sentences[evidence.pool["sentence"]].select("text", "day").rows():
        entries = [reference[_date(number)] for reference in references if _date(number) in reference]
        found.append(np.mean([against(text, entry) for entry in entries]) if entries else np.nan)
    return np.array(found)


def _date(number: int) -> date:
    return EPOCH + timedelta(number)


def _common_words(known: Sequence[Subject]) -> list[str]:
    """Those that are frequent even in the subjects that use them least, so that none stands for a subject."""
    shares = pl.concat(_word_shares(subject.evidence) for subject in known)
    low = pl.col("share").quantile(0.15) * (pl.len() == len(known))
    ranked = shares.group_by("word").agg(low).sort("share", "word", descending=[True, False])
    return sorted(ranked.filter(~pl.col("word").str.contains(r"\d"))["word"].head(COMMON_WORDS))


def _word_shares(evidence: Evidence) -> pl.DataFrame:
    words = [mark + word for word in set(evidence.dossier.tokens.words) for mark in ("", "^")]
    counts = words_of(evidence.dossier, words).astype(int).sum(axis=0)
    return pl.DataFrame({"word": words, "share": counts / counts.sum()}).filter(counts > 0)


def _design(features: pl.DataFrame, held: csr_array) -> csr_array:
    return hstack([csr_array(features.to_numpy()), WORD_SCALE * held.astype(float)], format="csr")


def _statement_ranker(known: Sequence[Subject], words: list[str]) -> Ranker:
    blocks, labels = [], []
    for subject in known:
        # Every third of the other sentences is plenty.
        used = subject.states | (np.arange(len(subject.states)) % 3 == 0)
        blocks.append(_design(subject.evidence.own, words_of(subject.evidence.dossier, words))[used])
        labels.append(subject.states[used].astype(float))
    return _ranker(known[0].evidence.own.columns, words, _logistic(blocks, labels, penalty=2))


def _entry_ranker(known: Sequence[Subject], words: list[str]) -> Ranker:
    """A softmax over each day's sentences."""
    blocks, overlaps, days, weights = [], [], [], list[float]()
    names = known[0].evidence.pool.drop("sentence", "pool").columns
    for subject in known:
        used, evidence = np.isfinite(subject.overlaps), subject.evidence
        pools, numbers = np.unique(evidence.pool["pool"].to_numpy()[used], return_inverse=True)
        held = words_of(evidence.dossier, words)[evidence.pool["sentence"].to_numpy()]
        blocks.append(_design(evidence.pool.select(names), held)[used])
        overlaps.append(subject.overlaps[used])
        days.append(numbers + len(weights))
        weights += [4 / np.sqrt(len(pools))] * len(pools)
    day = np.concatenate(days)

    def shares(scores: np.ndarray) -> np.ndarray:
        raised = np.exp(scores - scores.max())
        return raised / np.bincount(day, raised)[day]

    target, weight = shares(SHARPNESS * np.concatenate(overlaps)), np.array(weights)[day]

    def loss(scores: np.ndarray) -> tuple[float, np.ndarray]:
        found = shares(scores)
        return -(weight * target * np.log(found + 1e-300)).sum(), weight * (found - target)

    return _ranker(names, words, _minimized(vstack(blocks, format="csr"), loss, penalty=1))


def _story_ranker(known: Sequence[Subject], statement: Ranker, entry: Ranker) -> Ranker:
    blocks, labels = [], []
    for subject in known:
        evidence = subject.evidence
        features = evidence.story_features(*evidence.sentence_scores(statement, entry))
        votes = [
            [day in reference for reference in subject.references if min(reference) <= day <= max(reference)]
            for day in map(_date, features["day"])
        ]
        features = features.drop("pool", "day")
        blocks.append(csr_array(features.to_numpy()))
        labels.append(np.array([np.mean(own or [0]) for own in votes]))
    return _ranker(features.columns, [], _logistic(blocks, labels, penalty=3))


def _logistic(blocks: list[csr_array], labels: list[np.ndarray], penalty: float) -> np.ndarray:
    """Each subject has an intercept of its own, and one with many positive rows does not drown the others."""
    subject = np.repeat(np.arange(len(blocks)), [len(own) for own in labels])
    label = np.concatenate(labels)
    weight = 4 / np.sqrt(np.bincount(subject, label))[subject]
    # A large column is all but free of the penalty.
    intercepts = csr_array((np.full(len(label), 10.0), (np.arange(len(label)), subject)))

    def loss(scores: np.ndarray) -> tuple[float, np.ndarray]:
        return (weight * (np.logaddexp(0, scores) - label * scores)).sum(), weight * (expit(scores) - label)

    return _minimized(hstack([vstack(blocks), intercepts], format="csr"), loss, penalty)[: -len(blocks)]


def _minimized(design: csr_array, loss: Loss, penalty: float) -> np.ndarray:
    def objective(weights: np.ndarray) -> tuple[float, np.ndarray]:
        value, slopes = loss(design @ weights)
        return value + penalty * weights @ weights / 2, design.T @ slopes + penalty * weights

    return minimize(
        objective, np.zeros(design.shape[1]), jac=True, method="L-BFGS-B", options={"maxiter": 200}
    ).x


def _ranker(names: Sequence[str], words: Sequence[str], weights: np.ndarray) -> Ranker:
    own, worded = weights[: len(names)].round(3), (WORD_SCALE * weights[len(names) :]).round(3)
    return Ranker(dict(zip(names, own.tolist(), strict=True)), dict(zip(words, worded.tolist(), strict=True)))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        FILE.write_text(HEADER + fit(list(read_subjects(Store(scratch)))).as_text(), "utf-8")
