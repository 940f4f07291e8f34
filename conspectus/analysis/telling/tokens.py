"""The words of a storyline's sentences as numbers. Each spelling is looked at once, however often it is used."""

from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from conspectus.languages.language import Language

_TOKEN = r"\p{L}[\p{L}\p{M}]*|\d[\d.,]*\d|\d|[?!:;(\"“”%$£€]"
_PER_TOKEN = ("sentence", "place", "word", "capital", "stem")


@dataclass(frozen=True)
class Tokens:
    """The arrays have an entry for each token, in reading order."""

    sentence: np.ndarray
    place: np.ndarray
    """In its sentence, from 0."""
    word: np.ndarray
    """One of `words`."""
    capital: np.ndarray
    stem: np.ndarray
    """One of `stems`, or -1 for a stop word."""
    words: list[str]
    """Each spelling in lower case."""
    stems: list[str]
    """Distinct and sorted."""

    def only(self, kept: np.ndarray | slice) -> "Tokens":
        return replace(self, **{name: getattr(self, name)[kept] for name in _PER_TOKEN})

    def content(self) -> "Tokens":
        return self.only(np.flatnonzero(self.stem >= 0))


def tokens_of(texts: pl.Series, language: Language) -> Tokens:
    found = texts.str.extract_all(_TOKEN)
    lengths, written = found.list.len().to_numpy().astype(np.int32), found.explode().drop_nulls()
    spellings = written.unique()
    word = written.cast(pl.Enum(spellings)).to_physical().to_numpy().astype(np.intp)
    words, stop = spellings.str.to_lowercase().to_list(), language.stop_words
    stems = pl.Series(
        [language.stem(one) if len(one) > 1 and one not in stop else None for one in words], dtype=pl.String
    )
    return Tokens(
        sentence=np.repeat(np.arange(len(texts), dtype=np.int32), lengths),
        place=np.arange(len(word), dtype=np.int32)
        - np.repeat(lengths.cumsum(dtype=np.int32) - lengths, lengths),
        word=word,
        capital=spellings.str.contains(r"^\p{Lu}").to_numpy()[word],
        stem=(stems.rank("dense").fill_null(0).to_numpy().astype(np.int32) - 1)[word],
        words=words,
        stems=stems.drop_nulls().unique().sort().to_list(),
    )
