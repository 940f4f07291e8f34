"""The bags of a whole corpus as tables, in parts, and reading those of some articles back."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from conspectus.analysis.topics.bags import Bags
from conspectus.analysis.topics.vocabulary import MOST_USES, Shard, Tables, Vocabulary
from conspectus.annotate.words import stems
from conspectus.languages.language import Language

TEXT, SUMMARY, SITE_TEXT = (pl.col(name).cast(pl.Int32) for name in ("counts", "summary_counts", "masked"))
"""How often an article has a stem, and how often in these parts of it."""
_SHARDS_IN_A_PART, _ENTRIES_AT_ONCE = 25, 1_000_000


def bag_tables(
    shards: Sequence[Shard], texts: Callable[[Shard], pl.DataFrame], site_text: pl.Series, language: Language
) -> Iterator[tuple[str, pl.DataFrame]]:
    """Each table with its name, one at a time."""
    vocabulary = Vocabulary.of(shards)
    phrases, rows = _phrases(site_text, vocabulary.stems, language), []
    for part, first in enumerate(range(0, len(shards), _SHARDS_IN_A_PART)):
        batch = shards[first : first + _SHARDS_IN_A_PART]
        own = pl.concat(shard.rows for shard in batch)
        entries = pl.concat(vocabulary.entries(shard, "counts", "summary_counts") for shard in batch)
        masked = np.zeros(entries.height, int)
        if phrases.height:
            masked = _in_site_text(own, entries["stem"], pl.concat(map(texts, batch)), phrases)
        entries = entries.insert_column(2, pl.Series("masked", masked.clip(0, MOST_USES), pl.UInt16))
        rows.append(own.select("record", part=part, stems="stems"))
        yield f"entries-{part}", entries
    yield "rows", pl.concat(rows)
    yield "stems", vocabulary.stems.drop("articles")


@dataclass(frozen=True)
class StoredBags:
    table: Tables
    """One of `bag_tables`."""

    def of(self, records: pl.Series, counts: pl.Expr = TEXT - SITE_TEXT) -> Bags:
        """The bags of `records`, in that order, with a column for each stem that one of them has."""
        rows = self._rows(records)
        bags, _ = self._read(rows.filter(pl.col("row").is_not_null().any().over("part")), counts)
        return bags

    def among_all(self, records: pl.Series, counts: pl.Expr) -> tuple[Bags, pl.DataFrame]:
        """The same, and each `stem` of the whole corpus with how many `articles` have it."""
        return self._read(self._rows(records), counts)

    def spellings(self, stems: list[str]) -> dict[str, str]:
        """The word that most articles use for each of these stems."""
        return dict(self.table("stems").filter(pl.col("stem").is_in(stems)).rows())

    def _rows(self, records: pl.Series) -> pl.DataFrame:
        """All the stored rows. Those of the records have their place among them as `row`."""
        wanted = pl.DataFrame({"record": records}).with_row_index("row")
        return self.table("rows").join(wanted, on="record", how="left", maintain_order="left")

    def _read(self, rows: pl.DataFrame, counts: pl.Expr) -> tuple[Bags, pl.DataFrame]:
        """The wanted bags, and the stems' frequencies in these parts. Each entry goes straight to its place."""
        stems, lengths = self.table("stems", ["stem"])["stem"], rows.drop_nulls("row").sort("row")["stems"]
        bounds = np.append(0, lengths.to_numpy()).cumsum().astype(np.int32)
        values, columns = np.empty(bounds[-1], np.float32), np.empty(bounds[-1], np.int32)
        frequency, used = np.zeros(len(stems), int), np.zeros(len(stems), bool)
        for (part,), own in rows.group_by("part", maintain_order=True):
            entries = self.table(f"entries-{part}", ["stem", *dict.fromkeys(counts.meta.root_names())])
            entries = entries.select("stem", value=counts.clip(0).cast(pl.Float32))
            frequency += np.bincount(_held(entries), minlength=len(stems))
            entries = entries.filter(np.repeat(own["row"].is_not_null().to_numpy(), own["stems"].to_numpy()))
            used[_held(entries)] = True
            row, size = own.drop_nulls("row").select("row", "stems").cast(pl.Int64).to_numpy().T
            places = np.repeat(bounds[row] - (size.cumsum() - size), size) + np.arange(entries.height)
            values[places], columns[places] = entries["value"].to_numpy(), entries["stem"].to_numpy()
        matrix = csr_array((values, columns, bounds), shape=(len(lengths), len(stems)))
        matrix.eliminate_zeros()
        numbers = np.cumsum(used, dtype=np.int32) - 1
        for run in np.array_split(matrix.indices, 1 + matrix.nnz // _ENTRIES_AT_ONCE):
            run[:] = numbers[run]
        matrix = csr_array((matrix.data, matrix.indices, matrix.indptr), shape=(len(lengths), used.sum()))
        return Bags(matrix, stems.filter(used).to_numpy()), pl.DataFrame(
            {"stem": stems, "articles": frequency}
        )


def _held(entries: pl.DataFrame) -> np.ndarray:
    """The stems of the entries that count."""
    return entries["stem"].filter(entries["value"] > 0).to_numpy()


def _phrases(site_text: pl.Series, vocabulary: pl.DataFrame, language: Language) -> pl.DataFrame:
    """Each `phrase` of several words, longest first, with the numbers of its `stems`."""
    phrases = [phrase for phrase in sorted(site_text, key=len, reverse=True) if " " in phrase]
    words = [stems(phrase, language) for phrase in phrases]
    known = vocabulary.with_row_index().filter(pl.col("stem").is_in([stem for own in words for stem in own]))
    numbers = dict(known.select("stem", "index").rows())
    return pl.DataFrame(
        {"phrase": phrases, "stems": [[numbers[stem] for stem in own if stem in numbers] for own in words]},
        {"phrase": pl.String, "stems": pl.List(pl.Int64)},
    )


def _in_site_text(
    rows: pl.DataFrame, stems: pl.Series, texts: pl.DataFrame, phrases: pl.DataFrame
) -> np.ndarray:
    """How often each entry's stem occurs in its article's site text: those uses would group articles by outlet."""
    hits = pl.col("text").str.extract_many(phrases["phrase"].to_list(), leftmost=True)
    found = texts.unique("record").select("record", phrase=hits).explode("phrase").join(phrases, on="phrase")
    found = found.join(rows.select("record").with_row_index("row"), on="record").explode("stems").drop_nulls()
    # As one number each, the entries are in order.
    held = (np.repeat(np.arange(rows.height), rows["stems"].to_numpy()) << 32) + stems.to_numpy()
    sought = (found["row"].to_numpy().astype(int) << 32) + found["stems"].to_numpy()
    places = np.searchsorted(held, sought)
    return np.bincount(places[np.append(held, -1)[places] == sought], minlength=len(held))
