"""The stages of a comparison: those of a report that it needs, and three of its own."""

from functools import partial
from io import BytesIO
from pathlib import Path

import polars as pl

from conspectus.engine.graph import Graph
from conspectus.engine.stage import Inputs, Known, Stage, Unit
from conspectus.languages import decided
from conspectus.pipelines.report.accounts import articles_of
from conspectus.pipelines.report.graph import REPORT
from conspectus.settings import Settings
from conspectus.store.artifact import Output


def _asked(known: Known, _: Settings) -> list[Unit]:
    return [Unit(0, known.refs, part=known.given["names"], values={"names": known.given["names"]})]


def find_mentions(inputs: Inputs, settings: Settings) -> Output:
    from conspectus.analysis.comparison.mentions import mention_tables
    from conspectus.analysis.summarize.boilerplate import Mask

    reported = inputs.table("dedupe", "articles", ["record", "id", "status", "source"]).filter(
        status="reported"
    )
    batches = partial(inputs.batches_of, reported["record"])
    shards = zip(
        batches("filter", "articles", ["record", "title", "text"]),
        batches("summarize", "sentences"),
        batches("names", "candidates", ["record", "start", "end", "name", "title"]),
        strict=True,
    )
    tables = mention_tables(
        inputs.part,
        reported,
        ((texts.join(sentences, on="record"), candidates) for texts, sentences, candidates in shards),
        inputs.table("entities", "totals"),
        Mask.of(inputs.table("boilerplate", "phrases")["text"]),
        decided(settings.language),
    )
    return Output(tables=tables, items=reported.height)


def judge_tones(inputs: Inputs, settings: Settings) -> Output:
    from conspectus.analysis.comparison.tones import judged, why_not_judged
    from conspectus.analysis.tone.fit import fit

    most = settings.compare.judged
    left_out = why_not_judged(most, settings.models, decided(settings.language))
    tones = judged(inputs.table("mentions", "mentions"), 0 if left_out else most, settings.models)
    meta = {"left_out": left_out, "accuracy": fit().model_dump(include={"people", "companies"})}
    return Output(tables={"tones": tones.to_frame()}, meta=meta, items=tones.count())


def compare(inputs: Inputs, settings: Settings) -> Output:
    from conspectus.document.comparison.page import comparison_document
    from conspectus.formats.html import html
    from conspectus.formats.pdf import pdf
    from conspectus.report.comparison.assembly import Findings, compared
    from conspectus.report.comparison.model import ToneAccuracy

    mentions = inputs.table("mentions", "mentions").hstack(inputs.table("tones", "tones"))
    headings = dict(inputs.table("headings", "memory_labels", ["cluster", "title"]).rows())
    findings = Findings(
        names=inputs.table("mentions", "names"),
        mentions=mentions,
        quotations=pl.concat(inputs.batches_of(mentions["record"], "quotations", "quotations")),
        articles=articles_of(inputs),
        headings={
            key: headings.get(key) for key in inputs.table("stories", "outline").filter(kind="topic")["id"]
        },
        tone=inputs.meta("tones")["left_out"] or ToneAccuracy(**inputs.meta("tones")["accuracy"]),
    )
    comparison, table = compared(findings, settings, decided(settings.language))
    document, parquet = comparison_document(comparison, table, settings.compare.listed), BytesIO()
    table.write_parquet(parquet)
    files: dict[str, bytes | Path] = {
        "compare.json": comparison.model_dump_json(indent=1).encode() + b"\n",
        "compare.html": html(document).encode(),
        "compare.pdf": pdf(document),
        "mentions.parquet": parquet.getvalue(),
    }
    names = [
        one.model_dump(include={"name", "label", "articles", "mentions", "share"}) for one in comparison.names
    ]
    facts = {"title": comparison.title, "names": names, "warnings": comparison.warnings}
    return Output(files=files, meta=facts, items=table.height)


_stage = partial(Stage, prefix="compare-")
COMPARING = (
    _stage(
        "mentions",
        1,
        needs=("dedupe", "filter", "summarize", "names", "boilerplate", "entities"),
        reads=("language",),
        compute=find_mentions,
        units=_asked,
    ),
    _stage(
        "tones", 1, needs=("mentions",), reads=("compare.judged", "models", "language"), compute=judge_tones
    ),
    _stage(
        "compare",
        1,
        needs=(
            *("select", "shard", "filter", "dedupe", "summarize", "quotations"),
            *("storylines", "stories", "headings", "mentions", "tones"),
        ),
        reads=(
            *("compare.listed", "report.title", "language"),
            *("selection.query", "selection.match", "selection.sources"),
        ),
        compute=compare,
    ),
)
_WITH_THE_REPORT = Graph(*REPORT, *COMPARING)
COMPARE = Graph(
    *(stage for stage in _WITH_THE_REPORT if stage.name in _WITH_THE_REPORT.leading_to(["compare"]))
)
