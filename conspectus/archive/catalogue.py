"""The catalogue: for each input file, its shards with their dates and counts."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date

import polars as pl
from pydantic import BaseModel

from conspectus.archive.erased import erase, erased_records
from conspectus.archive.files import InputFile
from conspectus.archive.shards import article_table, split
from conspectus.article import Article, Problem
from conspectus.settings import Settings
from conspectus.settings.selection import Selection
from conspectus.store.artifact import Job, Output, Ref, fingerprint
from conspectus.store.store import Store

VERSION = 1
_PROBLEMS_NAMED = 5


class Shard(BaseModel):
    ref: Ref
    first: date | None
    last: date | None
    count: int

    def overlaps(self, selection: Selection) -> bool:
        """Whether any of its articles can be in the window. A shard is wholly dated or wholly undated."""
        if not (selection.since or selection.until):
            return True
        if self.first is None or self.last is None:
            return False
        return self.last >= (selection.since or date.min) and self.first <= (selection.until or date.max)


def ingest_job(file: InputFile, settings: Settings) -> Job:
    read = settings.model_dump(mode="json", include={"columns", "reading"})
    return Job("ingest", VERSION, {"file": [file.url, str(file.size), file.stamp]}, read)


def ingest(store: Store, file: InputFile, settings: Settings) -> Output:
    """Read a file into shards. The result is its catalogue entry."""
    from conspectus.readers.read import read_file

    problems: list[Problem] = []
    folder = file.url.rpartition("/")[0] + "/"

    def records() -> Iterator[Article | Problem]:
        for record in read_file(file.url, settings.columns, settings.reading):
            if isinstance(record, Problem):
                # A report is passed around, so it names a file without saying where it lies.
                record = replace(record, file=record.file.removeprefix(folder))
                problems.append(record)
            if isinstance(record, Article) or record.place:
                yield record

    table = erase(article_table(records()), erased_records(store))
    shards = [commit_shard(store, part) for part in split(table)]
    named = [str(problem) for problem in problems[:_PROBLEMS_NAMED]]
    if len(problems) > _PROBLEMS_NAMED:
        named.append(f"{problems[-1].file}: {len(problems) - _PROBLEMS_NAMED} more could not be read")
    revised = table.filter(pl.col("modified").is_not_null() | pl.col("action").is_in(["rep", "del"]))
    return Output(
        tables={"revisions": revised.select("record", "id", "published", "modified", "action")}
        if revised.height
        else {},
        meta={
            "shards": [shard.model_dump(mode="json") for shard in shards],
            "problems": named,
            "folder": folder if named else "",
            "unreadable": int(table.filter(pl.col("defect").is_not_null())["times"].sum()),
        },
        items=int(table["times"].sum()),
    )


def commit_shard(store: Store, table: pl.DataFrame) -> Shard:
    job = Job("shard", VERSION, {"rows": [fingerprint(table.select("record", "content", "times").rows())]})
    ref = store.commit(job, Output(tables={"articles": table}, items=table.height))
    days = pl.col("published").dt.date()
    first, last, count = table.select(first=days.min(), last=days.max(), count=pl.col("times").sum()).row(0)
    return Shard(ref=ref, first=first, last=last, count=count)


def shards_of(entry: Ref) -> list[Shard]:
    return [Shard.model_validate(shard) for shard in entry.meta["shards"]]


def window_shards(entries: Sequence[Ref], selection: Selection) -> list[Ref]:
    """The shards that a run needs, in an order that does not depend on the files' names."""
    refs = [shard.ref for entry in entries for shard in shards_of(entry) if shard.overlaps(selection)]
    return sorted(refs, key=lambda ref: ref.key)


def verified_entry(store: Store, file: InputFile, settings: Settings) -> Ref | None:
    """The file's entry, unless it or one of its shards in the window is missing or damaged."""
    entry = store.verified(ingest_job(file, settings))
    return entry if entry and all(map(store.intact, window_shards([entry], settings.selection))) else None


def problems_of(entries: Sequence[Ref], *, full_paths: bool = True) -> list[str]:
    """What could not be read."""
    return sorted(
        (entry.meta["folder"] if full_paths else "") + problem
        for entry in entries
        for problem in entry.meta["problems"]
    )
