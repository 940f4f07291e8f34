"""The stored stages of `conspectus aspects`. Each is keyed on what it reads, so a new K reuses vectors."""

from dataclasses import replace
from functools import partial

from conspectus.aspects import steps
from conspectus.engine.graph import Graph
from conspectus.engine.stage import Inputs, Known, Stage, Unit
from conspectus.extras import lacking_for
from conspectus.pipelines.consulting import choices_stage, questions_of, questions_output
from conspectus.settings.aspects import AspectSettings
from conspectus.store.artifact import Output


def _files(known: Known, _: AspectSettings) -> list[Unit]:
    identity = {file.url: [str(file.size), file.stamp] for file in known.given["files"]}
    return [Unit(0, {}, part=list(identity), outside=identity, values=lacking_for(identity))]


def _candidates(inputs: Inputs, settings: AspectSettings) -> Output:
    return questions_output(steps.find_candidates(inputs, settings))


def _choices(inputs: Inputs, settings: AspectSettings) -> Output:
    return steps.apply_choices(inputs, questions_of(inputs, settings.assistant.model), settings)


_POOL = ("read.texts", "read.counts", "embed")
_SHOWN = ("page", "breakdown", "grouping.k", "summary.method", "models.jads")
_stage = partial(Stage, one_thread=False)

ASPECTS = Graph(
    _stage("read", 5, (), ("columns", "reading", "strict", "breakdown"), steps.read, units=_files),
    _stage("embed", 2, ("read.texts",), ("models.encoder",), steps.encode),
    _stage(
        "group", 2, _POOL, ("seed", "grouping", "summary.words", "models.encoder", "models.jads"), steps.group
    ),
    _stage("describe", 5, (*_POOL, "group"), ("summary", "models"), steps.name_and_summarize),
    _stage("render", 6, ("read", "embed", "group", "describe"), _SHOWN, steps.render),
)
ASSISTED_ASPECTS = Graph(
    *ASPECTS,
    _stage("candidates", 1, (*_POOL, "group"), (), _candidates, prefix="aspects-"),
    choices_stage(2, ("candidates", "describe"), ("assistant.model",), _choices, prefix="aspects-"),
    replace(ASPECTS["render"], needs=(*ASPECTS["render"].needs, "choices")),
)


def aspects_graph(settings: AspectSettings) -> Graph:
    return ASSISTED_ASPECTS if settings.assistant.enabled else ASPECTS
