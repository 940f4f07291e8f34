"""select: the mask of the window, the selection and the id rule."""

from datetime import date

import polars as pl

from conspectus.archive.catalogue import problems_of, shards_of
from conspectus.archive.ids import apply_revisions, distinguish_ids
from conspectus.archive.selection import in_window, is_selected
from conspectus.archive.shards import SCHEMA
from conspectus.settings import Settings
from conspectus.stages.stage import Inputs, Stage
from conspectus.store.artifact import Output

_COLUMNS = ["record", "content", "id", "published", "source", "label", "modified", "action", "times"]


def compute(inputs: Inputs, settings: Settings) -> Output:
    selection, entries = settings.selection, inputs.refs["ingest"]
    columns = _COLUMNS + (["title", "subtitle", "text"] if selection.match else [])
    parts = [pl.DataFrame(schema=SCHEMA).with_columns(times=pl.lit(0, pl.Int64)).select(_COLUMNS)]
    inside, used, newest, until = 0, set(), [], selection.until or date.max
    for ref, shard in zip(inputs.refs["shard"], inputs.each("shard", "articles", columns), strict=True):
        days = pl.col("published").dt.date()
        newest.append(shard.select(days.filter(days <= until).max()).item())
        window = shard.filter(in_window(selection))
        inside += int(window["times"].sum())
        parts.append(window.filter(is_selected(selection)).select(_COLUMNS))
        if parts[-1].height:
            used.add(ref.key)
    records = pl.concat(parts)
    records = records[
        records.select(pl.int_range(pl.len()).repeat_by("times").explode().drop_nulls()).to_series()
    ]
    revisions = [
        inputs.store.table(entry, "revisions").join(records, on="id", how="semi")
        for entry in entries
        if entry.files
    ]
    records, shared = distinguish_ids(
        apply_revisions(records, pl.concat(revisions) if revisions else records)
    )

    shards = [shard for entry in entries for shard in shards_of(entry)]
    read = sum(shard.count for shard in shards)
    undated = sum(shard.count for shard in shards if shard.first is None)
    warnings = []
    if undated and (selection.since or selection.until):
        warnings.append(f"{undated:,} articles have no date and count as outside the window.")
    if shared:
        warnings.append(
            f"{len(shared):,} ids, such as {shared[0]}, each stand for several texts and no `modified` time "
            "tells which is later. All are kept, with ~ and a digest added to the id."
        )
    newest += [shard.last for shard in shards if shard.last and shard.last <= until]
    return Output(
        tables={
            "selection": records.select("record", "id", "status", "reason", "published", "source", "label")
        },
        meta={
            "read": read,
            "outside_window": read - inside,
            "not_selected": inside - records.height,
            "warnings": warnings,
            "problems": problems_of(entries, full_paths=False),
            "shards": sorted(used),
            "first_day": min((shard.first for shard in shards if shard.first), default=None),
            "last_day": max((shard.last for shard in shards if shard.last), default=None),
            "newest_day": max(filter(None, newest), default=None),
        },
        items=records.height,
    )


STAGE = Stage("select", 1, needs=("ingest", "shard"), reads=("selection",), compute=compute)
