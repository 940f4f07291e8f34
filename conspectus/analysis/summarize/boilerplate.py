"""Learning the text that sites repeat around their articles, and masking it."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from typing import NamedTuple

import numpy as np
import polars as pl

from conspectus.analysis.tables import Batches, Lookup, looked_up
from conspectus.analysis.topics.bags import unit
from conspectus.analysis.topics.vocabulary import Shard, Vocabulary, narrowed
from conspectus.annotate.sentences import Span
from conspectus.annotate.words import stems
from conspectus.languages.language import Language

SAMPLE = 8
"""This many of a phrase's articles are compared to tell whether they are related."""

_SITE_TEXT = pl.Schema({"text": pl.String, "articles": pl.Int64})
_MOST = 3000
"""Only the most frequent phrases are examined, which bounds the work and the mask."""
_UNRELATED = 0.12
_CHUNK = 200
# Site text with no full stop shows where it ends by the capital that opens the real sentence.
_OPENS = r" (?:The|An?|In|On|It|He|She|They|But|When|After|As|There) [a-z]"
_GLUED = r"^((?:\S+ ){1,24}?\S*[a-z\d):])" + _OPENS


def phrase_table(articles: pl.DataFrame) -> pl.DataFrame:
    """Where each sentence and each glued opening stands, by hash: `record`, `start`, `end`, `phrase`."""
    spans = articles.select("text", "starts", "ends").iter_rows()
    texts = [text[start:end] for text, starts, ends in spans for start, end in zip(starts, ends, strict=True)]
    sentences = articles.select("record", start="starts").explode("start").drop_nulls()
    sentences = sentences.with_columns(text=pl.Series(texts, dtype=pl.String), glued=False)
    # Testing for the cue is quicker than capturing what precedes it.
    openings = sentences.filter(pl.col("text").str.contains(_OPENS)).with_columns(
        pl.col("text").str.head(_CHUNK).str.extract(_GLUED), glued=True
    )
    places = pl.concat([sentences, openings.drop_nulls()])
    # The frame library's own hash may differ between its versions, and these are stored.
    hashes = b"".join([blake2b(text.encode(), digest_size=8).digest() for text in places["text"]])
    return (
        places.with_columns(
            end=pl.col("start") + pl.col("text").str.len_chars(), phrase=np.frombuffer(hashes, "<u8")
        )
        .drop("text")
        .unique(["record", "phrase"], keep="first", maintain_order=True)
    )


def site_text(
    records: pl.Series,
    phrases: Batches,
    texts: Lookup,
    counted: Callable[[pl.Series], Sequence[Shard]],
    least: int,
    language: Language,
) -> pl.DataFrame:
    """The `text` that at least `least` unrelated `articles` have. There is none if `least` is 0."""
    wanted = commonest(phrases(records), max(least, 2), _MOST) if least else pl.Series()
    if wanted.is_empty():
        return _SITE_TEXT.to_frame()
    common = sightings(
        pl.concat(batch.filter(pl.col("phrase").is_in(wanted.implode())) for batch in phrases(records))
    )
    common = common.sort("articles", descending=True, maintain_order=True).head(_MOST)
    places = looked_up(common, texts).select("text", "start", "end").iter_rows()
    written = [text[start:end] for text, start, end in places]
    shards = counted(records)
    vocabulary = Vocabulary.of(shards)
    rarity = _rarity(vocabulary.stems, {stem for phrase in written for stem in stems(phrase, language)})
    sampled = _stems_of(common["records"].explode().unique(), shards, vocabulary)
    found = [
        (phrase, articles)
        for phrase, sample, articles in zip(
            written, common["records"].to_list(), common["articles"], strict=True
        )
        if are_unrelated(phrase, [sampled[record] for record in sample], rarity, language)
    ]
    return pl.DataFrame(found, schema=_SITE_TEXT, orient="row").sort("text")


