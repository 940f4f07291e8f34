"""Articles as sparse bags of stems, and the arithmetic that topics and stories share."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy.sparse import csr_array, vstack


@dataclass(frozen=True)
class Bags:
    """A row of counts for each article, a column for each of the sorted `stems`."""

    counts: csr_array
    stems: np.ndarray


def read_bags(shards: Iterable[pl.DataFrame], records: pl.Series, counts: pl.Expr) -> Bags:
    """The bags of `records`, in that order, from `terms` tables. Only one shard's strings are held at a time."""
    wanted = pl.DataFrame({"record": records}).with_row_index("row")
    unread = np.ones(len(records), dtype=bool)
    columns: dict[str, int] = {}
    blocks, rows = [], []
    for shard in shards:
        terms = shard.join(wanted, on="record", maintain_order="left")
        terms = terms.filter(unread[terms["row"].to_numpy()])
        unread[terms["row"].to_numpy()] = False
        flat = terms.select("stems", count=counts).explode("stems", "count").drop_nulls()
        distinct = flat["stems"].unique()
        numbers = [columns.setdefault(stem, len(columns)) for stem in distinct]
        indices = flat["stems"].replace_strict(distinct, numbers, return_dtype=pl.Int32) if numbers else []
        ends = np.append(0, terms["stems"].list.len().to_numpy().cumsum()).astype(np.int32)
        parts = (flat["count"].to_numpy().astype(np.float32), np.array(indices, dtype=np.int32), ends)
        blocks.append(csr_array(parts, shape=(terms.height, len(columns))))
        rows.append(terms["row"].to_numpy())
    for block in blocks:
        block.resize(block.shape[0], len(columns))
    matrix = vstack(blocks, format="csr")[np.argsort(np.concatenate(rows))]
    matrix.eliminate_zeros()
    stems = np.array(list(columns), dtype=object)
    used = np.flatnonzero(document_frequency(matrix))
    used = used[np.argsort(stems[used])]
    return Bags(matrix[:, used].sorted_indices(), stems[used])


def document_frequency(counts: csr_array) -> np.ndarray:
    return np.bincount(counts.indices, minlength=counts.shape[1])


def inverse_frequency(counts: csr_array) -> np.ndarray:
    return (np.log((1 + counts.shape[0]) / (1 + document_frequency(counts))) + 1).astype(np.float32)


def tfidf(counts: csr_array, idf: np.ndarray | None = None) -> csr_array:
    """Sublinear TF-IDF, in rows of unit length."""
    idf = inverse_frequency(counts) if idf is None else idf
    weights = counts.copy()
    weights.data = (1 + np.log(weights.data)) * idf[weights.indices]
    return unit_rows(weights)


def unit_rows(matrix: csr_array) -> csr_array:
    lengths = np.sqrt(matrix.power(2).sum(axis=1))
    scaled = matrix.data / np.repeat(np.maximum(lengths, 1e-12), np.diff(matrix.indptr))
    return csr_array((scaled, matrix.indices, matrix.indptr), shape=matrix.shape)


def unit(points: np.ndarray) -> np.ndarray:
    return points / np.maximum(np.linalg.norm(points, axis=-1, keepdims=True), 1e-12)


def membership(labels: np.ndarray, k: int | None = None) -> csr_array:
    """The matrix that sums rows by label. A negative label belongs nowhere."""
    rows = np.flatnonzero(labels >= 0).astype(np.int32)
    places = (labels[rows].astype(np.int32), rows)
    return csr_array((np.ones(len(rows), np.float32), places), shape=(k or labels.max() + 1, len(labels)))


def groups_of(labels: np.ndarray) -> list[np.ndarray]:
    """The positions of each label that occurs."""
    order = np.argsort(labels, kind="stable")
    return np.split(order, np.flatnonzero(np.diff(labels[order])) + 1)
