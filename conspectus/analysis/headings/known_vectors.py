"""The sentence vectors by which a report's headings are weighed. Encoding is most of that work."""

from collections.abc import Iterable, Sequence

import numpy as np
import polars as pl

from conspectus.models.encoder import sentence_vectors
from conspectus.store.artifact import fingerprint

VECTORS = pl.Schema({"key": pl.String(), "vector": pl.Binary()})
"""A text is known by its fingerprint alone."""
GISTS = pl.Schema({"record": pl.String()} | dict(VECTORS))


class KnownVectors:
    """An encoder that encodes no text twice, and none that the tables have. It keeps half precision, for size."""

    def __init__(self, model: str, tables: Iterable[pl.DataFrame] = ()) -> None:
        self._model = model
        self._known: dict[str, bytes] = {
            key: vector for table in tables for key, vector in table.select(VECTORS.names()).iter_rows()
        }

    def __call__(self, texts: Sequence[str]) -> np.ndarray:
        keys = list(map(fingerprint, texts))
        if new := {key: text for key, text in zip(keys, texts, strict=True) if key not in self._known}:
            vectors = sentence_vectors(list(new.values()), self._model).astype("<f2")
            self._known.update(zip(new, (vector.tobytes() for vector in vectors), strict=True))
        return np.array([np.frombuffer(self._known[key], "<f2") for key in keys], np.float32)

    def table(self, texts: Iterable[str]) -> pl.DataFrame:
        """A row for each text. Its vector is null if it was never asked for."""
        rows = [(key, self._known.get(key)) for key in map(fingerprint, texts)]
        return pl.DataFrame(rows, VECTORS, orient="row")
