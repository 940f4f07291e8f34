"""Counting each article's stems, for the stages that cluster articles."""

from collections.abc import Iterable
from itertools import chain

import numpy as np
import polars as pl

from conspectus.annotate.tables import TERMS
from conspectus.annotate.words import LETTERS, content_words
from conspectus.languages.language import Language


def word_table(texts: Iterable[str], language: Language) -> pl.DataFrame:
    """The content words of all the texts, in order: the number of the `text`, the `word` and its `stem`.

    Words and stems are enums, which are grouped as quickly as numbers.
    """
    # No word holds a space, so each distinct piece between two spaces is read only once.
    pieces = (
        pl.DataFrame({"piece": [text.lower() for text in texts]}, {"piece": pl.String})
        .with_row_index("text")
        .with_columns(pl.col("piece").str.split(" "))
        .explode("piece")
        .with_columns(pl.col("piece").str.strip_chars('.,"'))
    )
    distinct = pieces["piece"].unique()
    found = [content_words(piece, language) for piece in distinct.to_list()]
    words = list(chain.from_iterable(found))
    read = pl.DataFrame(
        {
            "piece": distinct.gather(np.arange(len(found)).repeat(list(map(len, found)))),
            "word": _as_enum(words),
            "stem": _as_enum(list(map(language.stem, words))),
        }
    )
    return pieces.join(read, on="piece", maintain_order="left_right").drop("piece")


def term_table(articles: pl.DataFrame, uses: pl.DataFrame, language: Language) -> pl.DataFrame:
    """For `record`, `title` and `text`. `uses` has each `word` and `stem`, its `article`'s row, and `in_summary`."""
    terms = uses.group_by("article", stems="stem", maintain_order=True).agg(
        spellings=pl.col("word").last(), counts=pl.len(), summary_counts=pl.col("in_summary").sum()
    )
    terms = terms.cast({"stems": pl.String, "spellings": pl.String})
    every = articles.select("record").with_row_index("article")
    listed = every.join(terms.group_by("article").agg(pl.all()), "article", "left", maintain_order="left")
    listed = listed.select("record", pl.exclude("article", "record").fill_null([])).cast(TERMS)
    if not language.capital_nouns:
        return listed
    texts = articles["title"].fill_null("") + "\n" + articles["text"]
    return listed.with_columns(_as_written(listed["spellings"], texts))


def _as_enum(words: list[str]) -> pl.Series:
    column = pl.Series(words, dtype=pl.String)
    return column.cast(pl.Enum(column.unique()))


def _as_written(spellings: pl.Series, texts: pl.Series) -> pl.Series:
    """Each article's spellings with the capitals that its text always gives them."""
    rows = []
    for words, text in zip(spellings.to_list(), texts, strict=True):
        written = {word.lower(): word for word in sorted(set(LETTERS.findall(text)))}
        rows.append([written.get(word, word) for word in words])
    return pl.Series(spellings.name, rows, spellings.dtype)
