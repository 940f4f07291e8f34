"""The report flow: a corpus in, a cited overview report out."""

from collections.abc import Sequence

from conspectus.edits.file import with_edits
from conspectus.pipeline import written_report
from conspectus.series.record import ReportRecord
from conspectus.settings import Settings
from flows.artifacts import show_files, show_report
from flows.definition import conspectus_flow
from flows.destination import own_folder
from flows.parameters import (
    DEFAULT_STORE,
    REPLACE,
    InputPaths,
    OutPath,
    Replace,
    Rerun,
    Scheduler,
    StorePath,
    Workers,
)
from flows.runtime import located, located_inputs, open_run
from flows.shortcuts import DATES, QUERY, TITLE
from flows.workers import choose_helpers


@conspectus_flow("report", TITLE | QUERY | DATES)
def report(
    inputs: InputPaths,
    out: OutPath = "data/report",
    store: StorePath = DEFAULT_STORE,
    settings: Settings = Settings(),
    rerun: Rerun = (),
    workers: Workers = 0,
    scheduler: Scheduler = "",
    replace: Replace = REPLACE,
) -> ReportRecord:
    """Turn a corpus of articles into one overview report.

    Check `inputs`, and narrow them with `query`, `since` and `until`. The run's artifact `location` leads to the
    report.
    """
    return write_report(inputs, out, store, settings, rerun, workers, scheduler, replace)


def write_report(
    inputs: Sequence[str],
    out: str,
    store: str,
    settings: Settings,
    rerun: tuple[str, ...],
    workers: int,
    scheduler: str,
    replace: bool,
) -> ReportRecord:
    inputs, settings = located_inputs(inputs), with_edits(settings, located)
    with (
        own_folder(out, "report", replace, inputs) as out,
        open_run(store, settings, inputs, rerun, workers, scheduler, choose_helpers) as run,
    ):
        record = written_report(run, settings, inputs, out)
    show_report(record)
    show_files(record)
    return record
