"""bags: the reported articles' stems as numbers, less those of site text, for the stages that cluster articles."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import polars as pl

from conspectus.engine.stage import Inputs, Stage
from conspectus.languages import decided
from conspectus.pipelines.report.vocabulary import counted
from conspectus.settings import Settings
from conspectus.store.artifact import Output
from conspectus.store.store import parquet_bytes

if TYPE_CHECKING:
    from conspectus.analysis.topics.stored_bags import StoredBags
    from conspectus.analysis.topics.vocabulary import Shard


def compute(inputs: Inputs, settings: Settings) -> Output:
    from conspectus.analysis.topics.stored_bags import bag_tables

    reported = inputs.table("dedupe", "articles", ["record", "status", "published"]).filter(status="reported")
    tables = bag_tables(
        _by_date(counted(inputs, reported["record"]), reported),
        partial(_texts, inputs),
        inputs.table("boilerplate", "phrases")["text"],
        decided(settings.language),
    )
    files: dict[str, bytes | Path] = {f"{name}.parquet": parquet_bytes(table) for name, table in tables}
    return Output(files=files, items=reported.height)


def stored_bags(inputs: Inputs) -> "StoredBags":
    from conspectus.analysis.topics.stored_bags import StoredBags

    return StoredBags(partial(inputs.table, "bags"))


def _texts(inputs: Inputs, shard: "Shard") -> pl.DataFrame:
    ref = inputs.refs["filter"][shard.number]
    return inputs.store.table(ref, "articles", ["record", "text"], shard.rows["record"])


def _by_date(shards: list["Shard"], reported: pl.DataFrame) -> list["Shard"]:
    """In order of time, so that the bags of a period lie in few parts."""
    held = pl.concat(shard.rows.with_columns(shard=at) for at, shard in enumerate(shards))
    starts = held.join(reported, on="record").group_by("shard").agg(pl.col("published").min())
    return [shards[at] for at in starts.sort("published", "shard")["shard"]]


STAGE = Stage(
    "bags", 1, needs=("dedupe", "vocabulary", "filter", "boilerplate"), reads=("language",), compute=compute
)
