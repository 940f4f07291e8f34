"""gensim's LDA in batch passes, from given clusters or from a random start."""

from collections.abc import Iterator

import numpy as np
from gensim.models.ldamodel import LdaModel, LdaState
from gensim.utils import FakeDict
from scipy.sparse import csr_array

from conspectus.analysis.topics.bags import membership
from conspectus.analysis.topics.inference import infer

_CHUNK = 5000


class SparseLda(LdaModel):
    """Takes a chunk as a sparse matrix."""

    def inference(
        self, chunk: csr_array, collect_sstats: bool = False
    ) -> tuple[np.ndarray, np.ndarray | None]:
        gamma = self.random_state.gamma(100, 1 / 100, (chunk.shape[0], self.num_topics)).astype(self.dtype)
        return infer(chunk, self.expElogbeta, gamma, statistics=collect_sstats)


def topic_shares(
    counts: csr_array, sample: np.ndarray, k: int, start: np.ndarray | None, *, passes: int, seed: int
) -> np.ndarray:
    """Every row's topic shares under a model of the `sample` rows, whose first clusters are `start`."""
    model = SparseLda(num_topics=k, id2word=FakeDict(counts.shape[1]), random_state=seed)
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
