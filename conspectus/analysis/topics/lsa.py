"""LSA and k-means: the start that takes the lottery out of LDA. Spectral clustering shares its parts.

scikit-learn takes over a second to import, and a quiet night does without it.
"""

import warnings
from functools import cache
from typing import TYPE_CHECKING

import numpy as np
from scipy.sparse import csr_array
from threadpoolctl import ThreadpoolController

from conspectus.analysis.topics.bags import membership, unit
from conspectus.analysis.topics.fit import settle

if TYPE_CHECKING:
    from sklearn.cluster import KMeans

DIMENSIONS = 100


def singular_axes(matrix: csr_array, count: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """The leading right singular vectors, as columns, and their singular values."""
    from sklearn.utils.extmath import randomized_svd

    _, values, axes = randomized_svd(matrix, min(count, *matrix.shape), n_iter=4, random_state=seed)
    return axes.T, values


def lsa(weights: csr_array, dimensions: int, seed: int) -> np.ndarray:
    return weights @ singular_axes(weights, dimensions, seed)[0]


def kmeans(points: np.ndarray, k: int, seed: int, starts: int = 1) -> "KMeans":
    from sklearn.cluster import KMeans
    from sklearn.exceptions import ConvergenceWarning

    # k-means has threads of its own, whose sums would make the report depend on the machine.
    with _thread_pools().limit(limits=1), warnings.catch_warnings():
        # Fewer distinct points than clusters leaves some empty, and those are dropped.
        warnings.simplefilter("ignore", ConvergenceWarning)
        return KMeans(min(k, len(points)), n_init=starts, random_state=seed).fit(points)


@cache
def _thread_pools() -> ThreadpoolController:
    """It knows the libraries that are loaded when it is first asked for."""
    return ThreadpoolController()


def likelihood(counts: csr_array, labels: np.ndarray) -> float:
    """The log-likelihood of the words when each cluster has one distribution over them."""
    sums = membership(labels) @ counts
    totals = np.repeat(sums.sum(axis=1), np.diff(sums.indptr))
    return float(np.sum(sums.data * np.log(sums.data / totals), dtype=np.float64))


def best_start(weights: csr_array, k: int, seed: int) -> np.ndarray:
    """The likeliest of several k-means clusterings. Short texts want few dimensions and long ones many."""
    points = lsa(weights, min(DIMENSIONS, 10 * k), seed)
    widths = (2 * k, 3 * k, 4 * k, DIMENSIONS) * 3
    starts = (kmeans(unit(points[:, :width]), k, seed + turn).labels_ for turn, width in enumerate(widths))
    return max((settle(weights, labels) for labels in starts), key=lambda labels: likelihood(weights, labels))


def spectral(weights: csr_array, sample: np.ndarray, k: int, seed: int) -> np.ndarray:
    """Ng, Jordan and Weiss on cosine affinities.

    The affinities are X·Xᵀ, so the eigenvectors of the normalised Laplacian are the left singular vectors of
    D^-½·X and no n-by-n matrix is needed. Rows outside the sample are projected on the same axes.
    """
    fitted = weights[sample]
    degrees = np.maximum(fitted @ fitted.sum(axis=0), 1e-12)
    axes, values = singular_axes(csr_array(fitted.multiply(degrees[:, None] ** -0.5)), k, seed)
    spanned = values > 1e-4
    points = unit(weights @ (axes[:, spanned] / values[spanned]))
    return kmeans(points[sample], k, seed, starts=10).predict(points)
