"""The work of each stage, from stored tables to stored tables. Heavy libraries are imported only to compute."""

import json
from dataclasses import asdict
from typing import Any

import numpy as np
import polars as pl

from conspectus.aspects.distinct_texts import Pool, distinct
from conspectus.aspects.embed import embed
from conspectus.assistant.decisions import account, decide, headings_of
from conspectus.assistant.questions import Question
from conspectus.engine.stage import Inputs
from conspectus.inputs.archive.erased import erased_records
from conspectus.inputs.how_read import Account, told
from conspectus.languages.detection import language_of_texts
from conspectus.report.model import Assistance
from conspectus.settings.aspects import AspectSettings
from conspectus.store.artifact import Output


def read(inputs: Inputs, settings: AspectSettings) -> Output:
    from conspectus.aspects.breakdown_column import read_groups
    from conspectus.aspects.rows import read_rows

    accounts: list[tuple[str, Account]] = []
    # The erased records are not in the key: a purge deletes what was read before it.
    rows, warnings = read_rows(inputs.part, settings, erased_records(inputs.store), accounts)
    if settings.breakdown.by:
        groups, doubts = read_groups(inputs.part, rows, settings)
        rows, warnings = rows.with_columns(groups), warnings + doubts
    usable = rows.select(pl.when(pl.col("reason").is_null()).then("text").otherwise(pl.lit("")))
    texts, counts, places = distinct(usable.to_series().to_list())
    tables = {
        "rows": rows.with_columns(place=pl.Series(places, dtype=pl.Int64)),
        "texts": pl.DataFrame({"text": texts}),
        "counts": pl.DataFrame({"count": counts}),
    }
    return Output(tables=tables, meta={"warnings": warnings, "read": told(accounts)}, items=rows.height)


def encode(inputs: Inputs, settings: AspectSettings) -> Output:
    vectors = embed(inputs.table("read", "texts")["text"].to_list(), settings.models.encoder)
    return Output(tables={"vectors": pl.DataFrame({"vector": vectors})}, items=len(vectors))


def group(inputs: Inputs, settings: AspectSettings) -> Output:
    from conspectus.aspects.describe import assign_aspects

    labels, summaries = assign_aspects(_pool(inputs), settings)
    tables = {
        "labels": pl.DataFrame({"label": labels}),
        "summaries": pl.DataFrame({"summary": summaries}, schema={"summary": pl.String}),
    }
    return Output(tables=tables, items=len(labels))


def name_and_summarize(inputs: Inputs, settings: AspectSettings) -> Output:
    from conspectus.aspects.describe import describe

    labels = inputs.table("group", "labels")["label"].to_numpy()
    summaries = inputs.table("group", "summaries")["summary"].to_list()
    pool = _pool(inputs)
    language = language_of_texts(pool.texts)
    descriptions = describe(pool, labels, summaries, settings, language)
    content = json.dumps([asdict(description) for description in descriptions])
    return Output(files={"descriptions.json": content.encode()}, items=len(labels))


def find_candidates(inputs: Inputs, _: AspectSettings) -> list[Question]:
    from conspectus.aspects.assisted import heading_questions

    return list(heading_questions(_pool(inputs), inputs.table("group", "labels")["label"].to_numpy()))


def apply_choices(inputs: Inputs, questions: list[Question], settings: AspectSettings) -> Output:
    """The descriptions with the assistant's headings."""
    described = {str(number): own for number, own in enumerate(_descriptions(inputs, "describe"), 1)}
    language = language_of_texts([text for question in questions for text in question.evidence])
    decisions = decide(
        questions, inputs.part, language, [(key, own["title"]) for key, own in described.items()]
    )
    for key, heading in headings_of(decisions).items():
        described[str(key)] |= {"title": heading, "heading_kind": "assistant"}
    content = json.dumps(list(described.values())).encode()
    meta = account(settings.assistant.model, decisions).model_dump()
    return Output(files={"descriptions.json": content}, meta=meta, items=len(decisions))


def render(inputs: Inputs, settings: AspectSettings) -> Output:
    from conspectus.aspects.outputs import output_files

    labels = inputs.table("group", "labels")["label"].to_numpy()
    table, warnings = inputs.table("read", "rows"), inputs.meta("read")["warnings"]
    assistance = Assistance(**inputs.meta("choices")) if "choices" in inputs.refs else None
    descriptions = _descriptions(inputs, "choices" if assistance else "describe")
    files, outline = output_files(table, _pool(inputs), labels, descriptions, warnings, settings, assistance)
    return Output(files=dict(files), meta=outline, items=table.height)


def _descriptions(inputs: Inputs, stage: str) -> list[dict[str, Any]]:
    return json.loads(inputs.store.read(inputs.refs[stage][0], "descriptions.json"))


def _pool(inputs: Inputs) -> Pool:
    return Pool(
        inputs.table("read", "texts")["text"].to_list(),
        inputs.table("read", "counts")["count"].to_numpy(),
        np.asarray(inputs.table("embed", "vectors")["vector"].to_numpy()),
    )
