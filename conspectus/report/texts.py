"""The articles' texts, by `record`. The report's tables hold none, so that memory does not grow with them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

import polars as pl

from conspectus.analysis.tables import Batches, Lookup


@dataclass(frozen=True)
class Texts:
    batches: Batches
    """`record` and `text`."""
    spans: Lookup
    """The `starts` and `ends` of their sentences."""
    _read: dict[str, str] = field(default_factory=dict)

    def of(self, records: Iterable[str]) -> list[str]:
        """For the few articles that are quoted. Each is read once."""
        wanted = list(records)
        if unread := set(wanted) - self._read.keys():
            for batch in self.batches(pl.Series(list(unread))):
                self._read.update(batch.select("record", "text").iter_rows())
        return [self._read[record] for record in wanted]

    def beside(self, articles: pl.DataFrame) -> Iterator[pl.DataFrame]:
        """Any number of articles with their `text`, a few shards at a time and in the shards' order."""
        for batch in self.batches(articles["record"]):
            yield batch.unique("record", maintain_order=True).join(articles, on="record")
