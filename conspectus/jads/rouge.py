"""ROUGE between two unordered lists of summaries."""

from collections.abc import Sequence
from functools import cache, lru_cache
from types import SimpleNamespace
from typing import Any, Literal

import numpy as np
from scipy.optimize import linear_sum_assignment

from conspectus.jads.sentences import split_sentences

ROUGES = ("rouge1", "rouge2", "rougeL", "rougeLsum")
Pairing = Literal["one-to-one", "greedy"]


def paired_rouge(
    outputs: Sequence[str], references: Sequence[str], pairing: Pairing = "one-to-one"
) -> dict[str, float]:
    """The mean F-measure × 100 over the pairs. The shorter list is padded with empty texts, which score 0.

    "greedy" is the published pairing: each output takes its best reference, so several may take the same.
    """
    table = np.array([[rouge(output, reference) for reference in references] for output in outputs])
    if not table.size:
        return dict.fromkeys(ROUGES, 0.0)
    totals = table.sum(axis=2)
    if pairing == "greedy":
        pairs = table[np.arange(len(outputs)), totals.argmax(axis=1)]
    else:
        pairs = table[linear_sum_assignment(totals, maximize=True)]
    return dict(zip(ROUGES, (pairs.sum(axis=0) / max(totals.shape)).tolist(), strict=True))


def partners(outputs: Sequence[str], references: Sequence[str]) -> list[str]:
    """For each reference, the output paired with it one-to-one; empty if it is left without."""
    totals = np.array([[sum(rouge(output, reference)) for output in outputs] for reference in references])
    paired = dict(zip(*linear_sum_assignment(totals, maximize=True), strict=True))
    return [outputs[paired[at]] if at in paired else "" for at in range(len(references))]


@lru_cache(maxsize=4096)
def rouge(output: str, reference: str) -> tuple[float, ...]:
    """The four F-measures × 100, with stemming. ROUGE-Lsum needs each sentence on a line of its own."""
    scores = _scorer().score(*("\n".join(split_sentences(text)) for text in (reference, output)))
    return tuple(100 * scores[name].fmeasure for name in ROUGES)


@cache
def _scorer() -> Any:
    from rouge_score.rouge_scorer import RougeScorer
    from rouge_score.tokenizers import DefaultTokenizer

    # Stemming is most of the cost, and each text is met once for every partner.
    tokenize = lru_cache(maxsize=4096)(DefaultTokenizer(use_stemmer=True).tokenize)
    return RougeScorer(ROUGES, tokenizer=SimpleNamespace(tokenize=tokenize))
