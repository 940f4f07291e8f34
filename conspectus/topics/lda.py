"""gensim's LDA in batch passes, from given clusters or from a random start."""

from collections.abc import Iterator

import numpy as np
from gensim.models.ldamodel import LdaModel, LdaState
from gensim.utils import FakeDict
from scipy.sparse import csr_array

from conspectus.topics.bags import membership

_CHUNK = 1000


def topic_shares(
    counts: csr_array, sample: np.ndarray, k: int, start: np.ndarray | None, *, passes: int, seed: int
) -> np.ndarray:
    """Every row's topic shares under a model of the `sample` rows, whose first clusters are `start`."""
    # The tolerance is in words per topic: gensim's own, a thousandth of a word, takes three times as long.
    model = LdaModel(num_topics=k, id2word=FakeDict(counts.shape[1]), gamma_threshold=0.1, random_state=seed)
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


def _chunks(counts: csr_array) -> Iterator[list[list[tuple[int, float]]]]:
    for first in range(0, counts.shape[0], _CHUNK):
        block = counts[first : first + _CHUNK]
        pairs = list(zip(block.indices.tolist(), block.data.tolist(), strict=True))
        yield [pairs[start:end] for start, end in zip(block.indptr[:-1], block.indptr[1:], strict=True)]
