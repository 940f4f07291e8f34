"""`--plan`."""

from collections.abc import Sequence
from datetime import date
from typing import TYPE_CHECKING, Any

from flows.cli.terminal import print_table, stdout

if TYPE_CHECKING:
    from conspectus.engine.graph import Graph
    from conspectus.engine.plan import Step


def print_plan(
    inputs: Sequence[str],
    out: str,
    store: str,
    settings: Any,
    rerun: tuple[str, ...],
    *,
    graph: "Graph | None" = None,
    edition: date | None = None,
) -> None:
    """The plan of a report or another `graph` on files, or of the edition of that date in the series `out`."""
    from conspectus.edits.file import with_edits
    from conspectus.engine.run import Run
    from conspectus.engine.walk import Walk
    from conspectus.inputs.archive.files import list_files
    from conspectus.pipelines.consulting import assisted
    from conspectus.pipelines.plan import plan, planned_requests
    from conspectus.pipelines.report.graph import report_graph
    from conspectus.series.series import Series
    from conspectus.store.folder import Folder
    from conspectus.store.store import Store

    files = list_files(inputs, skip=[store], out=out)
    folder, previous = Folder(out), None
    if edition:
        series = Series(folder)
        settings = series.in_its_language(settings)
        folder, previous = series.edition(edition), series.memory_ref(series.latest(before=edition))
    settings = settings if graph else with_edits(settings)
    given = {"files": files, "planning": True}
    run = Run(Store(store), rerun=rerun)
    walk = assisted(Walk(graph or report_graph(settings), run, settings, given, previous=previous))
    print_steps(plan(walk, inputs, folder, edition=bool(edition)))
    if "consultant" in walk.given:
        stdout.print(planned_requests(walk))


def print_steps(steps: Sequence["Step"]) -> None:
    print_table(
        ["stage", "plan", "why"],
        ([step.stage, "run" if step.reasons else "cached", "; ".join(step.reasons)] for step in steps),
        left=3,
    )
