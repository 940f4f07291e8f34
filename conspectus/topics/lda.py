"""gensim's LDA in batch passes, from given clusters or from a random start."""

from collections.abc import Iterator

import numpy as np
from gensim.models.ldamodel import LdaModel, LdaState
from gensim.utils import FakeDict
from scipy.sparse import csr_array
from scipy.special import digamma

from conspectus.topics.bags import membership

_CHUNK = 500


class SparseLda(LdaModel):
    """Takes a chunk as a sparse matrix and infers all its rows at once, where gensim loops over documents."""

    def inference(
        self, chunk: csr_array, collect_sstats: bool = False
    ) -> tuple[np.ndarray, np.ndarray | None]:
        beta = np.ascontiguousarray(self.expElogbeta.T)
        gamma = self.random_state.gamma(100, 1 / 100, (chunk.shape[0], self.num_topics)).astype(self.dtype)
        moving, counts = np.arange(len(gamma)), chunk
        for _ in range(self.iterations):
            theta = _expected_shares(gamma[moving])
            updated = self.alpha + theta * (_over_likelihoods(counts, theta, beta) @ beta)
            unsettled = np.abs(updated - gamma[moving]).mean(axis=1) >= self.gamma_threshold
            gamma[moving] = updated
            if not unsettled.any():
                break
            if not unsettled.all():
                moving, counts = moving[unsettled], counts[unsettled]
        if not collect_sstats:
            return gamma, None
        theta = _expected_shares(gamma)
        return gamma, ((_over_likelihoods(chunk, theta, beta).T @ theta) * beta).T


def _expected_shares(gamma: np.ndarray) -> np.ndarray:
    """exp E[log θ] of each row."""
    return np.exp(digamma(gamma) - digamma(gamma.sum(axis=1, keepdims=True)))


def _over_likelihoods(counts: csr_array, theta: np.ndarray, beta: np.ndarray) -> csr_array:
    """Each count, divided by its word's likelihood in its row."""
    rows = theta.repeat(np.diff(counts.indptr), axis=0)
    likelihoods = np.einsum("nk,nk->n", rows, beta.take(counts.indices, axis=0)) + np.finfo(beta.dtype).eps
    return csr_array((counts.data / likelihoods, counts.indices, counts.indptr), shape=counts.shape)


def topic_shares(
    counts: csr_array, sample: np.ndarray, k: int, start: np.ndarray | None, *, passes: int, seed: int
) -> np.ndarray:
    """Every row's topic shares under a model of the `sample` rows, whose first clusters are `start`."""
    # The tolerance is in words per topic: gensim's own, a thousandth of a word, takes three times as long.
    model = SparseLda(num_topics=k, id2word=FakeDict(counts.shape[1]), gamma_threshold=0.1, random_state=seed)
    fitted = counts[sample]
    if start is not None:
        model.state.sstats[...] = (membership(start, k) @ fitted).toarray()
        model.sync_state()
    for _ in range(passes):
        # LdaModel.update would blend each pass with the last, as online LDA does.
        expected = LdaState(model.eta, model.state.sstats.shape)
        for chunk in _chunks(fitted):
            model.do_estep(chunk, expected)
        model.state = expected
        model.sync_state()
    shares = np.vstack([model.inference(chunk)[0] for chunk in _chunks(counts)])
    return shares / shares.sum(axis=1, keepdims=True)


def _chunks(counts: csr_array) -> Iterator[csr_array]:
    return (counts[first : first + _CHUNK] for first in range(0, counts.shape[0], _CHUNK))
