"""Fisher's exact test, one-sided. SciPy has it, but takes a second to import."""

import numpy as np


def chance_of_at_least(hits: int, total: int, marked: int, drawn: int) -> float:
    """That so many or more are marked among those drawn from `total`: the hypergeometric upper tail."""
    least = max(0, marked + drawn - total)
    k = np.arange(least, min(marked, drawn), dtype=float)
    ratios = (marked - k) * (drawn - k) / ((k + 1) * (total - marked - drawn + k + 1))  # of k + 1 hits to k
    logs = np.append(0, np.log(ratios).cumsum())
    weights = np.exp(logs - logs.max())
    return float(weights[max(0, hits - least) :].sum() / weights.sum())


def chance_of_at_most(hits: int, total: int, marked: int, drawn: int) -> float:
    return chance_of_at_least(drawn - hits, total, total - marked, drawn)
