"""The rows of given records in a table that is stored in shards. Only the shards that hold one are opened."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

import polars as pl

from conspectus.store.artifact import Ref
from conspectus.store.store import Store


@dataclass(frozen=True)
class _Table:
    """It is known by its content alone, so that all of a process's units share one directory."""

    checksums: tuple[str, ...]
    store: Store = field(compare=False)
    shards: Sequence[Ref] = field(compare=False)
    name: str = field(compare=False)


def rows_by_shard(
    store: Store, shards: Sequence[Ref], name: str, records: pl.Series, columns: Sequence[str] | None
) -> Iterator[pl.DataFrame]:
    """A frame for each shard, with the rows of those records that no earlier shard has."""
    if not shards:
        return
    records = records.cast(pl.String).drop_nulls().unique()
    if len(shards) == 1:
        yield store.table(shards[0], name, columns, records)
        return
    checksums = tuple(shard.files[f"{name}.parquet"] for shard in shards)
    directory = _directory(_Table(checksums, store, shards, name))
    places = directory["record"].search_sorted(records)
    found = directory[places.filter(places < directory.height)].filter(
        pl.col("record").is_in(records.implode())
    )
    held = found.partition_by("shard", as_dict=True)
    none = store.table(shards[0], name, columns, records.clear())
    for at, shard in enumerate(shards):
        yield store.table(shard, name, columns, held[(at,)]["record"]) if (at,) in held else none


@lru_cache(maxsize=8)
def _directory(table: _Table) -> pl.DataFrame:
    """Each `record`, in order, with the number of the first `shard` that has it."""
    listed = (
        table.store.table(shard, table.name, ["record"]).unique().with_columns(shard=pl.lit(at, pl.UInt32))
        for at, shard in enumerate(table.shards)
    )
    return pl.concat(listed).unique("record", keep="first").sort("record").rechunk()
