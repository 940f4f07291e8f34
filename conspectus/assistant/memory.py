"""The decisions that an edition hands on, so that the next asks only about what has changed."""

from collections.abc import Sequence

import polars as pl

from conspectus.assistant.heading_check import is_sound, ordinary_stems
from conspectus.assistant.questions import Question
from conspectus.languages.language import Language
from conspectus.report.model import Decision

MEMORY = "memory_decisions"
_SCHEMA = dict.fromkeys(("model", "place", "state", "decision"), pl.String)


def remembered(decided: Sequence[tuple[Question, Decision]], model: str) -> pl.DataFrame:
    rows = [
        (model, question.place, question.state, decision.model_dump_json())
        for question, decision in decided
        if decision.fault != "unanswered"
    ]
    return pl.DataFrame(rows, _SCHEMA, orient="row")


def carried_on(
    questions: Sequence[Question], memory: pl.DataFrame | None, language: Language
) -> list[Question]:
    """With the previous edition's decisions that still stand."""
    earlier = {} if memory is None else memory.rows_by_key("place", unique=True)
    carried = []
    for question in questions:
        if question.place in earlier:
            model, state, decision = earlier[question.place]
            settled = _standing(Decision.model_validate_json(decision), question, state, language)
            question = question.model_copy(update={"settled": settled, "settled_by": model})
        carried.append(question)
    return carried


def for_model(questions: Sequence[Question], model: str) -> list[Question]:
    """Another model's decisions settle nothing."""
    return [one if one.settled_by == model else reopened(one) for one in questions]


def reopened(question: Question) -> Question:
    return question.model_copy(update={"settled": None})


def _standing(decision: Decision, question: Question, state: str, language: Language) -> Decision | None:
    """A decision stands while its articles are the same.

    A heading stands for longer: while the built-in one does, and its own articles still have each of its words.
    So none outlives a withdrawn article that it came from.
    """
    if question.kind == "heading":
        texts = question.evidence
        borne_out = (
            is_sound(one, texts, ordinary_stems(texts, language), language) for one in decision.chosen
        )
        return decision if state == question.state or any(borne_out) else None
    on_offer = [key for key in decision.chosen if key in dict(question.candidates)][: question.most]
    stands = state == question.state and bool(on_offer) == bool(decision.chosen)
    return decision.model_copy(update={"chosen": on_offer}) if stands else None
