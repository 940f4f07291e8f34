"""The stored stages of `conspectus aspects`. Each is keyed on what it reads, so a new K reuses vectors."""

import json
from collections.abc import Callable, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from conspectus.archive.erased import erased_records
from conspectus.archive.files import InputFile, list_files
from conspectus.aspects.pool import Pool, distinct
from conspectus.errors import InputError
from conspectus.extras import require_jads
from conspectus.settings.aspects import AspectSettings
from conspectus.store.artifact import Job, Output, Ref
from conspectus.store.store import Store

VERSIONS = {"read": 2, "embed": 1, "group": 1, "describe": 1, "render": 1}
"""Raise a stage's version with any change to what it returns."""

Plan = tuple[Job, Callable[[], Output]]
"""A stage's job, and the way to make its output."""


def check_request(settings: AspectSettings, rerun: Sequence[str]) -> None:
    """Refuse, before any work, a run that could not finish."""
    require_jads("conspectus aspects")
    for name in rerun:
        if name not in VERSIONS:
            raise InputError(f"--rerun {name}: no such stage; choose from {', '.join(VERSIONS)}")
    if (model := settings.models.jads) and not Path(model, "jads.json").is_file():
        raise InputError(
            f"--model {model} holds no jads.json; name a folder written by `conspectus jads train`"
        )
    if model and settings.summary.method == "abstractive":
        raise InputError("a JADS model writes its own summaries; leave out --model or --abstractive")


def read(files: Sequence[InputFile], settings: AspectSettings, store: Store | None = None) -> Plan:
    def make() -> Output:
        from conspectus.aspects.rows import read_rows

        # Not in the key: a purge deletes what was read before it.
        erased = erased_records(store) if store else ()
        rows, warnings = read_rows([file.url for file in files], settings, erased)
        usable = rows.select(pl.when(pl.col("reason").is_null()).then("text").otherwise(pl.lit("")))
        texts, counts, places = distinct(usable.to_series().to_list())
        tables = {
            "rows": rows.with_columns(place=pl.Series(places, dtype=pl.Int64)),
            "texts": pl.DataFrame({"text": texts}),
            "counts": pl.DataFrame({"count": counts}),
        }
        return Output(tables=tables, meta={"warnings": warnings}, items=rows.height)

    inputs = {file.url: [str(file.size), file.stamp] for file in files}
    return _job("read", inputs, settings, {"columns": True, "reading": True, "strict": True}), make


def embed(store: Store, rows: Ref, settings: AspectSettings) -> Plan:
    def make() -> Output:
        from conspectus.aspects.embed import embed

        vectors = embed(store.table(rows, "texts")["text"].to_list(), settings.models.encoder)
        return Output(tables={"vectors": pl.DataFrame({"vector": vectors})}, items=len(vectors))

    return _job("embed", {"texts": [rows.files["texts.parquet"]]}, settings, {"models": {"encoder"}}), make


def group(store: Store, rows: Ref, vectors: Ref, settings: AspectSettings) -> Plan:
    def make() -> Output:
        from conspectus.aspects.describe import group

        labels, summaries = group(_pool(store, rows, vectors), settings)
        tables = {
            "labels": pl.DataFrame({"label": labels}),
            "summaries": pl.DataFrame({"summary": summaries}, schema={"summary": pl.String}),
        }
        return Output(tables=tables, items=len(labels))

    reads: dict[str, Any] = {"seed": True, "grouping": True}
    if settings.models.jads:
        reads |= {"models": {"encoder", "jads"}, "summary": {"words"}}
    return _job("group", _pool_inputs(rows, vectors), settings, reads), make


def describe(store: Store, rows: Ref, vectors: Ref, groups: Ref, settings: AspectSettings) -> Plan:
    def make() -> Output:
        from conspectus.aspects.describe import describe

        labels = store.table(groups, "labels")["label"].to_numpy()
        summaries = store.table(groups, "summaries")["summary"].to_list()
        descriptions = describe(_pool(store, rows, vectors), labels, summaries, settings)
        content = json.dumps([asdict(description) for description in descriptions])
        return Output(files={"descriptions.json": content.encode()}, items=len(labels))

    reads: dict[str, Any] = {"summary": {"method", "words"}, "models": {"encoder", "spacy"}}
    if settings.summary.method == "abstractive":
        reads = {"summary": {"method", "words", "beams"}, "models": {"encoder", "spacy", "summarizer"}}
    return _job("describe", _pool_inputs(rows, vectors) | {"groups": [groups.digest]}, settings, reads), make


def render(
    store: Store, rows: Ref, vectors: Ref, groups: Ref, described: Ref, settings: AspectSettings
) -> Plan:
    def make() -> Output:
        from conspectus.aspects.outputs import output_files

        labels = store.table(groups, "labels")["label"].to_numpy()
        descriptions = json.loads(store.read(described, "descriptions.json"))
        table, pool = store.table(rows, "rows"), _pool(store, rows, vectors)
        files, outline = output_files(table, pool, labels, descriptions, rows.meta["warnings"], settings)
        return Output(files=dict(files), meta=outline, items=table.height)

    inputs = {ref.stage: [ref.digest] for ref in (rows, vectors, groups, described)}
    reads = {"page": True, "grouping": {"k"}, "summary": {"method"}, "models": {"jads"}}
    return _job("render", inputs, settings, reads), make


def _job(stage: str, inputs: dict[str, list[str]], settings: AspectSettings, reads: dict[str, Any]) -> Job:
    read = settings.model_dump(mode="json", include=reads)
    # A model in a folder may be trained again under the same name.
    for role, name in read.get("models", {}).items():
        if name and Path(name).is_dir() and any(Path(name).iterdir()):
            inputs = inputs | {role: [f"{file.url} {file.size} {file.stamp}" for file in list_files([name])]}
    return Job(stage, VERSIONS[stage], inputs, read)


def _pool_inputs(rows: Ref, vectors: Ref) -> dict[str, list[str]]:
    return {"pool": [rows.files["texts.parquet"], rows.files["counts.parquet"], vectors.digest]}


def _pool(store: Store, rows: Ref, vectors: Ref) -> Pool:
    return Pool(
        store.table(rows, "texts")["text"].to_list(),
        store.table(rows, "counts")["count"].to_numpy(),
        np.asarray(store.table(vectors, "vectors")["vector"].to_numpy()),
    )
