"""`--plan` for any pipeline: the engine's look ahead, told against the last run and the output folder."""

from collections.abc import Sequence
from contextlib import suppress

from pydantic import ValidationError

from conspectus.assistant.questions import most_tokens, tokens_of
from conspectus.assistant.report_questions import most_questions, most_questions_on
from conspectus.engine.plan import Step, look_ahead
from conspectus.engine.walk import Walk
from conspectus.pipelines.consulting import unsent
from conspectus.report.wording import counted
from conspectus.series.output import differing
from conspectus.series.up_to_date import changed_settings
from conspectus.settings.aspects import AspectSettings
from conspectus.store.folder import Folder
from conspectus.store.runs import records

_OF_THE_SERIES = ("selection.since", "selection.until", "selection.timezone", "selection.after", "language")


def plan(
    walk: Walk,
    inputs: Sequence[str],
    out: Folder | None,
    targets: Sequence[str] | None = None,
    *,
    edition: bool = False,
) -> list[Step]:
    """The stages up to `targets`, or all. `out` is where the last one's files go. Nothing is written."""
    walk.run.store.check_format()
    changed = _changed(walk, inputs)
    if edition:  # its dates and its language come from the series, and are no setting of the user's
        changed = {key: text for key, text in changed.items() if key not in _OF_THE_SERIES}
    steps = look_ahead(walk, targets or walk.graph.names, changed)
    if out and any(differing(out, ref.files) for ref in walk.results.refs.get(steps[-1].stage, ())):
        steps[-1].reasons.append("the output folder does not hold this report")
    return steps


def _changed(walk: Walk, inputs: Sequence[str]) -> dict[str, str]:
    """The settings that differ from those of the store's latest run on the same inputs."""
    for run in records(walk.run.store):
        if run.inputs == list(inputs) and run.settings:
            with suppress(ValidationError):  # a run of another pipeline
                type(walk.settings).model_validate(run.settings)
                values = changed_settings(run.settings, walk.settings)
                return {name: f"{name} changed from {old} to {new}" for name, (old, new) in values.items()}
    return {}


def planned_requests(walk: Walk) -> str:
    """What would be sent to the assistant, once `plan` has taken the walk as far as the store leads."""
    settings = walk.settings.assistant
    if (pending := unsent(walk.results, walk.given["consultant"])) is not None:
        requests = [one.request for one in pending]
        if not requests:
            return f"Assistant: no request to {settings.host}; the store has every answer."
        count, reads, bound = len(requests), f"about {tokens_of(requests):,}", ""
    else:
        count = _most_requests(walk)
        reads, bound = f"at most {count * most_tokens(settings):,}", "at most "
    return (
        f"Assistant: {bound}{counted(count, 'request')} to {settings.host}, and one to check the server. "
        f"{settings.model} reads {reads} tokens and writes at most {count * settings.reply_tokens:,}."
    )


def _most_requests(walk: Walk) -> int:
    settings, results = walk.settings, walk.results
    if isinstance(settings, AspectSettings):
        return settings.grouping.k or settings.grouping.most
    if not (found := results.refs.get("stories")) or not results.store.intact(found[0]):
        return most_questions(settings)
    stories = results.table("stories", "stories", ["story"]).height
    return min(most_questions(settings), most_questions_on(results.table("stories", "outline"), stories))
