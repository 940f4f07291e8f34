"""Static word vectors from the word-piece table of a pretrained model."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from safetensors import safe_open
from scipy.sparse import csr_array
from tokenizers import Tokenizer

from conspectus.errors import InputError
from conspectus.models import vectors_folder


def word_vectors(words: Sequence[str], model: str) -> np.ndarray:
    """A unit row for each word or phrase: the mean of its pieces. It depends on no other word."""
    tokenizer, table = _load(model)
    pieces = [found.ids for found in tokenizer.encode_batch_fast(words, add_special_tokens=False)]
    columns = np.fromiter((piece for word in pieces for piece in word), np.int64)
    rows = np.cumsum([0, *map(len, pieces)])
    counts = csr_array((np.ones(len(columns), np.float32), columns, rows), shape=(len(words), len(table)))
    vectors = counts @ table
    vectors /= np.maximum(np.sqrt(np.vecdot(vectors, vectors)), 1e-9)[:, None]
    return vectors


@cache
def _load(model: str) -> tuple[Tokenizer, np.ndarray]:
    folder = vectors_folder(model)
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.no_padding()
    with safe_open(folder / "model.safetensors", "numpy") as weights:
        names = weights.keys()
        tables = [name for name in names if name.endswith(("word_embeddings.weight", "embeddings"))]
        if not tables:
            raise InputError(f"{model} has no word-piece table: set models.vectors to a BERT-like model")
        table = weights.get_tensor(tables[0]).astype(np.float32, copy=False)
    # All pieces share one direction, which would make unrelated words look alike.
    return tokenizer, table - table.mean(axis=0)
