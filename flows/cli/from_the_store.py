"""A command whose whole result is in the store. It takes the flow's steps, but starts no Prefect to find that out."""

import os
import uuid
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NoReturn, TypeVar

from conspectus.edits.file import with_edits
from conspectus.engine.graph import Graph
from conspectus.engine.plan import stages_left
from conspectus.engine.run import Batch, Run, Started, finished
from conspectus.engine.walk import Walk
from conspectus.inputs.archive.files import list_files
from conspectus.series.ownership import COMPARISON_FILES, REPORT_FILES, check_names
from conspectus.series.series import check_output
from conspectus.settings import Settings
from conspectus.store.folder import Folder
from conspectus.store.runs import RunRecord, running
from conspectus.store.store import Store
from flows.cli.terminal import showing_progress
from flows.progress import announcer, listener

T = TypeVar("T")
Parameters = Mapping[str, Any]
"""Those of the flow: `inputs`, `out`, `store`, `settings`, `rerun` and `scheduler`."""


class _NotStoredError(Exception):
    """An artifact is missing or damaged after all."""


@dataclass(frozen=True)
class _Finding(Run):
    """A run that makes nothing. It holds back what it has to tell, which a flow after it would tell again."""

    untold: list[Callable[[], None]] = field(default_factory=list)

    def start(self, batch: Batch, label: str, after: Sequence[Started]) -> Started:
        return finished(batch.settle(_refuse))

    def advance(self, stage: str, done: int, total: int) -> None:
        self.untold.append(lambda: listener.get()(stage, done, total))

    def say(self, news: str) -> None:
        self.untold.append(lambda: announcer.get()(news))


def stored_report(parameters: Parameters) -> Any:
    """What the report flow would return, or None if it has to run."""
    if not _may_be_stored(parameters):
        return None
    from conspectus.pipeline import written_report
    from conspectus.pipelines.report.graph import REPORT

    check_output(out := Folder(parameters["out"]), "report")
    check_names(out, REPORT_FILES)
    return _found(REPORT, {}, written_report, parameters, with_edits(parameters["settings"]))


def stored_comparison(parameters: Parameters, asked: Sequence[Any]) -> Any:
    """The same for the compare flow and these names."""
    if not _may_be_stored(parameters):
        return None
    from conspectus.comparing import written_comparison
    from conspectus.pipelines.compare import COMPARE

    check_output(out := Folder(parameters["out"]), "comparison")
    check_names(out, COMPARISON_FILES)
    steps = partial(written_comparison, asked=asked)
    return _found(COMPARE, {"names": asked}, steps, parameters, parameters["settings"])


def _may_be_stored(parameters: Parameters) -> bool:
    """A user's server keeps every run in its history. What goes over a network needs a flow's retries."""
    settings: Settings = parameters["settings"]
    places = [*parameters["inputs"], parameters["out"], parameters["store"], settings.edits.file or ""]
    remote = parameters["scheduler"] or settings.assistant.enabled or any("://" in place for place in places)
    if os.environ.get("PREFECT_API_URL") or remote or parameters["rerun"]:
        return False
    return Store(parameters["store"]).check_format()


def _found(
    graph: Graph,
    given: Mapping[str, Any],
    steps: Callable[[Run, Settings, list[str], str], T],
    parameters: Parameters,
    settings: Settings,
) -> T | None:
    inputs, out, store = parameters["inputs"], parameters["out"], Store(parameters["store"])
    run = _Finding(store, f"stored-{uuid.uuid4()}")
    files = list_files(inputs, skip=[store.folder.url], out=out)
    if stages_left(Walk(graph, run, settings, {"files": files, **given}), graph.names):
        return None
    try:
        with running(store, RunRecord(id=run.id, inputs=inputs, settings=settings.model_dump(mode="json"))):
            return steps(run, settings, inputs, out)
    except _NotStoredError:
        run.untold.clear()
        return None
    finally:
        with showing_progress():
            for tell in run.untold:
                tell()


def _refuse(*_: object) -> NoReturn:
    raise _NotStoredError
