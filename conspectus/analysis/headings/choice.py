"""Choosing a report's headings among the options of its storylines and sections."""

from collections.abc import Iterable

import polars as pl

from conspectus.analysis.headings.options import Taken, capitalized
from conspectus.languages.language import Language


def chosen_options(
    samples: pl.DataFrame, options: pl.DataFrame, standing: Iterable[str], language: Language
) -> pl.DataFrame:
    """Each cluster's best row of `options` that is like no `standing` heading and none chosen before it.

    Storylines choose before sections, in the order of the samples. But those that keep their heading go first, so
    that no newcomer takes it.
    """
    turns = samples.select("cluster", "section").with_row_index("turn")
    ranked = options.join(turns, on="cluster", maintain_order="left").sort(
        "section", ~pl.col("kept").any().over("cluster"), "turn", maintain_order=True
    )
    taken, rows = Taken(standing, language), dict[str, int]()
    for row, (cluster, title) in enumerate(ranked.select("cluster", "title").iter_rows()):
        if cluster not in rows and title not in taken:
            taken.add(title)
            rows[cluster] = row
    chosen = ranked[list(rows.values())]
    return chosen.with_columns(title=pl.Series(map(capitalized, chosen["title"]), dtype=pl.String))


def label_table(
    desks: pl.DataFrame, samples: pl.DataFrame, standing: pl.DataFrame, chosen: pl.DataFrame
) -> pl.DataFrame:
    """The `title` and `kind` of each `cluster` that has a heading: the desks, then the others in their order."""
    named = pl.concat([standing, chosen.select(standing.columns)])
    ordered = samples.select("cluster").join(named, on="cluster", maintain_order="left")
    return pl.concat([desks, ordered], how="vertical_relaxed")
