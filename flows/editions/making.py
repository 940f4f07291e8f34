"""Making one dated edition: the part that nightly and backfill share."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from prefect import get_run_logger

from conspectus.engine.walk import Walk
from conspectus.errors import RunError
from conspectus.inputs.archive.erased import erased_records
from conspectus.pipeline import publish
from conspectus.pipelines.consulting import check_assistant
from conspectus.series.index import update_index
from conspectus.series.output import differing, take_down, write_record
from conspectus.series.periods import Period, today
from conspectus.series.record import Edition, EditionRecord, Previous
from conspectus.series.series import Series
from conspectus.series.up_to_date import basis
from conspectus.series.vanished import forget_unpublished
from tasks.cached import with_retries

_WRITINGS = 3


def make_edition(
    pipeline: Walk, series: Series, period: Period, previous: date | None, problems: Sequence[str]
) -> EditionRecord:
    """Take a cleaned window to a finished edition. Returns its run.json, which gains the `problems`."""
    day = period.until
    if with_retries(f"look for {day}", series.record, day):
        get_run_logger().warning("This run replaces the edition in %s", series.edition(day).url)
    memory = with_retries(
        f"read the edition before {day}", series.import_memory, previous, pipeline.run.store
    )
    pipeline = replace(pipeline, previous=memory)
    check_assistant(pipeline)
    link = Previous(date=str(previous), digest=memory.fingerprint) if previous else None
    # Another run may be writing this edition from other input, and the last to finish must leave one whole.
    for _ in range(_WRITINGS):
        record = _write(pipeline, series, period, link, problems)
        if with_retries(f"check {day}", _is_whole, series, day):
            return record
    raise RunError(f"other runs keep writing {series.edition(day).url}; run again when they have ended")


def _is_whole(series: Series, day: date) -> bool:
    record = series.record(day)
    return record is not None and not differing(series.edition(day), record["files"])


def _write(
    pipeline: Walk, series: Series, period: Period, link: Previous | None, problems: Sequence[str]
) -> EditionRecord:
    day = period.until
    report, changes = publish(pipeline, series.edition(day).url), pipeline.results.meta("changes")
    edition = Edition(
        date=str(day),
        since=str(period.since),
        basis=basis(pipeline.results.refs["select"][0], report["settings"]),
        added=changes["added"] if link else None,
        withdrawn=changes["withdrawn"] if link else None,
    )
    record: EditionRecord = {**report, "previous": link, "edition": edition}
    record["problems"] += problems

    def finish() -> None:
        record["files"] = record["files"] | series.save_memory(day, pipeline.results)
        write_record(series.edition(day), record)
        series.forget_outdated(day)
        forget_unpublished(series, day)

    with_retries(f"write {day}/run.json", finish)
    return record


def move_latest(series: Series, day: date, timezone: str) -> None:
    """How a run ends, whose last edition was that of `day`."""
    if early := with_retries("look for future editions", series.set_aside_after, today(timezone), day):
        get_run_logger().warning(
            "The editions of %s to %s were made before their day, and are no longer listed",
            early[0],
            early[-1],
        )
    with_retries("move latest", update_index, series)


def note_empty(pipeline: Walk, series: Series, period: Period, reason: str) -> None:
    """Record that a period has nothing to report. Its edition is taken down only if it was all withdrawn."""

    def note() -> None:
        series.note_empty(period.until, reason)
        statuses = pipeline.results.table("select", "selection", ["status"])["status"]
        if "withdrawn" in statuses or not erased_records(pipeline.run.store).isdisjoint(
            series.records(period.until)
        ):
            take_down(series.edition(period.until))

    with_retries(f"note {period.until} as empty", note)
