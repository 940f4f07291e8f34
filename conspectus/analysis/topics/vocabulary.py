"""Word counts in parts that merge: each shard numbers its own words once, and a corpus adds up its shards."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import polars as pl

Tables = Callable[..., pl.DataFrame]
"""One table of an artifact by its name, with all columns or with those given."""
MOST_USES = 2**16 - 1


def vocabulary_tables(terms: pl.DataFrame) -> dict[str, pl.DataFrame]:
    """A shard's terms as numbers.

    `words` has each `stem` and `spelling`, in order. `rows` has each `record`, and how many `stems` it has. It has so
    many rows in `entries`: the number of the `word`, its `counts` and its `summary_counts`.
    """
    lists, stems = ["stems", "spellings", "counts", "summary_counts"], pl.col("stems").list.len()
    flat = terms.with_row_index("article").filter(stems > 0).select("article", *lists).explode(lists)
    words = flat.select(stem="stems", spelling="spellings").unique("spelling").sort("stem", "spelling")
    numbers = words.select(spellings="spelling").with_row_index("word")
    entries = flat.join(numbers, on="spellings").sort("article", "word")
    return {
        "words": words,
        "rows": terms.select("record", stems),
        "entries": entries.select("word", pl.col(lists[2:]).clip(0, MOST_USES).cast(pl.UInt16)),
    }


@dataclass(frozen=True)
class Shard:
    """Some of the articles of one shard."""

    number: int
    table: Tables
    """One of `vocabulary_tables`."""
    held: pl.DataFrame
    """All its `rows`, and whether each is `wanted`."""

    @property
    def rows(self) -> pl.DataFrame:
        return self.held.filter("wanted").select("record", "stems")

    def entries(self, columns: Sequence[str]) -> pl.DataFrame:
        wanted = np.repeat(self.held["wanted"].to_numpy(), self.held["stems"].to_numpy())
        return self.table("entries", columns).filter(wanted)


def shards_with(records: pl.Series, tables: Sequence[Tables]) -> list[Shard]:
    """The shards of these records. Two files may hold one record, and the first has it."""
    rows = pl.concat(table("rows").with_columns(shard=number) for number, table in enumerate(tables))
    wanted = pl.col("record").is_in(records.implode()) & pl.col("record").is_first_distinct()
    shards = rows.with_columns(wanted=wanted).partition_by("shard", as_dict=True)
    return [Shard(n, tables[n], held) for (n,), held in shards.items() if held["wanted"].any()]


def narrowed(shards: Sequence[Shard], records: pl.Series) -> Iterator[Shard]:
    """Those that have some of these records, and want no others."""
    chosen = set(records)
    for shard in shards:
        wanted = shard.held["wanted"] & pl.Series([record in chosen for record in shard.held["record"]])
        if wanted.any():
            yield replace(shard, held=shard.held.with_columns(wanted))


@dataclass(frozen=True)
class Vocabulary:
    """That of a corpus."""

    stems: pl.DataFrame
    """Each `stem` in order, the `spelling` that most articles use, and how many `articles` have it."""
    places: dict[int, np.ndarray]
    """For each shard, where the stem of each of its words stands."""

    @classmethod
    def of(cls, shards: Sequence[Shard]) -> "Vocabulary":
        """Each word has one stem, so numbering the words numbers the stems too."""
        numbered, met, count = pl.Categorical(pl.Categories.random()), [], 0
        numbers, uses = {}, []
        for shard in shards:
            words = shard.table("words")
            used = np.bincount(shard.entries(["word"])["word"].to_numpy(), minlength=words.height)
            words = words.filter(used > 0).cast({"spelling": numbered})
            own = words["spelling"].to_physical().to_numpy()
            met.append(words.filter(own >= count))
            count += met[-1].height
            uses.append((own, used[used > 0].astype(np.int32)))
            numbers[shard.number] = np.zeros(len(used), np.int32)
            numbers[shard.number][used > 0] = own
        articles = np.zeros(count, int)
        for own, times in uses:
            articles[own] += times
        words = pl.concat(met).select(
            "stem", pl.col("spelling").cast(pl.String), number=pl.col("spelling").to_physical()
        )
        words = words.with_columns(articles=articles[words["number"].to_numpy()])
        words = words.sort("stem", "articles", "spelling").with_columns(place=pl.col("stem").rle_id())
        places = np.zeros(count + 1, np.int32)  # unused words have the number 0, even if none is used
        places[words["number"].to_numpy()] = words["place"].to_numpy()
        stems = words.group_by("place", maintain_order=True).agg(
            pl.col("stem", "spelling").last(), pl.col("articles").sum()
        )
        return cls(stems.drop("place"), {shard: places[own] for shard, own in numbers.items()})

    def entries(self, shard: Shard, *counts: str) -> pl.DataFrame:
        """These counts of the shard's entries, and the place of each one's `stem`."""
        entries = shard.entries(["word", *counts])
        return entries.with_columns(stem=self.places[shard.number][entries["word"].to_numpy()]).drop("word")
