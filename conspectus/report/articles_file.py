"""Writing articles.parquet, whose texts are too many to hold and are stored in another order than its rows."""

import io
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path

import polars as pl

from conspectus.analysis.tables import Batches
from conspectus.store.store import STAMP

COLUMNS = (
    *("id", "title", "subtitle", "text", "published", "source", "url", "label", "modified", "action"),
    *("status", "reason", "duplicate_of", "summary", "topic", "section", "subsection"),
    *("story", "copies", "outlets", "storyline", "outlet", "dropped", "strand"),
)
_ROWS_AT_ONCE = 25_000


def write_articles(path: Path, articles: pl.DataFrame, long: Mapping[str, Batches]) -> None:
    """`long` has the columns that `articles` lacks, by `record`. A row without a record has no value in them."""
    import pyarrow.parquet as pq

    columns = [name for name in COLUMNS if name in articles.columns or name in long]
    empty = articles.clear().with_columns(pl.lit(None, pl.String).alias(name) for name in long)
    schema = empty.select(columns).to_arrow().schema.with_metadata(STAMP)
    short = [name for name in columns if name not in long]
    groups = (_in_order(articles["record"], name, batches) for name, batches in long.items())
    with pq.ParquetWriter(
        path, schema, compression="zstd", compression_level=1, use_dictionary=short, write_statistics=short
    ) as writer:
        for rows, *values in zip(articles.iter_slices(_ROWS_AT_ONCE), *groups, strict=True):
            writer.write_table(rows.hstack(values).select(columns).rechunk().to_arrow())


def _in_order(records: pl.Series, name: str, batches: Batches) -> Iterator[pl.Series]:
    """A column in groups of rows. The shards are read once, and dealt to the groups in a temporary file."""
    rows = records.to_frame("record").with_row_index("row")
    if 0 < rows.height <= _ROWS_AT_ONCE:
        found = pl.concat(batches(records)).unique("record")
        yield rows.join(found, on="record", how="left", maintain_order="left")[name]
        return
    pieces: dict[int, list[tuple[int, int]]] = defaultdict(list)
    with tempfile.TemporaryFile() as dealt:
        for batch in batches(records):
            found = rows.join(batch.unique("record"), on="record").select(
                "row", name, group=pl.col("row") // _ROWS_AT_ONCE
            )
            for (group,), piece in found.partition_by("group", as_dict=True).items():
                # The newer layout of strings would carry the whole batch's buffers along with each piece.
                content = piece.write_ipc_stream(None, compat_level=pl.CompatLevel.oldest()).getbuffer()
                pieces[group].append((dealt.tell(), dealt.write(content)))
        for group, own in enumerate(rows.iter_slices(_ROWS_AT_ONCE)):
            parts = [pl.DataFrame(schema={"row": rows["row"].dtype, name: pl.String})]
            for start, size in pieces[group]:
                dealt.seek(start)
                parts.append(pl.read_ipc_stream(io.BytesIO(dealt.read(size)), columns=["row", name]))
            yield own.join(pl.concat(parts), on="row", how="left", maintain_order="left")[name]
