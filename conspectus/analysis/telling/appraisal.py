"""A storyline's sentences and stories with their features, and with the scores that the rankers give them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from conspectus.analysis.telling.dossier import Dossier
from conspectus.analysis.telling.pools import pooled
from conspectus.analysis.telling.rankers import Ranker, Rankers
from conspectus.analysis.telling.sentence_features import own_features, pool_features, words_of
from conspectus.analysis.telling.story_features import story_features


@dataclass(frozen=True)
class Evidence:
    """All that is known of a storyline before any ranker has seen it. Training starts from this too."""

    dossier: Dossier
    stories: pl.DataFrame
    """`story` and `day`."""
    named: pl.DataFrame
    whole_days: bool

    @cached_property
    def own(self) -> pl.DataFrame:
        return own_features(self.dossier)

    @cached_property
    def pool(self) -> pl.DataFrame:
        """`sentence`, `pool` and the features of each sentence that could tell a story."""
        pool = pooled(self.dossier, self.stories, whole_days=self.whole_days)
        rows = pool["sentence"].to_numpy()
        return pool.hstack(self.own[rows]).hstack(pool_features(self.dossier, rows, pool["pool"].to_numpy()))

    def sentence_scores(self, statement: Ranker, entry: Ranker) -> tuple[np.ndarray, np.ndarray]:
        """Those of all sentences as statements, and of the pooled ones as entries."""
        words = list(dict.fromkeys([*statement.words, *entry.words]))
        held, rows = words_of(self.dossier, words), self.pool["sentence"].to_numpy()
        return (
            statement.scores(self.own, held @ statement.weights_of(words)),
            entry.scores(self.pool, (held @ entry.weights_of(words))[rows]),
        )

    def story_features(self, statements: np.ndarray, entries: np.ndarray) -> pl.DataFrame:
        pool = self.pool.with_columns(entry=entries, statement=statements[self.pool["sentence"].to_numpy()])
        return story_features(self.dossier, self.own, pool, self.named, whole_days=self.whole_days)


@dataclass(frozen=True)
class Appraisal:
    statements: np.ndarray
    """A score for each sentence."""
    entries: pl.DataFrame
    """`story`, `sentence` and `score`, the best first."""
    stories: pl.DataFrame
    """`story`, `day` and `merit`, the best first. Merits are log odds, up to a constant of the storyline."""


def appraise(evidence: Evidence, rankers: Rankers) -> Appraisal:
    statements, entries = evidence.sentence_scores(rankers.statement, rankers.entry)
    features, ids = evidence.story_features(statements, entries), evidence.stories["story"]
    pool = evidence.pool.select("sentence", story=ids.gather(evidence.pool["pool"]), score=entries)
    stories = features.select("day", story=ids.gather(features["pool"]), merit=rankers.story.scores(features))
    return Appraisal(
        statements,
        pool.sort("score", descending=True, maintain_order=True),
        stories.sort("merit", descending=True, maintain_order=True),
    )
