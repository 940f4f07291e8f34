"""The steps of a report's run, from its input files to its output folder. Flows and `make_report` share them."""

import time
from collections.abc import Sequence
from typing import cast

from conspectus.edits.file import with_edits
from conspectus.engine.graph import Graph
from conspectus.engine.run import Run
from conspectus.engine.stage import Inputs
from conspectus.engine.walk import Walk
from conspectus.errors import InputError
from conspectus.inputs.archive.catalogue import how_read, problems_of
from conspectus.inputs.archive.checks import check_dated, check_readable, why_empty
from conspectus.inputs.archive.destinations import register
from conspectus.inputs.archive.files import InputFile, list_files
from conspectus.inputs.archive.kept_notices import keep_in_force
from conspectus.languages import name_of
from conspectus.models import fetch_models
from conspectus.pipelines.consulting import assisted, check_assistant
from conspectus.pipelines.edits import with_edits_followed
from conspectus.pipelines.head_start import start_ahead
from conspectus.pipelines.report.graph import REPORT, report_graph
from conspectus.series.output import deliver, for_readers, write_record
from conspectus.series.record import Reading, ReportFacts, ReportRecord
from conspectus.settings import Settings
from conspectus.store.artifact import Ref
from conspectus.store.folder import Folder
from conspectus.store.store import Store


def advance(
    store: Store,
    inputs: Sequence[str],
    settings: Settings,
    until: str = "publish",
    *,
    rerun: Sequence[str] = (),
    previous: Ref | None = None,
) -> Inputs:
    """Run `until` and the stages that it needs, reusing what the store holds. Nothing is published."""
    store.create()
    run, given = Run(store, rerun=tuple(rerun)), {"files": list_files(inputs)}
    walk = assisted(Walk(report_graph(settings), run, with_edits(settings), given, previous=previous))
    if "choices" in walk.graph.leading_to([until]):
        check_assistant(walk)
    return walk.compute("select", until)


def list_input(run: Run, inputs: Sequence[str], out: str) -> list[InputFile]:
    """The input files, without the run's own store and output should they lie among them."""
    files = list_files(inputs, skip=[run.store.folder.url], out=out)
    register(run.store, out, inputs, files)
    return files


def ingest(
    run: Run,
    settings: Settings,
    files: Sequence[InputFile],
    graph: Graph | None = None,
    *,
    editions: bool = False,
    may_be_down: bool = False,
) -> Walk:
    """Begin a walk, by default a report's. `may_be_down` is said of the assistant's server.

    What `editions` will ask depends on the one before each, so only new input has the server checked this early.
    """
    walk = Walk(graph or report_graph(settings), run, with_edits(settings), {"files": files})
    walk = assisted(walk, may_be_down=may_be_down)
    check_assistant(walk, "ingest" if editions else "candidates")
    start_ahead(walk, editions=editions)
    fetch_models(settings.models)
    check_readable(walk.compute("ingest").refs["ingest"], strict=settings.strict)
    for line in how_read(walk.made["ingest"]):
        run.say(line)
    entries = walk.made["ingest"]
    notices = run.call("remember notices", keep_in_force, run.store, run.id, entries)
    walk.finish("ingest", dict([*entries.items(), *notices.items()]))
    return walk


def select(walk: Walk) -> str | None:
    """Apply the window and the id rule. Returns the reason if no article is left."""
    results = walk.compute("select")
    if walk.settings.selection.query:
        meta = results.meta("select")
        unreadable = sum(entry.meta["unreadable"] for entry in results.refs["ingest"])
        searched = meta["read"] - meta["outside_window"] - unreadable
        walk.run.say(f"The query finds {searched - meta['not_selected']:,} of {searched:,} articles.")
    if walk.settled.language != "en":
        walk.run.say(f"The report is in {name_of(walk.settled.language)}.")
        fetch_models(walk.settled.models)
    return why_empty(results, walk.settings)


def clean(walk: Walk) -> str | None:
    """Filter and dedupe. Returns the reason if no article is left."""
    return walk.run.call("count what is left", why_empty, walk.compute("dedupe"), walk.settings)


def require_articles(walk: Walk) -> None:
    """Select and clean, and refuse to go on if that leaves nothing to tell."""
    if reason := select(walk) or clean(walk):
        raise InputError(reason)
    if walk.settings.timeline.enabled:
        walk.run.call("look for dates", check_dated, walk.results)


def publish(walk: Walk, out: str | None, earlier: str | None = None) -> ReportRecord:
    """Make the report, and write its files to `out` if there is one. Returns the content of run.json.

    The ids in the edits are those of the report that `out` holds now, or else the folder `earlier`.
    """
    edited, followed = with_edits_followed(walk, out or earlier)
    [published] = edited.compute(*REPORT.names).refs["publish"]
    reading, start = reading_of(walk), time.perf_counter()
    if out and walk.run.call("write output", deliver, walk.run.store, published, Folder(out), walk.run.say):
        # Files that had to be put back count as the stage's work.
        stats = reading["stages"]["publish"]
        stats["computed"], stats["cached"], stats["items_computed"] = 1, 0, published.items
        stats["seconds"] = round(stats["seconds"] + time.perf_counter() - start, 3)
    return {
        "out": out,
        "language": walk.settled.language,
        "settings": for_readers(walk.settings.model_dump(mode="json")),
        "stages": reading["stages"],
        "report": cast(ReportFacts, published.meta),
        "read": reading["read"],
        "problems": reading["problems"],
        "files": published.files,
        "edits": followed,
    }


def written_report(run: Run, settings: Settings, inputs: Sequence[str], out: str) -> ReportRecord:
    """All the steps, into an output folder that has been checked."""
    walk = ingest(run, settings, run.call("list input", list_input, run, inputs, out))
    require_articles(walk)
    record = publish(walk, out)
    run.call("write run.json", write_record, Folder(out), record)
    return record


def reading_of(walk: Walk) -> Reading:
    """What the stages have done so far, and how the input was read."""
    return Reading(
        stages=walk.stats(),
        read=how_read(walk.made["ingest"]),
        problems=problems_of(walk.results.refs["ingest"]),
    )
