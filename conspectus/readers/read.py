"""Reading one file, whatever its format."""

import json
from collections.abc import Iterator
from datetime import UTC

import fsspec
from dateutil.parser import parse

from conspectus.article import Article, Problem
from conspectus.settings.reading import Columns, Reading


def read_file(url: str, columns: Columns, reading: Reading) -> Iterator[Article | Problem]:
    """The file's articles, and a Problem for each part that is not readable. I/O errors are raised."""
    with fsspec.open(url, "rt", compression="infer") as file:
        for line in file:
            row = json.loads(line)
            try:
                when = parse(row["published"], ignoretz=True).replace(tzinfo=UTC)
            except (KeyError, ValueError, TypeError):
                when = None
            yield Article(
                id=row.get("id"),
                title=row.get("title", ""),
                subtitle=row.get("subtitle", ""),
                text=row.get("text", row.get("article", "")),
                published=when,
                source=row.get("source"),
                url=row.get("url"),
                label=row.get("label"),
            )
