"""What stands in for a pruned shard: enough for `purge` to tell which records it held, and none of their words."""

import polars as pl

from conspectus.store.artifact import Job, Output, Ref
from conspectus.store.store import Store

_STAGE = "pruned-shard"
_COLUMNS = ["record", "id", "content", "published", "source", "modified", "action"]


def stand_in(shard: Ref) -> Job:
    return Job(_STAGE, 1, {"shard": [shard.key]})


def leave_stand_in(store: Store, shard: Ref) -> None:
    """A damaged shard leaves none, so that `purge` still says that it could not be checked."""
    if not store.verified(stand_in(shard)) and store.intact(shard):
        records = store.table(shard, "articles", _COLUMNS)
        store.commit(stand_in(shard), Output(tables={"articles": records}, items=records.height))


def is_pruned(store: Store, shard: Ref) -> bool:
    return store.verified(stand_in(shard)) is not None and not store.intact(shard)


def records_in(store: Store, shard: Ref) -> pl.DataFrame:
    """The ids, dates, sources and fingerprints of a shard's records, whether or not it is pruned."""
    return store.table(store.verified(stand_in(shard)) or shard, "articles", _COLUMNS)
