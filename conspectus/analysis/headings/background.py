"""The words that set a group apart from the groups beside it."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from math import log
from typing import NamedTuple

import polars as pl

from conspectus.analysis.headings.members import Group

_MOST, _KEYS = 0.5, 70
_TOTALS = pl.Schema({"key": pl.String(), "total": pl.Float64()})


class Background(NamedTuple):
    """All that a group needs to know of the groups that stand side by side, itself among them."""

    groups: int
    totals: Mapping[str, float]
    """The sum of each key's shares."""
    common: frozenset[str]
    """The keys that most members of every group have."""

    def table(self) -> pl.DataFrame:
        table = pl.DataFrame([list(self.totals), list(self.totals.values())], _TOTALS, orient="col")
        return table.with_columns(common=pl.col("key").is_in(list(self.common)))

    @classmethod
    def of(cls, table: pl.DataFrame, groups: int) -> "Background":
        totals = dict(zip(table["key"].to_list(), table["total"].to_list(), strict=True))
        return cls(groups, totals, frozenset(table.filter("common")["key"]))


def background_of(groups: Iterable[Group]) -> Background:
    """It holds one group at a time."""
    count, totals, mostly = 0, dict[str, float](), Counter[str]()
    for group in groups:
        count += 1
        for key, share in group.shares.items():
            totals[key] = totals.get(key, 0) + share
            if share > _MOST:
                mostly[key] += 1
    return Background(count, totals, frozenset(key for key, times in mostly.items() if times == count > 1))


def telling_keys(
    groups: Sequence[Group], ignored: Iterable[str] = (), background: Background | None = None
) -> list[dict[str, float]]:
    """For each group, the keys that most set it apart, the heaviest first. That one weighs 1.

    Without a `background`, these groups are all that there are.
    """
    count, totals, common = background or background_of(groups)
    found, unwanted = [], common.union(ignored)
    for group in groups:
        heaviest = sorted(
            (-share * log(1 + count * share / (totals[key] + 0.05)), key)
            for key, share in group.shares.items()
            if key not in unwanted
        )[:_KEYS]
        found.append({key: weight / heaviest[0][0] for weight, key in heaviest})
    return found
