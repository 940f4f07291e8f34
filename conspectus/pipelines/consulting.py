"""How a walk consults the assistant: between the stage `candidates` and the stage `choices`.

The replies are in the key of `choices`, so a result for which some were missing is not served once they have come.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from conspectus.assistant.consultant import Consultant, Pending
from conspectus.assistant.memory import for_model, reopened
from conspectus.assistant.questions import QUESTIONS, Question
from conspectus.engine.plan import as_far_as_stored
from conspectus.engine.run import Run
from conspectus.engine.stage import Inputs, Known, Stage, Unit
from conspectus.engine.walk import Walk
from conspectus.settings import Settings
from conspectus.store.artifact import Output, fingerprint


def questions_output(questions: Sequence[Question]) -> Output:
    return Output(files={"questions.json": QUESTIONS.dump_json(list(questions))}, items=len(questions))


def questions_of(inputs: Inputs, model: str) -> list[Question]:
    content = inputs.store.read(inputs.refs["candidates"][0], "questions.json")
    return for_model(QUESTIONS.validate_json(content), model)


def _to_put(inputs: Inputs, consultant: Consultant) -> list[Question]:
    questions = questions_of(inputs, consultant.settings.model)
    return list(map(reopened, questions)) if consultant.asks_anew else questions


def unsent(inputs: Inputs, consultant: Consultant) -> list[Pending] | None:
    """The requests that the server would get, or None if the store does not hold the questions."""
    found = inputs.refs.get("candidates")
    return (
        consultant.pending(_to_put(inputs, consultant)) if found and inputs.store.intact(found[0]) else None
    )


def _with_replies(known: Known, _settings: Any) -> list[Unit]:
    consultant: Consultant = known.given["consultant"]
    inputs, planning = Inputs(consultant.run.store, known.refs), known.given.get("planning")
    if planning and unsent(inputs, consultant) != []:
        return [Unit(0, known.refs, outside={"part": ["replies to come"]})]
    questions = consultant.run.call("read questions", _to_put, inputs, consultant)
    replies = consultant.stored(questions) if planning else consultant.replies(questions)
    return [Unit(0, known.refs, part=replies, outside={"part": [fingerprint(replies)]})]


choices_stage = partial(Stage, "choices", units=_with_replies)
"""Its `compute` finds the replies in `inputs.part`."""


def assisted(walk: Walk, *, may_be_down: bool = False) -> Walk:
    """A walk that has not begun, with a consultant if its graph needs one."""
    if "choices" not in walk.graph.names:
        return walk
    consultant = Consultant(walk.run, walk.settings.assistant, may_be_down)
    return replace(walk, given={**walk.given, "consultant": consultant})


def check_assistant(walk: Walk, until: str = "candidates") -> None:
    """Refuse a wrong key, model or address, unless the store holds all up to `until`, and any replies to that."""
    if (consultant := walk.given.get("consultant")) and walk.run.call("look ahead", _may_ask, walk, until):
        consultant.check()


def say_unassisted(run: Run, settings: Settings, work: str) -> None:
    """No error, since one file of settings serves every command."""
    if settings.assistant.enabled:
        run.say(f"The assistant takes no part in {work}, so nothing is sent to it.")


def _may_ask(walk: Walk, until: str) -> bool:
    ahead = as_far_as_stored(walk, [until])
    if until not in ahead.made:
        return True
    return "candidates" in ahead.made and unsent(ahead.results, walk.given["consultant"]) != []
