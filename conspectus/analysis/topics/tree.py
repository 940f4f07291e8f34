"""The hierarchy of topics: clusters, split until they are small enough."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from conspectus.analysis.topics.bags import Bags, groups_of, tfidf
from conspectus.analysis.topics.cluster import Cluster
from conspectus.analysis.topics.keywords import profile
from conspectus.analysis.topics.memory import Memory
from conspectus.analysis.topics.partition import partition
from conspectus.analysis.topics.rules import split_limit, subtopic_count, topic_count
from conspectus.settings.topics import Topics


@dataclass(frozen=True)
class _Grower:
    bags: Bags
    settings: Topics
    seed: int
    memory: Memory

    @cached_property
    def weights(self) -> csr_array:
        """Made late, so that they are not held while the root is clustered."""
        return tfidf(self.bags.counts)

    def parts(self, parent: Cluster, k: int) -> list[Cluster]:
        counts, carried = _rows(self.bags.counts, parent), self.memory.carried(parent)
        labels, probability = partition(counts, k, self.settings, self.seed, carried, top=not parent.id)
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
        total = _rows(self.weights, parent).sum(axis=0)
        for part in parts:
            own = self.weights[part.rows].sum(axis=0)
            rest = (total - own).clip(0) / max(1, len(parent.rows) - len(part.rows))
            part.profile = profile(own / len(part.rows), rest, np.arange(len(own)), self.bags.stems)
        parent.children = sorted(parts, key=lambda part: (-len(part.rows), part.rows[0]))
        self.memory.christen(parent)


def _rows(matrix: csr_array, cluster: Cluster) -> csr_array:
    """The root has them all, and a copy of those is large."""
    return matrix[cluster.rows] if cluster.id else matrix


def grow_tree(bags: Bags, k: int, settings: Topics, seed: int, memory: Memory, *, split: bool) -> Cluster:
    """Cluster all articles into K topics and, with `split`, the large topics into subtopics."""
    n = bags.counts.shape[0]
    grower = _Grower(bags, settings, seed, memory)
    root = Cluster(np.arange(n), np.ones(n))
    grower.adopt(root, grower.parts(root, topic_count(n, k)))
    limit = split_limit([len(topic.rows) for topic in root.children], settings)
    for topic in root.children if split else ():
        grower.split(topic, limit, settings.oversize)
    return root
