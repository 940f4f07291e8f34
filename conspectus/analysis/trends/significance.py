"""What changed since the previous edition, if it is too large to be chance and large enough to matter."""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import polars as pl

from conspectus.analysis.trends.fisher import chance_of_at_least, chance_of_at_most
from conspectus.analysis.trends.outlet_mix import Coverage, outlet_behind

SCHEMA = pl.Schema(
    {
        "kind": pl.String,
        "change": pl.String,
        "key": pl.String,
        "before": pl.Int64,
        "now": pl.Int64,
        "label": pl.String,
        "added": pl.Int64,
    }
)
_FALSE_ALARM = 0.05
"""At most this is the chance that an edition reports a rise of any name, or of any topic, when there is none."""
_LEAST, _IN_NEW_ARTICLES, _IN_EDITION = 5, 2, 1.2
"""A trend gains or loses this many articles, and its share changes by these factors."""
_EVENT = 3
"""This many articles make a story more than a stray report."""


class Change(NamedTuple):
    kind: str
    change: str
    key: str
    before: int
    now: int
    label: str | None = None
    added: int | None = None


@dataclass(frozen=True)
class Turnover:
    """Records by how they stand to the previous edition. A correction is kept, and a withdrawn article is in none."""

    kept: pl.DataFrame
    came: pl.DataFrame
    left: pl.DataFrame
    withdrawn: int

    @classmethod
    def between(cls, before: pl.DataFrame, now: pl.DataFrame) -> "Turnover":
        """From two tables of record, id, status and perhaps source."""
        reported, earlier = now.filter(status="reported"), before.filter(status="reported")
        corrected = now.filter(status="superseded").join(before, on="record", how="semi")
        came = reported.join(before, on="record", how="anti").join(corrected, on="id", how="anti")
        gone = now.filter(status="withdrawn")
        return cls(
            kept=reported.join(came, on="record", how="anti"),
            came=came,
            left=earlier.join(now, on="record", how="anti").join(gone, on="id", how="anti"),
            withdrawn=earlier.join(gone, on="id", how="semi").height,
        )

    def trend(self, earlier: int, came: int, now: int, tests: int) -> int:
        """1 or -1 if a group's part of the new articles is above or below its part of the previous edition.

        Those two sets have no article in common, so Fisher's exact test applies, shared out among all `tests`.
        """
        before, new = self.kept.height + self.left.height, self.came.height
        if not before or not new:
            return 0
        usual, edition = earlier / before, now / (self.kept.height + new)
        draw = before + new, earlier + came, new
        if (
            now - earlier >= _LEAST
            and came >= _IN_NEW_ARTICLES * usual * new
            and edition >= _IN_EDITION * usual
        ):
            return int(chance_of_at_least(came, *draw) < _FALSE_ALARM / tests)
        if (
            earlier - now >= _LEAST
            and _IN_NEW_ARTICLES * came <= usual * new
            and _IN_EDITION * edition <= usual
        ):
            return -int(chance_of_at_most(came, *draw) < _FALSE_ALARM / tests)
        return 0


def topic_changes(
    before: pl.DataFrame, now: pl.DataFrame, turnover: Turnover, alike: Collection[tuple[str, str]] = ()
) -> list[Change]:
    """From two tables of record and key. An article that only moved between groups, or is in none, is no news.

    `alike` has the pairs of an earlier and a present group with much the same words. What one lost to the other
    is only a border drawn elsewhere.
    """
    was, holds = Counter(before["key"]), Counter(now["key"])
    kept, came = (_sizes(now, part) for part in (turnover.kept, turnover.came))
    left = _sizes(before, turnover.left)
    keys, changes = sorted(filter(None, was | holds)), []
    least = max(_EVENT, math.ceil(math.sqrt(now.height) / 10))
    for key in keys:
        forerunners = sum(left[old] for old, new in alike if new == key != old)
        successors = sum(came[new] for old, new in alike if old == key != new)
        earlier, growth = kept[key] + left[key], holds[key] - was[key]
        change = None
        if key not in was:
            change = "new" if came[key] >= max(least, earlier + 2 * forerunners) else None
        elif growth >= _LEAST:
            rises = turnover.trend(earlier + forerunners, came[key], holds[key], len(keys)) > 0
            change = "growing" if rises else None
        elif -growth >= _LEAST:
            falls = turnover.trend(earlier, came[key] + successors, holds[key] + successors, len(keys)) < 0
            change = "fading" if falls else None
        if change:
            changes.append(Change("topic", change, key, was[key], holds[key]))
    return changes


