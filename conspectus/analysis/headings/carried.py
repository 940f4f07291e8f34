"""Which of last edition's headings stand without being weighed again.

Each has a leeway: how many articles of its sample may come or go while it would be kept all the same. The count runs
from the night on which it was weighed, so small changes add up.
"""

from collections.abc import Iterable

import polars as pl

from conspectus.analysis.headings.known_vectors import GISTS
from conspectus.analysis.headings.members import Group, keys_of
from conspectus.analysis.headings.options import Option, Taken
from conspectus.languages.language import Language

MEMORY, GIST_MEMORY = "memory_samples", "memory_gists"
_WEIGHED = pl.Schema(
    {
        "cluster": pl.String(),
        "beat": pl.Boolean(),
        "records": pl.List(pl.String),
        "size": pl.UInt32(),
        "leeway": pl.UInt32(),
    }
)
"""The `size` of the sample from which a heading was weighed, and those of its `records` that are still in it."""
_TURNOVER = 0.25
_DOUBTFUL = 0.65
"""A heading that is so likely to mislead may be plainly false after any change."""


def leeway(option: Option, group: Group, language: Language) -> int:
    """Most of the members that have all of a phrase's words must remain, whichever members go."""
    if (option.misleads or 0) >= _DOUBTFUL:
        return 0
    most = int(_TURNOVER * len(group.members))
    if option.kind == "taxonomy":
        return most
    keys = keys_of(option.text, language)
    holders = sum(member.presence.keys() >= keys for member in group.members)
    return min(most, max(holders - 1, 0) // 2)


def still_weighed(samples: pl.DataFrame, memory: pl.DataFrame | None, recipe: str) -> pl.DataFrame:
    """The rows of the memory whose samples have changed within their leeway, less the records that are gone."""
    if memory is None:
        return _WEIGHED.to_frame()
    now = samples.select("cluster", "beat", now="records")
    both = (
        memory.filter(recipe=recipe).drop("recipe").join(now, on=["cluster", "beat"], maintain_order="left")
    )
    remaining = pl.col("records").list.set_intersection("now").list.sort()
    changed = pl.max_horizontal("size", pl.col("now").list.len()) - pl.col("records").list.len()
    return both.with_columns(records=remaining).filter(changed <= pl.col("leeway")).drop("now")


def gists_of(samples: pl.DataFrame, gists: pl.DataFrame) -> pl.DataFrame:
    """The vectors of these samples' articles, and so of none that is gone."""
    return gists.filter(pl.col("record").is_in(samples["records"].explode().implode()))


def earlier_gists(memory: pl.DataFrame | None, recipe: str) -> pl.DataFrame:
    return GISTS.to_frame() if memory is None else memory.filter(recipe=recipe).drop("recipe")


def displaced(earlier: pl.DataFrame, desks: Iterable[str], language: Language) -> pl.DataFrame:
    """The earlier headings that could be confused with a desk's, which may be new."""
    taken = Taken(desks, language)
    return earlier.filter(pl.Series([title in taken for title in earlier["title"]], dtype=pl.Boolean))


def remembered(samples: pl.DataFrame, carried: pl.DataFrame, chosen: pl.DataFrame) -> pl.DataFrame:
    """What each heading was weighed from. Where none would do, any change may bring one."""
    weighed = (
        samples.filter("due")
        .join(chosen.select("cluster", "leeway"), on="cluster", how="left")
        .with_columns(pl.col("leeway").fill_null(0), size=pl.col("records").list.len())
    )
    return pl.concat([carried, weighed.select(_WEIGHED.names())]).sort("cluster")
