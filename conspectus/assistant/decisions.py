"""From the model's replies to decisions. A reply that cannot be used leaves the built-in choice."""

import json
import re
from collections import Counter
from collections.abc import Collection, Sequence
from typing import Any

from conspectus.assistant.heading_check import is_sound, ordinary_stems
from conspectus.assistant.questions import MAY_BE_NONE, Question
from conspectus.languages.language import Language
from conspectus.report.model import Assistance, Decision, Fault

Replies = Sequence[str | None]
"""One for each question. None where the server gave none, or the question was not put."""
_OBJECT = re.compile(r"\{[^{}]*\}")
_ENOUGH_TO_DOUBT, _NEARLY_ALL = 5, 0.9
_FAULTS: dict[Fault, str] = {
    "unanswered": "got no answer, since its server was down, late or failing",
    "malformed": "got a malformed answer",
    "out_of_range": "got a number that was not on offer",
    "refused": "got a heading that was refused",
}


def decide(
    questions: Sequence[Question],
    replies: Replies,
    language: Language,
    taken: Collection[tuple[str, str]] = (),
) -> list[Decision]:
    """`taken` has each part's id with its built-in heading, which no other may get."""
    ordinary = ordinary_stems({text for question in questions for text in question.evidence}, language)
    decisions = [one.settled or _read(one, reply) for one, reply in zip(questions, replies, strict=True)]
    owners: dict[str, str | None] = {heading.casefold(): part for part, heading in taken}
    # A heading that is carried on has the first claim to its words.
    for question, decision in sorted(
        zip(questions, decisions, strict=True), key=lambda pair: not pair[0].settled
    ):
        if decision.kind == "heading" and decision.chosen:
            [heading] = decision.chosen
            sound = question.settled or is_sound(heading, question.evidence, ordinary, language)
            if not sound or owners.setdefault(heading.casefold(), decision.part) != decision.part:
                decision.chosen, decision.fault = [], "refused"
    return decisions


def headings_of(decisions: Sequence[Decision]) -> dict[str | None, str]:
    return {one.part: one.chosen[0] for one in decisions if one.kind == "heading" and one.chosen}


def account(model: str, decisions: Sequence[Decision]) -> Assistance:
    """For readers. A heading's words are left to its section, where an editor can take them away."""
    return Assistance(
        model=model,
        questions=len(decisions),
        fell_back=dict(Counter(one.fault for one in decisions if one.fault)),
        decisions=[
            one.model_copy(update={"chosen": []}) if one.kind == "heading" else one for one in decisions
        ],
    )


def warnings_of(assistance: Assistance) -> list[str]:
    if not assistance.fell_back:
        return []
    causes = "; ".join(f"{count:,} {_FAULTS[fault]}" for fault, count in assistance.fell_back.items())
    return [
        f"The built-in choice stands for {sum(assistance.fell_back.values()):,} of the {assistance.questions:,} "
        f"items put to the assistant: {causes}."
    ]


def doubts_of(decided: Sequence[tuple[Question, Decision]]) -> list[str]:
    """A model that is too small for the task answers 1, 2, 3 whatever it is asked."""
    counting = [
        decision.chosen == [key for key, _ in question.candidates[: len(decision.chosen) or 1]]
        for question, decision in decided
        if decision.kind != "heading" and not decision.fault
    ]
    if len(counting) < _ENOUGH_TO_DOUBT or sum(counting) < _NEARLY_ALL * len(counting):
        return []
    return [
        f"The assistant took the first candidates as they stood in {sum(counting):,} of its {len(counting):,} "
        "choices. It may not be judging them: try another model, or none."
    ]


def _read(question: Question, reply: str | None) -> Decision:
    def decision(chosen: Sequence[str] = (), fault: Fault | None = None) -> Decision:
        return Decision(kind=question.kind, part=question.part, chosen=list(chosen), fault=fault)

    if reply is None:
        return decision(fault="unanswered")
    match question.kind, _object_in(reply):
        case "heading", {"heading": str(heading)} if words := heading.strip().removesuffix("."):
            return decision([words[0].upper() + words[1:] if words.split()[0].islower() else words])
        case kind, {"numbers": list(numbers)} if kind != "heading" and all(type(n) is int for n in numbers):
            if not all(1 <= number <= len(question.candidates) for number in numbers):
                return decision(fault="out_of_range")
            if numbers or kind in MAY_BE_NONE:
                return decision(
                    [question.candidates[n - 1].key for n in dict.fromkeys(numbers)][: question.most]
                )
    return decision(fault="malformed")


def _object_in(reply: str) -> Any:
    """A server that ignores the schema may let the model think aloud first, or fence its answer."""
    said = reply.rpartition("</think>")[2]
    found = None if "<think>" in said else _OBJECT.search(said)
    try:
        return found and json.loads(found[0])
    except (ValueError, RecursionError):
        return None