def commonest(phrases: Iterable[pl.DataFrame], least: int, most: int) -> pl.Series:
    """The `most` phrases, and any as common, that at least `least` articles have. Only their hashes are held."""
    hashes, glued = [], []
    for batch in phrases:
        hashes.append(batch["phrase"].to_numpy())
        glued.append(batch.filter("glued")["phrase"].to_numpy())
    distinct, counts = np.unique(np.concatenate(hashes), return_counts=True)
    # A glued opening shows only before some sentences, so half as many sightings will do.
    half = max(least // 2, 2)
    distinct, counts = distinct[counts >= half], counts[counts >= half]
    counts[(counts < least) & ~np.isin(distinct, np.concatenate(glued))] = 0
    return pl.Series(distinct[counts >= np.sort(counts)[-most:].min(initial=2**62).clip(1)])


def sightings(phrases: pl.DataFrame) -> pl.DataFrame:
    """Each phrase with one place, a sample of its `records` and the number of its `articles`."""
    return (
        phrases.sort("record", "start")
        .group_by("phrase")
        .agg(
            pl.col("record", "start", "end").first(),
            records=pl.col("record").head(SAMPLE),
            articles=pl.len(),
        )
        .sort("record", "start", "end")
    )


class Rarity(NamedTuple):
    numbers: Mapping[str, int]
    """Those of the phrases' stems."""
    idf: np.ndarray
    """The inverse document frequency of each stem, by its number."""


def _rarity(vocabulary: pl.DataFrame, wanted: set[str]) -> Rarity:
    articles = vocabulary["articles"].to_numpy()
    numbers = vocabulary.with_row_index().filter(pl.col("stem").is_in(list(wanted))).select("stem", "index")
    return Rarity(dict(numbers.rows()), np.log((articles.max(initial=0) + 1) / articles))


def _stems_of(records: pl.Series, shards: Sequence[Shard], vocabulary: Vocabulary) -> dict[str, np.ndarray]:
    """The numbers of each record's stems."""
    found: dict[str, np.ndarray] = {}
    for shard in narrowed(shards, records):
        rows, numbers = shard.rows, vocabulary.entries(shard)["stem"].to_numpy()
        found |= zip(rows["record"], np.split(numbers, rows["stems"].cum_sum().to_list()[:-1]), strict=True)
    return found


def are_unrelated(phrase: str, articles: Sequence[np.ndarray], weights: Rarity, language: Language) -> bool:
    """Whether articles, given as numbers of stems, have little but the phrase in common, unlike those on one story."""
    own = [weights.numbers[stem] for stem in stems(phrase, language) if stem in weights.numbers]
    terms, columns = np.unique(np.concatenate(articles), return_inverse=True)
    vectors = np.zeros((len(articles), len(terms)))
    vectors[np.repeat(np.arange(len(articles)), list(map(len, articles))), columns] = 1
    vectors = unit(vectors * (weights.idf[terms] * ~np.isin(terms, own)))
    return float(np.median((vectors @ vectors.T)[np.triu_indices(len(articles), 1)])) < _UNRELATED


@dataclass(frozen=True)
class Mask:
    """The learned site text."""

    sentences: frozenset[str] = frozenset()
    openings: tuple[str, ...] = ()
    """Longest first: what may stand glued before a real sentence."""
    closings: tuple[str, ...] = ()

    @classmethod
    def of(cls, phrases: Iterable[str]) -> "Mask":
        ordered = sorted(phrases, key=lambda phrase: (-len(phrase), phrase))
        return cls(
            frozenset(ordered),
            tuple(f"{phrase} " for phrase in ordered if " " in phrase),
            tuple(f" {phrase}" for phrase in ordered if phrase.count(" ") > 2),
        )

    def apply(self, text: str, span: Span) -> Span:
        """The span less its site text; empty if that is all of it."""
        start, end = span
        if text.startswith(self.openings, start, end):
            length = len(next(phrase for phrase in self.openings if text.startswith(phrase, start, end)))
            if re.match(r"[A-Z\"“]", text[start + length : end]):
                start += length
        if text[start:end] in self.sentences:
            return start, start
        if text.endswith(self.closings, start, end):
            end -= len(next(phrase for phrase in self.closings if text.endswith(phrase, start, end)))
        return start, end
