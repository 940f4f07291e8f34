"""What an archive says about its ids: corrections, and notices that withdraw an article or a whole source."""

from collections.abc import Iterable, Iterator

import polars as pl

from conspectus.inputs.archive.fingerprints import ACCESSION_NUMBER, IS_UNIQUE, with_marks
from conspectus.inputs.archive.id_rule import GIVEN_ID, IS_WITHDRAWN, weighed
from conspectus.inputs.archive.same_article import NO_REVISIONS, REVISES
from conspectus.inputs.article import SOURCE_DELETE
from conspectus.inputs.cleaning.plain_text import visible_column
from conspectus.store.artifact import Ref
from conspectus.store.store import Store

IS_NOTICE = pl.col("action").eq_missing("del")
OF_A_SOURCE = IS_NOTICE & pl.col("id").str.starts_with(f"{SOURCE_DELETE}:")
"""Whether a row is the notice that withdraws a source."""
SOURCE_NAMED = pl.col("id").str.strip_prefix(f"{SOURCE_DELETE}:").str.to_uppercase()
SOURCE_IN_ID = pl.col("id").str.extract(ACCESSION_NUMBER).str.to_uppercase()
"""An accession number begins with its source's code, padded with zeros to eight characters."""
_ROWS_AT_ONCE = 200_000


def revision_table(articles: pl.DataFrame) -> pl.DataFrame:
    """The rows of a file that bear on records in other files. Any row does whose id another article may have."""
    unique = articles.filter(IS_UNIQUE, REVISES | pl.col("source_code").is_not_null())
    rows = pl.concat([NO_REVISIONS, unique, with_marks(articles)], how="diagonal")
    return rows.select(NO_REVISIONS.columns)


def read_revisions(store: Store, entries: Iterable[Ref], wanted: pl.Expr | None = None) -> pl.DataFrame:
    tables = (store.table(entry, "revisions") for entry in entries if entry.files)
    # A filter hashes its list of ids anew each time, so it is given many files at once.
    kept = tables if wanted is None else (batch.filter(wanted) for batch in _batches(tables))
    return pl.concat([NO_REVISIONS, *kept], how="diagonal")


def _batches(tables: Iterable[pl.DataFrame]) -> Iterator[pl.DataFrame]:
    batch, rows = [NO_REVISIONS], 0
    for table in tables:
        batch.append(table)
        rows += table.height
        if rows >= _ROWS_AT_ONCE:
            yield pl.concat(batch, how="diagonal", rechunk=True)
            batch, rows = [NO_REVISIONS], 0
    yield pl.concat(batch, how="diagonal", rechunk=True)


def revisions_of(store: Store, entries: Iterable[Ref], records: pl.DataFrame) -> pl.DataFrame:
    """All that the entries say under these records' ids, `weighed`."""
    named = pl.col("id").is_in(records["id"].unique().implode())
    revisions = spelled_out(read_revisions(store, entries, named | OF_A_SOURCE), records.select("id"))
    return weighed(revisions.filter(named), records)


def withdrawn_among(store: Store, entries: Iterable[Ref], published: pl.DataFrame) -> pl.Series:
    """The withdrawn ones among an edition's records, which have their ids as it shows them."""
    records = published.select("record", GIVEN_ID)
    named = pl.col("id").is_in(records["id"].unique().implode())
    read = read_revisions(store, entries, visible_column("id").is_in(records["id"].implode()) | OF_A_SOURCE)
    revisions = spelled_out(read.with_columns(visible_column("id")), records.select("id")).filter(named)
    return weighed(revisions, records).filter(IS_WITHDRAWN)["record"]


def spelled_out(revisions: pl.DataFrame, records: pl.DataFrame) -> pl.DataFrame:
    """With a notice for each article of a withdrawn source. `records` has the ids that may not be in `revisions`."""
    sources = revisions.filter(OF_A_SOURCE).with_columns(code=SOURCE_NAMED).drop("id", "meant")
    if sources.is_empty():
        return revisions
    coded = pl.concat([revisions, records], how="diagonal_relaxed")
    articles = (
        coded.select("id", meant="record", code=pl.col("source_code").str.to_uppercase()).join(
            sources, on="code"
        ),
        coded.select("id", meant=pl.lit(None, pl.String), code=SOURCE_IN_ID).join(
            sources.with_columns(pl.col("code").str.pad_end(8, "0")), on="code"
        ),
    )
    return pl.concat([revisions, pl.concat(articles).select(revisions.columns).unique()])
