"""The catalogue: for each input file, its shards with their dates and counts."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date, datetime
from typing import Self
from zoneinfo import ZoneInfo

import polars as pl
from pydantic import BaseModel

from conspectus.earlier_releases import lacks_offsets
from conspectus.inputs.archive.clock import OWN_DAY
from conspectus.inputs.how_read import Account, told
from conspectus.settings.selection import Selection
from conspectus.store.artifact import Job, Output, Ref, fingerprint
from conspectus.store.store import Store

VERSION = 2


class Shard(BaseModel):
    ref: Ref
    first: date | None
    last: date | None
    count: int
    instants: tuple[datetime, datetime] | None = None
    """The first and last of its times that name a zone. `first` and `last` are the writers' own days."""

    def overlaps(self, selection: Selection) -> bool:
        """Whether any of its articles can be in the window. A shard is wholly dated or wholly undated."""
        if not (selection.since or selection.until):
            return True
        if self.first is None or self.last is None:
            return False
        days = [self.first, self.last]
        if selection.timezone and self.instants:
            days += [moment.astimezone(ZoneInfo(selection.timezone)).date() for moment in self.instants]
        begun = max(days) >= (selection.since or date.min)
        if selection.after and self.instants:
            begun |= self.instants[1] > selection.after
        return begun and min(days) <= (selection.until or date.max)


class Entry(BaseModel):
    """One input file, as the `meta` of its ingest artifact describes it."""

    shards: list[Shard] = []
    read: list[Account] = []
    problems: list[str] = []
    """The first few. They name the file without its `folder`, since a report is passed around."""
    folder: str = ""
    unreadable: int = 0
    """How many of its records."""

    @classmethod
    def of(cls, ref: Ref) -> Self:
        return cls.model_validate(ref.meta)


def commit_shard(store: Store, table: pl.DataFrame) -> Shard:
    if lacks_offsets(table):  # `purge` also blanks the shards of earlier releases
        table = table.with_columns(offset=pl.lit(None, pl.Int16))
    rows = table.select("record", "content", "times", "offset").rows()
    job = Job("shard", VERSION, {"rows": [fingerprint(rows)]})
    # Another version may pack the same rows in other bytes, and earlier entries name the file that is there.
    ref = store.verified(job) or store.commit(job, Output(tables={"articles": table}, items=table.height))
    first, last, count = table.select(
        first=OWN_DAY.min(), last=OWN_DAY.max(), count=pl.col("times").sum()
    ).row(0)
    zoned = table.drop_nulls("offset")["published"].sort()
    instants = (zoned[0], zoned[-1]) if len(zoned) else None
    return Shard(ref=ref, first=first, last=last, count=count, instants=instants)


def shards_of(entry: Ref) -> list[Shard]:
    return Entry.of(entry).shards


def count_unreadable(entries: Iterable[Ref]) -> int:
    return sum(Entry.of(entry).unreadable for entry in entries)


def window_shards(entries: Sequence[Ref], selection: Selection) -> list[Ref]:
    """The shards that a run needs, in an order that does not depend on the files' names.

    An unreadable record has no date, and may belong to any window.
    """
    refs = [
        shard.ref
        for entry in map(Entry.of, entries)
        for shard in entry.shards
        if shard.overlaps(selection) or (shard.first is None and entry.unreadable)
    ]
    return sorted(refs, key=lambda ref: ref.key)


def how_read(entries: Mapping[str, Ref]) -> list[str]:
    """A line for each kind of file, from the entries by their files' URLs."""
    return told((url, account) for url, entry in entries.items() for account in Entry.of(entry).read)


def problems_of(entries: Sequence[Ref], *, full_paths: bool = True) -> list[str]:
    """What could not be read."""
    return sorted(
        (entry.folder if full_paths else "") + problem
        for entry in map(Entry.of, entries)
        for problem in entry.problems
    )