def storyline_changes(
    before: pl.DataFrame, now: pl.DataFrame, turnover: Turnover, alike: Collection[tuple[str, str]]
) -> list[Change]:
    """From tables of record, section, key and story.

    Leftovers also gather in a group, and scatter again. So a storyline that comes or goes must have events: a third
    of its articles. A section comes and goes only with storylines that hold most of it.
    """
    loose = {side: _without_events(table) for side, table in (("new", now), ("fading", before))}
    changes = [
        change
        for change in topic_changes(before, now, turnover, alike)
        if change.key not in loose.get(change.change, ())
    ]
    for name, own, other in (("new", now, before), ("fading", before, now)):
        changed = pl.col("key").is_in([change.key for change in changes if change.change == name])
        sections = own.join(other, on="section", how="anti").group_by("section")
        for key, size, most in sections.agg(pl.len(), changed.sum() > pl.len() / 2).sort("section").rows():
            changes += [Change("topic", name, key, size * (own is before), size * (own is now))] * most
    return changes


def story_changes(stories: pl.DataFrame, turnover: Turnover) -> Iterator[Change]:
    """From a table of record and story. A story is new if most of its articles are."""
    came = _sizes(stories.rename({"story": "key"}), turnover.came)
    for key, now in stories["story"].value_counts().rows():
        if 2 * came[key] > now:
            yield Change("story", "new", key, now - came[key], now, added=came[key])
        elif came[key] >= max(_EVENT, now / 3):
            yield Change("story", "growing", key, now - came[key], now, added=came[key])


def rising_names(
    mentions: pl.DataFrame, turnover: Turnover, remembered: Mapping[str, int | None]
) -> Iterator[Change]:
    """From the (record, name) of both editions' articles. A rise that the mix of outlets explains is none.

    For a name that could not be counted again, `remembered` has the previous edition's own count, or None.
    """
    earlier = pl.concat([turnover.kept, turnover.left], how="diagonal")
    before, kept, came = (
        _sizes(mentions.rename({"name": "key"}), part) for part in (earlier, turnover.kept, turnover.came)
    )
    for name in sorted(came):
        was, now = remembered.get(name, before[name]), kept[name] + came[name]
        if was is None or turnover.trend(was, came[name], now, len(kept | came)) <= 0:
            continue
        named = pl.col("record").is_in(mentions.filter(name=name)["record"].implode())
        if name in remembered or not outlet_behind(
            *(Coverage.of(side, named) for side in (turnover.came, earlier))
        ):
            yield Change("name", "rising", name, was, now, added=came[name])


def as_published(changes: Iterable[Change], members: pl.DataFrame) -> Iterator[Change]:
    """With the size that the previous edition gave each group; `members` has its records and their groups' ids.

    The tests leave out what has since been corrected, withdrawn or moved, but a reader compares the printed figures.
    A group that has not grown or shrunk by those is not said to.
    """
    sizes = {key: size for ids in members.drop("record") for key, size in ids.value_counts().rows()}
    for change in changes:
        before = sizes.get(change.key, change.before)
        if {"growing": change.now > before, "fading": change.now < before}.get(change.change, True):
            yield change._replace(before=before)


def ranked(changes: list[Change]) -> pl.DataFrame:
    """Topics, stories, then names; what is new before what grows or fades; the largest difference first."""
    kinds, order = ("topic", "story", "name"), ("new", "growing", "rising", "fading")
    rows = sorted(
        changes, key=lambda c: (kinds.index(c.kind), order.index(c.change), -abs(c.now - c.before), c.key)
    )
    return pl.DataFrame([tuple(change) for change in rows], schema=SCHEMA, orient="row")


def _without_events(members: pl.DataFrame) -> set[str]:
    eventful = (
        members.with_columns(event=pl.len().over("story") >= _EVENT)
        .group_by("key")
        .agg(pl.col("event").mean())
    )
    return set(eventful.filter(pl.col("event") < 1 / 3)["key"])


def _sizes(members: pl.DataFrame, among: pl.DataFrame) -> Counter[str]:
    return Counter(dict(members.join(among, on="record", how="semi")["key"].value_counts().rows()))
