"""The hierarchy of topics: clusters, split until they are small enough."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
from scipy.sparse import csr_array

from conspectus.settings.topics import Topics
from conspectus.topics.bags import Bags, groups_of, tfidf
from conspectus.topics.keywords import Profile, profile
from conspectus.topics.partition import partition
from conspectus.topics.rules import even_runs, split_limit, subtopic_count, topic_count


@dataclass
class Cluster:
    """The root, whose id is empty, holds all articles."""

    rows: np.ndarray
    probability: np.ndarray
    id: str = ""
    profile: Profile = field(default_factory=dict)
    children: list["Cluster"] = field(default_factory=list)
    issued: int = 0
    """How many ids its children have ever been given."""

    def walk(self) -> Iterator["Cluster"]:
        yield self
        for child in self.children:
            yield from child.walk()

    def cut(self, parts: int) -> list["Cluster"]:
        return [Cluster(self.rows[run], self.probability[run]) for run in even_runs(self.probability, parts)]


@dataclass(frozen=True)
class _Grower:
    bags: Bags
    weights: csr_array
    settings: Topics
    seed: int

    def parts(self, parent: Cluster, k: int) -> list[Cluster]:
        labels, probability = partition(self.bags.counts[parent.rows], k, self.settings, self.seed)
        return [Cluster(parent.rows[group], probability[group]) for group in groups_of(labels)]

    def split(self, parent: Cluster, limit: int, oversize: str) -> None:
        k = subtopic_count(len(parent.rows), limit)
        if k == 1:
            return
        parts = self.parts(parent, k)
        if len(parts) == 1:
            parts = parent.cut(k)
        if oversize == "cut":
            parts = [run for part in parts for run in part.cut(subtopic_count(len(part.rows), limit))]
        self.adopt(parent, parts)
        if oversize == "split":
            for part in parts:
                self.split(part, limit, "cut")

    def adopt(self, parent: Cluster, parts: list[Cluster]) -> None:
        """Describe the parts, give them ids and make them the parent's children."""
        total = self.weights[parent.rows].sum(axis=0)
        for part in parts:
            own = self.weights[part.rows].sum(axis=0)
            rest = (total - own).clip(0) / max(1, len(parent.rows) - len(part.rows))
            part.profile = profile(own / len(part.rows), rest, self.bags.stems)
        parent.children = sorted(parts, key=lambda part: (-len(part.rows), part.rows[0]))
        for part in parent.children:
            parent.issued += 1
            part.id = f"{parent.id}-{parent.issued}" if parent.id else f"t{parent.issued}"


def grow_tree(bags: Bags, settings: Topics, seed: int) -> Cluster:
    """Cluster all articles into topics, and the large topics into subtopics."""
    n = bags.counts.shape[0]
    grower = _Grower(bags, tfidf(bags.counts), settings, seed)
    root = Cluster(np.arange(n), np.ones(n))
    grower.adopt(root, grower.parts(root, topic_count(n, settings.k)))
    limit = split_limit([len(topic.rows) for topic in root.children], settings)
    for topic in root.children:
        grower.split(topic, limit, settings.oversize)
    return root
