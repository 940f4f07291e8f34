"""Ids that last from one edition to the next."""

from collections.abc import Mapping, Sequence

import numpy as np
import polars as pl

from conspectus.analysis.storylines.continuity import without_relapses
from conspectus.analysis.tables import Previous
from conspectus.analysis.topics.keywords import Profile, likeness

_ALIKE = 0.5
_PROFILES = pl.Schema({"id": pl.String(), "stems": pl.List(pl.String), "weights": pl.List(pl.Float32)})


def storyline_ids(
    members: pl.DataFrame, words: list[Profile], before: pl.DataFrame, previous: Previous
) -> tuple[dict[int, str], dict[str, pl.DataFrame]]:
    """Each storyline's id, and the tables from which the next edition takes its own."""
    related = members.filter(pl.col("group") >= 0)
    heirs = heirs_by_articles(related.select("record", "group"), before.drop_nulls("key"))
    claimed = set(heirs.values())
    unclaimed = {key: own for key, own in _earlier_profiles(previous).items() if key not in claimed}
    heirs |= heirs_by_words({group: own for group, own in enumerate(words) if group not in heirs}, unclaimed)
    dated = members.join(before, on="record", how="left")
    heirs = without_relapses(
        heirs, dated.with_columns(day=pl.col("published").dt.epoch("d")), previous("memory_told")
    )
    largest_first = (
        related.group_by("group").agg(-pl.len().cast(pl.Int64), pl.col("id").min()).sort("len", "id")
    )
    ids, counter = issue(largest_first["group"].to_list(), heirs, "sl", previous("memory_storyline_counter"))
    rows = [(ids[group], list(own), list(own.values())) for group, own in enumerate(words)]
    return ids, {
        "memory_storylines": pl.DataFrame(rows, schema=_PROFILES, orient="row").sort("id"),
        "memory_storyline_counter": counter,
    }


def standing_profiles(
    members: pl.DataFrame, before: pl.DataFrame, stems: np.ndarray, previous: Previous
) -> dict[int, Profile]:
    """The last edition's profile of each `group` that has neither gained nor lost an article, nor a stem."""
    if not (earlier := _earlier_profiles(previous)):
        return {}
    pairs = members.join(before, on="record", how="full").group_by("group", "key").len()
    whole = pairs.filter(pl.len().over("group") == 1, pl.len().over("key") == 1, pl.col("group") >= 0)
    held = set(stems)
    return {
        group: earlier[key]
        for group, key in whole.select("group", "key").rows()
        if key in earlier and held.issuperset(earlier[key])
    }


def _earlier_profiles(previous: Previous) -> dict[str, Profile]:
    table = previous("memory_storylines")
    rows = () if table is None else table.rows()
    return {key: dict(zip(stems, weights, strict=True)) for key, stems, weights in rows}


def story_ids(
    members: pl.DataFrame, stories: pl.DataFrame, previous: Previous
) -> tuple[pl.Expr, dict[str, pl.DataFrame]]:
    """Each story's id, and the tables from which the next edition takes its own."""
    # When a story splits, its id goes with the day that was told and not with an earlier one.
    recent = (pl.col("day") >= pl.col("told")).fill_null(True)
    # A lead that only mentions an earlier day was told under that of its publication.
    published = pl.col("published").cast(pl.Int32)
    recent |= (published == pl.col("told")) & (published - pl.col("day") > 1)
    current = members.filter(recent).select("record", "group")
    recalled = stories.filter(articles=0).select(record=pl.format("{} {}", "storyline", "day"), group="group")
    tables = (previous(name) for name in ("memory_story_members", "memory_recalled_stories"))
    before = [table.rename({"story": "key"}) for table in tables if table is not None]
    heirs = heirs_by_articles(pl.concat([current, recalled]), pl.concat(before) if before else None)
    ids, counter = issue(stories["group"].to_list(), heirs, "s", previous("memory_story_counter"))
    story = pl.col("group").replace_strict(ids, return_dtype=pl.String)
    return story, {
        "memory_story_members": members.select("record", story=story),
        "memory_recalled_stories": recalled.select("record", story=story),
        "memory_story_counter": counter,
    }


def heirs_by_articles(now: pl.DataFrame, before: pl.DataFrame | None) -> dict[int, str]:
    """Which earlier id each group carries on, from the tables (record, group) and (record, key).

    Their common articles must be most of one of them. So the larger part of a split goes on, and the larger
    of two that merge.
    """
    if before is None:
        return {}
    common = pl.col("len")
    pairs = now.join(before, on="record").group_by("group", "key").len()
    pairs = pairs.filter(
        2 * common >= pl.min_horizontal(common.sum().over("group"), common.sum().over("key"))
    )
    return _matched(pairs.rows())


def heirs_by_words(now: Mapping[int, Profile], before: Mapping[str, Profile]) -> dict[int, str]:
    """The same for groups with much the same words, since monthly editions have no article in common."""
    pairs = [
        (group, key, likeness(one, other)) for group, one in now.items() for key, other in before.items()
    ]
    return _matched([pair for pair in pairs if pair[2] >= _ALIKE])


def _matched(pairs: Sequence[tuple[int, str, float]]) -> dict[int, str]:
    """One to one, the strongest pair first."""
    ids: dict[int, str] = {}
    taken = set()
    for group, key, _ in sorted(pairs, key=lambda pair: (-pair[2], pair[1], pair[0])):
        if group not in ids and key not in taken:
            ids[group] = key
            taken.add(key)
    return ids


def issue(
    groups: Sequence[int], heirs: Mapping[int, str], prefix: str, counter: pl.DataFrame | None
) -> tuple[dict[int, str], pl.DataFrame]:
    """An id for each group, and the counter of those that have been `issued`. No number is ever used again."""
    issued = 0 if counter is None else counter.item()
    fresh = [group for group in groups if group not in heirs]
    ids = {group: f"{prefix}{number}" for number, group in enumerate(fresh, start=issued + 1)}
    return {**heirs, **ids}, pl.DataFrame({"issued": [issued + len(fresh)]})
