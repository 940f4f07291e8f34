"""Each article's nearest neighbours, at a bounded cost for each article."""

import numpy as np
from scipy.sparse import csr_array, csr_matrix
from sparse_dot_topn import sp_matmul_topn

from conspectus.analysis.topics.bags import document_frequency, heaviest, run_by_run, unit_rows, weighted

_STEMS = 250
_UNSEEN = 20
"""The IDF counts this many more articles, so that the words which a small search has throughout still weigh."""
_POSTINGS = 500
"""A stem leads only to this many articles, those that it weighs most in. So the search is linear in the corpus."""
_AT_ONCE = 8
"""The postings of so many articles' stems fit in a processor's cache."""


def subject_vectors(counts: csr_array) -> csr_array:
    """Unit rows of each article's heaviest stems.

    The IDF is damped: a rare name marks one event, while a subject shows in words of middling frequency.
    """
    frequency = document_frequency(counts)
    idf = np.sqrt(np.log((_UNSEEN + counts.shape[0]) / frequency.clip(1))).astype(np.float32)
    # A stem of one article links nothing. In a handful of articles it is all that tells them apart.
    idf *= frequency > (counts.shape[0] >= 100)
    return run_by_run(lambda run: unit_rows(heaviest(weighted(run, idf), _STEMS)), counts)


def nearest(vectors: csr_array, k: int, rows: np.ndarray | None = None) -> csr_array:
    """In each row, the cosines of up to k other articles. If `rows` are given, in order, the others are empty."""
    n, postings = vectors.shape[0], heaviest(vectors.T.tocsr(), _POSTINGS)
    rows = np.arange(n) if rows is None else rows
    if not (len(rows) and postings.nnz):
        return csr_array((n, n), dtype=np.float32)
    runs = np.split(rows, range(_AT_ONCE, len(rows), _AT_ONCE))
    found = [_most_alike(vectors, run, postings, min(k + 1, n)) for run in runs]
    own, others, cosines = map(np.concatenate, zip(*found, strict=True))
    kept = (own != others) & (cosines != 0)
    return csr_array(
        (cosines[kept], (own[kept].astype(np.int32), others[kept].astype(np.int32))), shape=(n, n)
    )


def _most_alike(
    vectors: csr_array, rows: np.ndarray, postings: csr_array, k: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The k largest cosines of each of a few rows: as rows, columns and values."""
    asked = vectors[rows]
    # An article shares some stem with most others, so adding into dense rows beats a sparse product threefold.
    reached = postings[asked.indices]
    reached.data *= np.repeat(asked.data, np.diff(reached.indptr))
    shape = len(rows), postings.shape[1]
    cosines = csr_array((reached.data, reached.indices, reached.indptr[asked.indptr]), shape).toarray()
    floors = np.partition(cosines, -k, axis=1)[:, [-k]].clip(np.finfo(cosines.dtype).tiny)
    own, others = np.divmod(np.flatnonzero(cosines >= floors), shape[1])
    if np.bincount(own, minlength=1).max() <= k:
        return rows[own], others, cosines[own, others]
    # Several tie for a last place, as headlines often do.
    product = sp_matmul_topn(csr_matrix(asked), csr_matrix(postings), top_n=k).tocoo()
    return rows[product.row], product.col, product.data
