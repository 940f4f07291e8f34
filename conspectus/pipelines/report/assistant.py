"""candidates and choices: what the assistant is asked about a report, and the telling as it has decided."""

from dataclasses import fields, replace
from functools import partial

import polars as pl

from conspectus.assistant.decisions import account, decide, doubts_of, headings_of
from conspectus.assistant.memory import MEMORY, carried_on, remembered, reopened
from conspectus.assistant.report_choices import chosen_tables
from conspectus.assistant.report_questions import Offer, report_questions
from conspectus.engine.stage import Inputs, Stage
from conspectus.languages import decided
from conspectus.pipelines.consulting import choices_stage, questions_of, questions_output
from conspectus.pipelines.report import assemble, digest, titles
from conspectus.pipelines.report.stories import corpus_of
from conspectus.settings import Settings
from conspectus.store.artifact import Output


def find_candidates(inputs: Inputs, settings: Settings) -> Output:
    language = decided(settings.language)
    headings = dict(inputs.table("headings", "memory_labels", ["cluster", "title"]).rows())
    questions = report_questions(corpus_of(inputs, language), _offer(inputs), headings, settings)
    return questions_output(carried_on(questions, inputs.previous(MEMORY), language))


def apply_choices(inputs: Inputs, settings: Settings) -> Output:
    model = settings.assistant.model
    # A question that was settled has a reply only if it was asked anew.
    replied = zip(questions_of(inputs, model), inputs.part, strict=True)
    questions = [question if reply is None else reopened(question) for question, reply in replied]
    labels = inputs.table("headings", "memory_labels")
    decisions = decide(questions, inputs.part, decided(settings.language), labels["cluster", "title"].rows())
    pairs = list(zip(questions, decisions, strict=True))
    tables = chosen_tables(
        pairs, _offer(inputs), inputs.table("stories", "stories"), inputs.table("stories", "outline")
    )
    rows = [(part, heading, "assistant") for part, heading in headings_of(decisions).items()]
    labels = labels.vstack(pl.DataFrame(rows, labels.schema, orient="row"))
    tables |= {
        "labels": labels.unique("cluster", keep="last", maintain_order=True),
        MEMORY: remembered(pairs, model),
    }
    content = account(model, decisions).model_dump_json().encode()
    return Output(
        tables=tables,
        files={"assistance.json": content},
        meta={"warnings": doubts_of(pairs)},
        items=len(decisions),
    )


def _offer(inputs: Inputs) -> Offer:
    return Offer(*(inputs.table("digest", table.name) for table in fields(Offer)))


STAGES = (
    replace(
        digest.STAGE,
        reads=(*digest.STAGE.reads, "assistant.enabled"),
        compute=partial(digest.compute, spares=True),
    ),
    Stage(
        "candidates",
        2,
        needs=("digest", "headings", "stories", "dedupe", "filter", "previous"),
        reads=(
            "report.pages",
            "stories.enabled",
            "timeline",
            "titles.heading",
            "language",
        ),
        compute=find_candidates,
    ),
    choices_stage(
        2,
        needs=("candidates", "digest", "headings", "stories", "previous"),
        reads=("assistant.model", "language"),
        compute=apply_choices,
    ),
    *(replace(stage, needs=(*stage.needs, "choices")) for stage in (titles.STAGE, assemble.STAGE)),
)
"""They join those of a report, or take the place of their namesakes."""
