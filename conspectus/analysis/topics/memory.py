"""What an edition remembers of its topics, and how the next one takes over their ids."""

from dataclasses import dataclass, field

import numpy as np
import polars as pl

from conspectus.analysis.topics.bags import compact
from conspectus.analysis.topics.cluster import Cluster
from conspectus.analysis.topics.keywords import keywords, likeness
from conspectus.analysis.topics.warm import Carried
from conspectus.earlier_releases import turnover_of

_LEAST_CARRIED = 0.1
"""With a smaller share of the articles carried over, clusters are made afresh and then matched."""
_RECHECK = 0.05
"""Clusters are compared with fresh ones once this share of the articles has come or gone since the last time."""
_YOUNG = 3
_ALIKE = 0.4

_TOPICS = pl.Schema(
    {
        "id": pl.String(),
        "parent": pl.String(),
        "size": pl.Int64(),
        "issued": pl.Int64(),
        "age": pl.Int64(),
        "keywords": pl.List(pl.String),
        "stems": pl.List(pl.String),
        "weights": pl.List(pl.Float32),
    }
)


@dataclass(frozen=True)
class Memory:
    """The previous edition's clusters by id, whose `rows` are those of their articles that are still here."""

    clusters: dict[str, Cluster] = field(default_factory=dict)
    warm: bool = False
    """Whether they were made with the same settings, and so can be carried on."""
    turnover: float = 1
    """The share of the articles that came or went since they were last compared with fresh clusters."""
    articles: int = 0
    """How many there are now."""

    @property
    def recheck(self) -> bool:
        return not self.warm or self.turnover >= _RECHECK

    def children(self, parent: Cluster) -> list[Cluster]:
        return self.clusters[parent.id].children if parent.id in self.clusters else []

    def carried(self, parent: Cluster) -> Carried | None:
        """Where the parent's articles were, if enough of them were there."""
        labels, young = np.full(len(parent.rows), -1), np.zeros(len(parent.rows), dtype=bool)
        probability = np.zeros(self.articles)
        for label, child in enumerate(self.children(parent)):
            held = np.isin(parent.rows, child.rows)
            labels[held], young[held], probability[child.rows] = label, child.age < _YOUNG, child.probability
        if not self.warm or np.mean(labels >= 0) < _LEAST_CARRIED:
            return None
        known = None if np.isnan(probability).any() else probability[parent.rows]
        return Carried(compact(labels), young, self.recheck, known)

    def christen(self, parent: Cluster) -> None:
        """Give each child the id of the earlier cluster that it continues, or else one never used before."""
        earlier = self.children(parent)
        if parent.id in self.clusters:
            parent.issued = self.clusters[parent.id].issued
        if earlier:
            from scipy.optimize import linear_sum_assignment  # slow to import, and only editions need it

            known = np.concatenate([cluster.rows for cluster in earlier])
            kinship = np.array([[_kinship(now, then, known) for then in earlier] for now in parent.children])
            for row, column in zip(*linear_sum_assignment(kinship, maximize=True), strict=True):
                if kinship[row, column]:
                    parent.children[row].id = earlier[column].id
                    parent.children[row].age = earlier[column].age + 1
        for child in parent.children:
            if not child.id:
                parent.issued += 1
                child.id = f"{parent.id}-{parent.issued}" if parent.id else f"t{parent.issued}"


def _kinship(now: Cluster, then: Cluster, known: np.ndarray) -> float:
    """0, unless the clusters have much the same words, or much the same articles."""
    alike = likeness(now.profile, then.profile)
    shared = int(np.isin(now.rows, then.rows).sum())
    overlap = shared / max(1, np.isin(now.rows, known).sum() + len(then.rows) - shared)
    continues = alike >= _ALIKE or (overlap >= 0.5 and shared >= len(now.rows) / 3)
    return alike + 2 * overlap if continues else 0.0


def remember(root: Cluster, spelling: dict[str, str], recipe: str, memory: Memory) -> pl.DataFrame:
    """A row for each cluster, parents first. `recipe` is K and the other settings that shaped them."""
    parents = {child.id: cluster.id for cluster in root.walk() for child in cluster.children}
    rows = [
        (
            cluster.id,
            parents.get(cluster.id),
            len(cluster.rows),
            cluster.issued,
            cluster.age,
            keywords(cluster.profile, spelling),
            list(cluster.profile),
            list(cluster.profile.values()),
        )
        for cluster in root.walk()
    ]
    return pl.DataFrame(rows, schema=_TOPICS, orient="row").with_columns(
        recipe=pl.lit(recipe), turnover=pl.lit(0.0 if memory.recheck else memory.turnover)
    )


def earlier_count(topics: pl.DataFrame | None) -> int | None:
    """The K of the edition that left this table."""
    return None if topics is None else int(topics["recipe"][0].split()[0])


def recall(
    topics: pl.DataFrame | None, members: pl.DataFrame | None, records: pl.Series, recipe: str
) -> Memory:
    """From the table of `remember` and the members (record, leaf, probability), for an edition on `records`.

    The probability is that in the leaf. Any other is NaN.
    """
    if topics is None or members is None:
        return Memory()
    if "probability" not in members.columns:
        members = members.with_columns(probability=np.nan)
    here = records.to_frame().with_row_index("row").join(members, on="record", maintain_order="left")
    clusters: dict[str, Cluster] = {}
    for row in topics.iter_rows(named=True):
        own = here.filter((pl.col("leaf") + "-").str.starts_with(row["id"] + "-"))
        probability = np.where(own["leaf"] == row["id"], own["probability"], np.nan)
        profile = dict(zip(row["stems"], row["weights"], strict=True))
        clusters[row["id"]] = Cluster(
            own["row"].to_numpy(), probability, row["id"], profile, [], row["issued"], row["age"]
        )
        if row["parent"] is not None:
            clusters[row["parent"]].children.append(clusters[row["id"]])
    turnover = turnover_of(topics) + 1 - here.height / max(len(records), members.height)
    return Memory(clusters, warm=topics["recipe"][0] == recipe, turnover=turnover, articles=len(records))
