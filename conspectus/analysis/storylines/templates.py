"""Finding routine items: short pieces that fill in a form, which is known by its use on others."""

from functools import reduce

import polars as pl

_WORDS = 60
_FIGURE, _NAME = r"\S*\d\S*", r"\p{Lu}\S*(?:\s+\p{Lu}\S*)*"
_AT_ONCE = 30_000
"""About so many openings are cut into words at a time."""
_SHORT = 600
"""Characters. A form is most of a routine item, while in a longer piece it can only be the opening."""
_FEWEST = 4
"""Wording is stock if so many of a storyline's articles have it, and one in twenty."""
_PECULIAR = 3
"""Stock wording is this many times commoner in its storyline than at large, or it is only the language's own."""
_POSTED, _DAILY, _SHARED = 0.45, 0.3, 0.125
"""How much of an opening must be stock: word for word for weeks, day after day, or among different subjects."""
_DENSE, _TABULAR = 0.07, 0.12
"""The share of figures among the words of a run of quotations, and one that no run of reports has."""
_VARIED = 0.45
"""The share of a run of notices that open with a name which hardly another article opens with."""
_CAST = 0.5
"""A storyline is about one thing if a name or figure is in this share of it, and this share of its uses too."""


def outlines(text: pl.Expr) -> dict[str, pl.Expr]:
    """The `length` of a text and, if it may be a form, its opening's `skeleton` and the `fillers` taken from that."""
    opening, length = text.str.head(8 * _WORDS), text.str.len_chars()
    may_be = (opening.str.count_matches(_FIGURE) >= 2) | (length < _SHORT)
    # A short word after a name is mostly its kind, such as "Inc", which different subjects share.
    bare = opening.str.replace_all(r"(\p{Lu}\S*)\s+\p{Lu}\w{1,3}\b(\W+\p{Ll})", "$1$2")
    return {
        "skeleton": pl.when(may_be).then(opening.str.replace_all(_FIGURE, "0").str.replace_all(_NAME, "X")),
        "fillers": pl.when(may_be).then(bare.str.extract_all(r"\p{Lu}\w{2,}|\d[\d.,]+\d").list.join(" ")),
        "length": length,
    }


def templated(articles: pl.DataFrame) -> pl.Series:
    """Whether each article is a form filled in, from its `outlines`, `storyline` and `day`."""
    subject, figures = (
        pl.col("fillers").str.extract(r"(\p{Lu}\w{3,})"),
        pl.col("skeleton").str.count_matches(r"\b0\b"),
    )
    seldom = subject.is_not_null() & (pl.len().over(subject) <= (pl.len() // 500).clip(3))
    numbered = articles.select("storyline", "day", "skeleton", "fillers", "length", seldom=seldom)
    numbered = numbered.with_row_index("row").with_columns(size=pl.len().over("storyline"))
    batches = [
        own for _, own in numbered.group_by((pl.col("storyline").rank("min") // _AT_ONCE).alias("batch"))
    ]
    found = numbered.join(pl.concat(map(_stock_shares, batches)), on="row", how="left", maintain_order="left")
    found = found.join(pl.concat(map(_casts, batches)), on="storyline", how="left", maintain_order="left")

    density = (
        (figures / pl.col("skeleton").str.count_matches(r"\w+").clip(1))
        .fill_null(0)
        .median()
        .over("storyline")
    )
    uncast = pl.col("cast").fill_null(0) < _CAST
    dense, varied = density >= _DENSE, pl.col("seldom").mean().over("storyline") >= _VARIED
    # In a feed of teasers, shortness is no evidence.
    short = pl.col("length").quantile(0.6).clip(upper_bound=_SHORT)
    shared = pl.col("shared").fill_null(0) * (short / pl.col("length")).sqrt().clip(upper_bound=1.5)
    # One item of a run may be worded freely, and one report among others may happen to open alike.
    shared = (shared * shared.median().over("storyline")).sqrt()
    return found.select(
        pl.any_horizontal(
            (pl.col("posted") >= _POSTED) & (figures >= 2),
            (pl.col("daily") >= _DAILY) & dense,
            (shared >= _SHARED) & (((dense | varied) & uncast) | (density >= _TABULAR)),
        ).fill_null(False)
    ).to_series()


def _casts(articles: pl.DataFrame) -> pl.DataFrame:
    """For each `storyline`, how far one filler is common to it and peculiar to it: its `cast`."""
    fillers = articles.select(
        "storyline", "size", filler=pl.col("fillers").str.extract_all(r"\S+").list.unique()
    )
    uses = fillers.explode("filler").drop_nulls().group_by("storyline", "size", "filler").len()
    everywhere = pl.col("len").sum().over("filler")
    shares = uses.select("storyline", cast=pl.col("len") / pl.max_horizontal("size", everywhere))
    return shares.group_by("storyline").max()


def _stock_shares(articles: pl.DataFrame) -> pl.DataFrame:
    """For each `row`, the share of its opening's wording that is stock, in each of three ways."""
    words = (
        articles.drop_nulls("skeleton")
        .select(
            "row",
            "day",
            "size",
            storyline=pl.col("storyline").hash(),
            word=pl.col("skeleton").str.extract_all(r"\w+").list.head(_WORDS),
        )
        .explode("word")
        .with_columns(pl.col("word").hash())
    )
    triples, pairs = _phrases(words, 3), _phrases(words, 2).with_columns(everywhere=pl.len().over("phrase"))
    day = pl.col("day")
    lasting = (day.max() - day.min()).over("use").fill_null(7) >= 7
    peculiar = pl.col("uses") / pl.col("size") >= _PECULIAR * pl.col("everywhere") / articles.height
    daily = peculiar & (day.n_unique().over("use") >= _FEWEST)
    return _shares(pairs, daily=daily, shared=peculiar).join(
        _shares(triples, posted=lasting), on="row", how="left"
    )


def _phrases(words: pl.DataFrame, length: int) -> pl.DataFrame:
    """A row for each distinct `phrase` of so many words in each opening. A `use` is a phrase in a storyline."""
    phrase = reduce(_paired, (pl.col("word").shift(back) for back in range(length)))
    phrases = words.with_columns(phrase=phrase).filter(pl.col("row") == pl.col("row").shift(length - 1))
    return (
        phrases.filter(_paired(pl.col("phrase"), pl.col("row")).is_first_distinct())
        .with_columns(use=_paired(pl.col("phrase"), pl.col("storyline")))
        .with_columns(uses=pl.len().over("use"))
    )


def _paired(one: pl.Expr, other: pl.Expr) -> pl.Expr:
    """One hash for two numbers. Grouping by it is much quicker than by both."""
    return one.hash() ^ other.cast(pl.UInt64)


def _shares(phrases: pl.DataFrame, **kinds: pl.Expr) -> pl.DataFrame:
    """For each `row`, the share of its phrases that are stock and of each kind."""
    stock = phrases.filter(pl.col("uses") >= (pl.col("size") // 20).clip(_FEWEST))
    counts = stock.select("row", **kinds).group_by("row").sum()
    rows = phrases.group_by("row").len().join(counts, on="row", how="left")
    return rows.select("row", pl.col(list(kinds)).fill_null(0) / pl.col("len"))
