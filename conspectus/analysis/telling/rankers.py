"""The three linear rankers that choose what is told. `training/telling.py` fits them on journalists' timelines."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import polars as pl

FILE = Path(__file__).with_name("rankers.tsv")
_WORD = "word:"


@dataclass(frozen=True)
class Ranker:
    features: Mapping[str, float]
    words: Mapping[str, float]
    """What each common English word adds to a sentence that has it."""

    def scores(self, features: pl.DataFrame, worded: np.ndarray | float = 0.0) -> np.ndarray:
        """One for each row of `features`, whose words add what is `worded`."""
        values = np.column_stack([features[name].to_numpy() for name in self.features])
        return (values @ np.array(list(self.features.values())) + worded).round(4)

    def weights_of(self, words: Sequence[str]) -> np.ndarray:
        return np.array([self.words.get(word, 0.0) for word in words])


@dataclass(frozen=True)
class Rankers:
    statement: Ranker
    """How likely a sentence from anywhere in a storyline is to state one of its turning points."""
    entry: Ranker
    """Which of a story's sentences tells it best."""
    story: Ranker
    """Which of a storyline's stories belong in its timeline."""

    def as_text(self) -> str:
        lines = [
            f"{name}\t{key}\t{weight:.3f}\n"
            for name, ranker in vars(self).items()
            for key, weight in {**ranker.features, **{_WORD + w: v for w, v in ranker.words.items()}}.items()
        ]
        return "".join(lines)


@cache
def shipped() -> Rankers:
    rows = [line.split("\t") for line in FILE.read_text("utf-8").splitlines() if not line.startswith("#")]

    def ranker(name: str) -> Ranker:
        weights = {key: float(weight) for own, key, weight in rows if own == name}
        words = {key.removeprefix(_WORD): weights.pop(key) for key in list(weights) if key.startswith(_WORD)}
        return Ranker(weights, words)

    return Rankers(ranker("statement"), ranker("entry"), ranker("story"))
