"""The articles from which each storyline and section of a report is named, and how they open."""

import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl

from conspectus.analysis.corpus import Corpus
from conspectus.analysis.headings.members import OPENING, SAMPLE, Group, Member
from conspectus.analysis.outline import parts_of
from conspectus.analysis.summarize.unfit_sentences import without_dateline
from conspectus.analysis.tables import Batches
from conspectus.languages.language import Language

_MAIN_STORIES = 4
_SAMPLES = pl.Schema(
    {"cluster": pl.String(), "section": pl.Boolean(), "beat": pl.Boolean(), "records": pl.List(pl.String)}
)
_OPENINGS = pl.Schema(dict.fromkeys(("record", "title", "opening"), pl.String()))


def samples_of(corpus: Corpus, wanted: pl.DataFrame) -> pl.DataFrame:
    """The `records` of each of the `wanted` rows of the outline: storylines, the heaviest first, then sections."""
    heaviest = wanted.filter("leaf").sort("score", descending=True, maintain_order=True)
    drawn = {storyline: list[str]() for storyline in heaviest["id"]}
    drawn.update(_drawn(corpus, list(drawn)).iter_rows())
    rows = [(key, False, bool(beat), drawn[key]) for key, beat in heaviest.select("id", "beat").rows()]
    sizes, sections = dict(heaviest.select("id", "size").rows()), set(wanted["id"]) - drawn.keys()
    for section in parts_of(corpus.outline) if sections else ():
        if section.id in sections:
            own = [storyline for storyline in section.storylines if storyline in drawn]
            turns = [((n + 0.5) / sizes[key], record) for key in own for n, record in enumerate(drawn[key])]
            turns.sort(key=lambda turn: turn[0])
            rows.append((section.id, True, True, [record for _, record in turns[: 2 * SAMPLE]]))
    return pl.DataFrame(rows, _SAMPLES, orient="row")


def _drawn(corpus: Corpus, storylines: list[str]) -> pl.DataFrame:
    """The central article of each main story, then others drawn by id, so that most are the next night's too."""
    stories = corpus.stories.select("story", "storyline", "rank").filter(
        pl.col("storyline").is_in(storylines)
    )
    members = corpus.members.join(stories, on="story").sort("centrality", "id")
    main = pl.when(pl.col("story").is_last_distinct(), pl.col("rank") < _MAIN_STORIES).then("rank")
    draws = pl.Series([zlib.crc32(id.encode()) for id in members["id"]], dtype=pl.Int64)
    return (
        members.with_columns(main=main, draw=draws)
        .sort("main", "draw", "id", nulls_last=True)
        .group_by("storyline")
        .agg(pl.col("record").head(SAMPLE))
    )


def openings_of(
    batches: Sequence[pl.DataFrame], texts: Batches, sentences: Batches, corpus: Corpus
) -> Iterator[pl.DataFrame]:
    """The `title` and `opening` of each `record` of each batch of samples in turn.

    Any shard may hold articles of any batch. So all are read once, and the openings wait on disk for their turn.
    """
    if not batches:
        return
    wanted = pl.concat(
        batch.select(record=pl.col("records").explode().drop_nulls().unique()).with_columns(batch=number)
        for number, batch in enumerate(batches)
    )
    records = wanted["record"].unique()
    with TemporaryDirectory(prefix="conspectus-") as folder:
        files = [Path(folder, f"{number}.jsonl") for number in range(len(batches))]
        for articles, spans in zip(texts(records), sentences(records), strict=True):
            found = _openings(articles.join(spans, on="record"), corpus).join(wanted, on="record")
            for (number,), own in found.partition_by("batch", as_dict=True, include_key=False).items():
                with files[number].open("ab") as file:
                    own.write_ndjson(file)
        for path in files:
            held = pl.read_ndjson(path, schema=_OPENINGS) if path.exists() else _OPENINGS.to_frame()
            yield held.sort("record")


def _openings(articles: pl.DataFrame, corpus: Corpus) -> pl.DataFrame:
    """Their first sentences, less the site text and datelines that would name them after their outlet."""
    openings = []
    for text, starts, ends in articles.select("text", "starts", "ends").iter_rows():
        spans = [
            corpus.mask.apply(text, span) for span in zip(starts, ends, strict=True) if span[0] < OPENING
        ]
        spans[:2] = [without_dateline(text, span, corpus.language) for span in spans[:2]]
        openings.append((" ".join(text[start:end] for start, end in spans).strip() or text)[: OPENING + 200])
    return articles.select("record", pl.col("title").fill_null("")).with_columns(
        opening=pl.Series(openings, dtype=pl.String)
    )


def groups_of(samples: pl.DataFrame, openings: pl.DataFrame, language: Language) -> dict[str, Group]:
    members = {record: Member(opening, language, title) for record, title, opening in openings.iter_rows()}
    return {
        cluster: Group([members[record] for record in records], beat, section)
        for cluster, section, beat, records in samples.select(_SAMPLES.names()).iter_rows()
    }
