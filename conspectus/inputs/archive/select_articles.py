"""Selecting a run's articles from the archive: by the window, by the user's tests and by the id rule."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple, Self

import polars as pl
from pydantic import BaseModel

from conspectus.inputs.archive.catalogue import count_unreadable, problems_of, shards_of
from conspectus.inputs.archive.clock import day_in
from conspectus.inputs.archive.erased import IS_ERASED
from conspectus.inputs.archive.id_rule import apply_revisions, distinguish_ids
from conspectus.inputs.archive.query_match import judged, may_match
from conspectus.inputs.archive.revisions import IS_NOTICE, revisions_of
from conspectus.inputs.archive.select_warnings import selection_warnings
from conspectus.inputs.archive.selection import from_sources, in_window, selected
from conspectus.inputs.archive.shards import IS_UNREADABLE, SCHEMA
from conspectus.inputs.cleaning.plain_text import visible, visible_column
from conspectus.settings.selection import Selection
from conspectus.store.artifact import Ref
from conspectus.store.store import Store

_SHOWN = ("published", "offset", "source", "label")
_COLUMNS = ("record", "content", "id", *_SHOWN, "modified", "action", "times")
_NONE = pl.DataFrame(schema=SCHEMA).with_columns(times=pl.lit(0, pl.Int64)).select(_COLUMNS)
_NO_RELEVANCE = pl.DataFrame(schema={"record": pl.String, "relevance": pl.Float64})


class Tally(BaseModel):
    """What became of the input: the `meta` of the select stage's artifact."""

    read: int
    outside_window: int
    not_selected: int
    warnings: list[str]
    problems: list[str]
    shards: list[str]
    """The keys of those that hold a selected article."""
    languages: dict[str, float] = {}
    """Each one's share of the selected articles, largest first."""
    first_day: date | None
    last_day: date | None
    newest_day: date | None
    """The latest day, up to the window's end, on which the chosen sources published."""

    @classmethod
    def of(cls, ref: Ref) -> Self:
        return cls.model_validate(ref.meta)


class Selected(NamedTuple):
    records: pl.DataFrame
    """A row for each record that passes the tests, with its `status` under the id rule."""
    relevance: pl.DataFrame
    """Empty without a query."""
    tally: Tally


def select(store: Store, entries: Sequence[Ref], candidates: Sequence[Ref], selection: Selection) -> Selected:
    """`candidates` are those of the entries' shards that can hold an article of the window."""
    shards = [shard for entry in entries for shard in shards_of(entry)]
    texts = ["title", "subtitle", "text"] if selection.match or selection.query else []
    day = day_in(selection.timezone)
    is_news = from_sources(selection) & ~IS_NOTICE & (day <= (selection.until or date.max))
    newest = [shard.last for shard in shards if shard.last and shard.last < (selection.since or date.min)]
    parts, relevance, inside, used = [_NONE], [_NO_RELEVANCE], 0, set()
    for ref in candidates:
        articles = store.table(ref, "articles", [*_COLUMNS, "defect", *texts])
        newest.append(articles.select(day.filter(is_news).max()).item())
        # No window or query can tell that an unreadable record is none of its own, so it goes on to be rejected.
        window = articles.filter(in_window(selection) | IS_UNREADABLE)
        inside += int(window["times"].sum())
        chosen = _passing(window, selection)
        parts.append(chosen.select(_COLUMNS))
        if selection.query:
            relevance.append(chosen.select("record", "relevance"))
        if chosen.height:
            used.add(ref.key)

    each_time = pl.int_range(pl.len()).repeat_by("times").explode().drop_nulls()
    records = pl.concat(parts).select(pl.all().gather(each_time))
    revisions = revisions_of(store, entries, records)
    records = apply_revisions(records, revisions).with_columns(map(visible_column, ("id", "source", "label")))
    records, contested = distinguish_ids(records)

    read = sum(shard.count for shard in shards)
    undated = sum(shard.count for shard in shards if shard.first is None) - count_unreadable(entries)
    tally = Tally(
        read=read,
        outside_window=read - inside,
        not_selected=inside - records.height,
        warnings=selection_warnings(selection, undated, revisions, contested),
        problems=list(map(visible, problems_of(entries, full_paths=False))),
        shards=sorted(used),
        first_day=min((shard.first for shard in shards if shard.first), default=None),
        last_day=max((shard.last for shard in shards if shard.last), default=None),
        newest_day=max(filter(None, newest), default=None),
    )
    return Selected(
        records.select("record", "id", "status", "reason", *_SHOWN),
        pl.concat(relevance).unique("record").sort("record"),
        tally,
    )


def _passing(window: pl.DataFrame, selection: Selection) -> pl.DataFrame:
    """Those that pass the user's tests, with their `relevance` if there is a query."""
    chosen = pl.concat([selected(window.filter(~IS_UNREADABLE), selection), window.filter(IS_UNREADABLE)])
    if not selection.query:
        return chosen
    # An erased article may have been found, and its editions must learn that it is withdrawn.
    chosen = chosen.filter(may_match(selection.query) | IS_ERASED | IS_UNREADABLE)
    return chosen.hstack(judged(chosen, selection.query)).filter(pl.col("hit") | IS_ERASED | IS_UNREADABLE)
