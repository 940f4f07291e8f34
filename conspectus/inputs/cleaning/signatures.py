"""What stands for a text in the search for copies: a checksum of its words and a MinHash of its 5-grams."""

import hashlib
import re
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
import polars as pl
from rensa import RMinHash

SHINGLE = 5
PERMUTATIONS = 96
TOKEN = re.compile(r" ?([a-z]++(?![^\W\d_])|[^\W\d_]+|\d+(?:[.,]\d+)*|[$£€¥]|(?<!\S)[-+−]\d+(?:[.,]\d+)*)")
"""Taking the space before a token spares failed matches. Most are words in a-z, which need no Unicode look-up."""
# A flash is often all headline, over a body such as "More to follow".
_STUB_WORDS = 15
_SCHEMA = pl.Schema({"record": pl.String, "exact": pl.String, "words": pl.Int32, "minhash": pl.Binary})


def shingles(words: Sequence[str]) -> Iterator[str]:
    return map(" ".join, zip(*(words[offset:] for offset in range(SHINGLE)), strict=False))


def signature_table(articles: Iterable[tuple[str, str, str]]) -> pl.DataFrame:
    """A row for each (record, title, text). `minhash` holds the low 16 bits of each minimum."""
    rows = []
    for record, title, text in articles:
        words = TOKEN.findall(text.lower())
        named = words if len(words) >= _STUB_WORDS else [*TOKEN.findall(title.lower()), "\n", *words]
        minhash = RMinHash(PERMUTATIONS, 0)
        minhash.update(list(shingles(words)))
        exact = hashlib.sha256(" ".join(named).encode()).hexdigest()[:24]
        rows.append((record, exact, len(words), np.array(minhash.digest()).astype("<u2").tobytes()))
    return pl.DataFrame(rows, schema=_SCHEMA, orient="row")


def minhash_matrix(column: pl.Series) -> np.ndarray:
    return np.frombuffer(b"".join(column.to_list()), dtype="<u2").reshape(-1, PERMUTATIONS)
