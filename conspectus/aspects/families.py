"""Families of similar aspects, by which a reader finds a way through dozens of them."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage

from conspectus.aspects.pool import members_of

_BROWSABLE = 15
_NAMING_WORDS = 2


def families(aspects: Sequence[dict[str, Any]], centres: np.ndarray) -> list[dict[str, Any]]:
    """Each family's keywords, share and aspect ids, largest first; none if the aspects are few."""
    if len(aspects) <= _BROWSABLE:
        return []
    labels = fcluster(linkage(centres, "ward"), round(1.3 * len(aspects) ** 0.5), "maxclust")
    found = [_family([aspects[at] for at in group]) for group in members_of(labels)]
    return sorted(found, key=lambda family: -family["share"])


def _family(aspects: Sequence[dict[str, Any]]) -> dict[str, Any]:
    weights: dict[str, float] = defaultdict(float)
    for aspect in aspects:
        for rank, word in enumerate(aspect["keywords"], 1):
            weights[word] += aspect["size"] / rank
    return {
        "keywords": sorted(weights, key=lambda word: -weights[word])[:_NAMING_WORDS],
        "share": sum(aspect["share"] for aspect in aspects),
        "aspects": [aspect["id"] for aspect in aspects],
    }
