"""Headings as the table that one edition leaves for the next."""

from collections.abc import Mapping

import polars as pl

from conspectus.titles.labels import Label
from conspectus.titles.naming import Heading

_SCHEMA = {
    "cluster": pl.String,
    "is_subject": pl.Boolean,
    "partial": pl.Boolean,
    "kind": pl.String,
    "key": pl.String,
    "text": pl.String,
}


def remember(headings: Mapping[str, Heading]) -> pl.DataFrame:
    """A row for each label of each heading, in order."""
    rows = [
        (cluster, label in heading.subjects, heading.partial, label.kind, label.key, label.text)
        for cluster, heading in headings.items()
        for label in (*heading.subjects, *heading.parts)
    ]
    return pl.DataFrame(rows, schema=_SCHEMA, orient="row")


def recall(table: pl.DataFrame | None) -> dict[str, Heading]:
    headings: dict[str, Heading] = {}
    for cluster, is_subject, partial, *fields in () if table is None else table.select(*_SCHEMA).rows():
        label, so_far = Label(*fields), headings.get(cluster, Heading())
        headings[cluster] = Heading(
            so_far.parts + (label,) * (not is_subject), so_far.subjects + (label,) * is_subject, partial
        )
    return headings
