"""The assistant's headings for aspects."""

from collections.abc import Iterator

import numpy as np

from conspectus.analysis.topics.bags import groups_of
from conspectus.aspects.distinct_texts import Pool
from conspectus.aspects.other_aspect import other_last
from conspectus.assistant.questions import MOST_CANDIDATES, Candidate, Question

_TYPICAL, _EVIDENCE = 200, 1000
"""So many texts nearest to an aspect's centre, and so many characters of each, can bear out its heading."""


def heading_questions(pool: Pool, labels: np.ndarray) -> Iterator[Question]:
    """One for each aspect but the other texts, with an even sample of its typical texts."""
    for number, places in enumerate(groups_of(other_last(labels))[: labels.max() + 1], 1):
        aspect = pool.take(places)
        nearest = np.argsort(-(aspect.vectors @ aspect.centre).round(4), kind="stable")[:_TYPICAL]
        texts = [aspect.texts[at][:_EVIDENCE] for at in nearest]
        shown = texts[:: -(-len(texts) // MOST_CANDIDATES)]
        candidates = [Candidate("", text) for text in shown]
        yield Question(kind="heading", part=str(number), candidates=candidates, evidence=texts)
