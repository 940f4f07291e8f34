"""vocabulary: a shard's words and each article's counts of them, as numbers that any corpus can add up."""

from functools import partial
from typing import TYPE_CHECKING

import polars as pl

from conspectus.engine.stage import Inputs, Stage
from conspectus.settings import Settings
from conspectus.store.artifact import Output

if TYPE_CHECKING:
    from conspectus.analysis.topics.vocabulary import Shard


def compute(inputs: Inputs, settings: Settings) -> Output:
    from conspectus.analysis.topics.vocabulary import vocabulary_tables

    terms = inputs.table("summarize", "terms")
    return Output(tables=vocabulary_tables(terms), items=terms.height)


def counted(inputs: Inputs, records: pl.Series) -> list["Shard"]:
    """For later stages: the counts of these records, shard by shard."""
    from conspectus.analysis.topics.vocabulary import shards_with

    return shards_with(records, [partial(inputs.store.table, ref) for ref in inputs.refs["vocabulary"]])


STAGE = Stage("vocabulary", 1, needs=("summarize",), reads=(), compute=compute, per="shard", part_of="bags")
