"""openings: which storylines and sections need their heading weighed, and how their articles open, in batches."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import polars as pl

from conspectus.analysis.tables import Batches
from conspectus.earlier_releases import are_keyword_lists
from conspectus.engine.stage import Inputs, Stage
from conspectus.languages import decided
from conspectus.pipelines.report.stories import corpus_of
from conspectus.settings import Settings
from conspectus.store.artifact import Output
from conspectus.store.store import parquet_bytes

if TYPE_CHECKING:
    from conspectus.analysis.corpus import Corpus
    from conspectus.analysis.headings.members import Group

_LABELS = pl.Schema(dict.fromkeys(("cluster", "title", "kind"), pl.String()))
_PER_GROUP = 30
"""Weighing a group's headings costs as much as reading so many articles."""
_BATCHES, _LEAST, _MOST = 24, 1200, 6000
"""So many batches are aimed at, each costing as much as a number of articles between these two."""
_GLIMPSE = 4
"""The articles that stand for a group in the background of others, where its own heading is carried on."""


def compute(inputs: Inputs, settings: Settings) -> Output:
    from conspectus.analysis.headings.background import background_of
    from conspectus.analysis.headings.carried import (
        GIST_MEMORY,
        MEMORY,
        displaced,
        earlier_gists,
        gists_of,
        still_weighed,
    )
    from conspectus.analysis.headings.samples import samples_of

    corpus = corpus_of(inputs, decided(settings.language))
    outline = corpus.outline.filter(pl.col("kind") == "topic", pl.lit(settings.titles.heading == "theme"))
    desks = outline.select(cluster="id", title="desk").drop_nulls().with_columns(kind=pl.lit("taxonomy"))
    samples = samples_of(corpus, outline.filter(pl.col("desk").is_null()))
    earlier = inputs.previous("memory_labels")
    if earlier is None or are_keyword_lists(earlier):
        earlier = _LABELS.to_frame()
    carried = still_weighed(samples, inputs.previous(MEMORY), inputs.recipe).join(
        displaced(earlier, desks["title"], corpus.language), on="cluster", how="anti", maintain_order="left"
    )
    samples = samples.with_columns(due=~pl.col("cluster").is_in(carried["cluster"].implode()))
    gists = gists_of(samples, earlier_gists(inputs.previous(GIST_MEMORY), inputs.recipe))
    tables = {
        "desks": desks,
        "samples": samples,
        "gists": gists,
        "earlier": earlier.join(samples, on="cluster", how="semi", maintain_order="left"),
        "carried": carried,
        "outlets": corpus.articles.select(pl.col("source").drop_nulls().unique().sort()),
    }

    assert inputs.scratch
    levels: dict[str, str] = {}
    for name, section in (("storylines", False), ("sections", True)):
        level = samples.filter(section=section)
        if due := {f"{name}_{n}": batch for n, batch in enumerate(_batched(level.filter("due")))}:
            glimpses = level.filter(due=False).with_columns(pl.col("records").list.tail(_GLIMPSE))
            background = background_of(_read(due, glimpses, inputs, corpus, inputs.scratch))
            tables |= {f"samples_{key}": batch for key, batch in due.items()}
            tables |= {f"gists_{key}": gists_of(batch, gists) for key, batch in due.items()}
            tables[f"background_{name}"] = background.table()
            levels |= dict.fromkeys(due, name)
    files: dict[str, bytes | Path] = {path.name: path for path in inputs.scratch.iterdir()}
    return Output(
        tables,
        files,
        meta={"batches": levels, "recipe": inputs.recipe},
        items=samples.height - carried.height,
    )


def _batched(samples: pl.DataFrame) -> list[pl.DataFrame]:
    """Runs of rows that cost about the same."""
    costs = samples["records"].list.len().cast(pl.Int64) + _PER_GROUP
    total = int(costs.sum())
    count = -(-total // min(max(total // _BATCHES + 1, _LEAST), _MOST))
    numbered = samples.with_columns(batch=(costs.cum_sum() - costs) * count // total)
    return numbered.partition_by("batch", include_key=False)


def _read(
    due: dict[str, pl.DataFrame], glimpses: pl.DataFrame, inputs: Inputs, corpus: "Corpus", folder: Path
) -> Iterator["Group"]:
    """The groups of all these samples. On the way, the openings of each batch that is due are saved."""
    from conspectus.analysis.headings.samples import groups_of, openings_of

    batches = [*due.items(), *((None, batch) for batch in _batched(glimpses))]
    found = openings_of([batch for _, batch in batches], *shard_readers(inputs), corpus)
    for (key, batch), openings in zip(batches, found, strict=True):
        if key:
            (folder / f"openings_{key}.parquet").write_bytes(parquet_bytes(openings))
        yield from groups_of(batch, openings, corpus.language).values()


def shard_readers(inputs: Inputs) -> tuple[Batches, Batches]:
    """Of the articles' texts, and of where their sentences lie."""
    return (
        partial(inputs.batches_of, stage="filter", name="articles", columns=["record", "title", "text"]),
        partial(inputs.batches_of, stage="summarize", name="sentences", columns=["record", "starts", "ends"]),
    )


STAGE = Stage(
    "openings",
    1,
    needs=("stories", "dedupe", "filter", "summarize", "boilerplate", "previous"),
    reads=("titles.heading", "titles.keep_heading", "models", "language"),
    compute=compute,
    part_of="headings",
)
