"""How a walk consults the assistant: between the stage `candidates` and the stage `choices`.

The replies are in the key of `choices`, so a result for which some were missing is not served once they have come.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from conspectus.assistant.consultant import Consultant
from conspectus.assistant.memory import for_model
from conspectus.assistant.questions import QUESTIONS, Question
from conspectus.engine.graph import Graph
from conspectus.engine.stage import PREVIOUS, Inputs, Known, Stage, Unit
from conspectus.engine.walk import Walk
from conspectus.store.artifact import Output, fingerprint


def questions_output(questions: Sequence[Question]) -> Output:
    return Output(files={"questions.json": QUESTIONS.dump_json(list(questions))}, items=len(questions))


def questions_of(inputs: Inputs, model: str) -> list[Question]:
    content = inputs.store.read(inputs.refs["candidates"][0], "questions.json")
    return for_model(QUESTIONS.validate_json(content), model)


def _with_replies(known: Known, settings: Any) -> list[Unit]:
    """An edition is published even if the server is down."""
    consultant: Consultant = known.given["consultant"]
    questions = consultant.run.call(
        "read questions", questions_of, Inputs(consultant.run.store, known.refs), settings.assistant.model
    )
    if known.given.get("planning"):
        replies = consultant.stored(questions)
    else:
        replies = consultant.replies(questions, may_be_down=bool(known.refs.get(PREVIOUS)))
    return [Unit(0, known.refs, part=replies, outside={"part": [fingerprint(replies)]})]


choices_stage = partial(Stage, "choices", units=_with_replies)
"""Its `compute` finds the replies in `inputs.part`."""


def assisted(walk: Walk, graph: Graph) -> Walk:
    """A walk that has not begun, on this graph if its settings name an assistant."""
    if not walk.settings.assistant.enabled:
        return walk
    consultant = Consultant(walk.run, walk.settings.assistant)
    return replace(walk, graph=graph, given={**walk.given, "consultant": consultant})


def check_assistant(walk: Walk) -> None:
    """Refuse a wrong key, model or address, unless the store shows that the server will not be needed."""
    if (consultant := walk.given.get("consultant")) and walk.run.call("look ahead", _may_ask, walk):
        consultant.check(may_be_down=walk.previous is not None)


def _may_ask(walk: Walk) -> bool:
    ahead, store = walk.branch(walk.settings, ""), walk.run.store
    for name in walk.graph.leading_to(["candidates"]):
        if name not in ahead.made:
            stored = walk.graph[name].stored
            found = {work.unit.name: store.manifest(stored, work.job.key) for work in ahead.works(name)}
            if not all(found.values()):
                return True
            ahead.finish(name, {unit: manifest.ref for unit, manifest in found.items() if manifest})
    whole = store.intact(ahead.results.refs["candidates"][0])
    return not whole or bool(
        walk.given["consultant"].pending(questions_of(ahead.results, walk.settings.assistant.model))
    )
