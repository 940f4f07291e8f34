"""The nightly flow: one dated edition on the window that ends on the run's logical date."""

from contextlib import suppress
from datetime import date
from functools import partial
from typing import Annotated, Literal, NotRequired, Unpack

from prefect import get_run_logger
from prefect.runtime import flow_run
from pydantic import Field

from conspectus.collect.run import Collected
from conspectus.edits.file import with_edits
from conspectus.engine.walk import Walk
from conspectus.errors import InputError, RunError
from conspectus.inputs.archive.catalogue import problems_of
from conspectus.pipeline import clean, ingest, list_input, reading_of, select
from conspectus.series.periods import Period, check_begun, logical_date
from conspectus.series.record import EditionRecord, Reading
from conspectus.series.retry import FirstTry, first_try, forget_first_try
from conspectus.series.series import Series
from conspectus.series.zones import in_its_zone
from conspectus.settings import Settings
from conspectus.store.folder import Folder
from flows.artifacts import show_files, show_location, show_problems, show_report
from flows.collect import collect_first
from flows.definition import conspectus_flow
from flows.destination import series_folder
from flows.editions.input_checks import check_feed, check_nothing_vanished
from flows.editions.mail import send_edition
from flows.editions.making import make_edition, move_latest, note_empty
from flows.editions.missed_nights import catch_up
from flows.editions.notify import notify_failure
from flows.editions.standing_queries import EachSeries, for_each_query
from flows.parameters import (
    DEFAULT_STORE,
    Execution,
    InputPaths,
    OutPath,
    Rerun,
    Scheduler,
    StorePath,
    Workers,
)
from flows.runtime import located, located_inputs, open_run
from flows.shortcuts import QUERY, TITLE
from flows.workers import choose_helpers
from tasks.cached import with_retries

Day = Annotated[
    date | None, Field(description="The edition's date; by default the day before the run's start.")
]


class Night(EditionRecord):
    news: str
    """What came of the night, in a sentence or two."""
    collected: NotRequired[Collected]


class EmptyNight(Reading):
    edition: dict[Literal["date"], str]
    empty: str
    """Why there is no edition."""
    news: str
    collected: NotRequired[Collected]


@conspectus_flow("nightly", TITLE | QUERY, on_failure=[notify_failure], on_crashed=[notify_failure])
def nightly(
    inputs: InputPaths,
    out: OutPath,
    day: Day = None,
    store: StorePath = DEFAULT_STORE,
    settings: Settings = Settings(),
    rerun: Rerun = (),
    workers: Workers = 0,
    scheduler: Scheduler = "",
) -> Night | EmptyNight | EachSeries:
    """Write the edition of one day, and move `latest` to it.

    It runs on its schedule, one run at a time, and first makes the nights that were missed. Set `day` to make one
    edition again. With `settings.collect.feeds`, it begins by collecting those into its first input.
    """
    inputs, out = located_inputs(inputs), series_folder(out, "day", settings.nightly.window)
    how = Execution(store=store, rerun=rerun, workers=workers, scheduler=scheduler)
    scheduled, day = not day, day or logical_date(flow_run.scheduled_start_time, settings.nightly.timezone)
    check_begun(day, settings.nightly.timezone)
    collected, settings = collect_first(inputs, settings)
    failures = catch_up(nightly, inputs, out, day, settings, how) if scheduled else []
    record = (
        for_each_query(nightly, inputs, out, settings, day=day, **how)
        if settings.nightly.queries
        else _one_night(inputs, Series(Folder(out)), day, settings, **how)
    )
    if failures:
        heading = f"the night of {day} is done, but not these missed ones; make them with backfill"
        raise RunError("\n  ".join([heading, *failures]))
    if collected:
        record["collected"] = collected
    return record


def _one_night(
    inputs: list[str], series: Series, day: date, settings: Settings, **how: Unpack[Execution]
) -> Night | EmptyNight:
    limits = settings.nightly
    settings = with_edits(settings, located)
    sizing = partial(choose_helpers, nightly=settings)
    with open_run(settings=settings, inputs=inputs, sizing=sizing, **how) as run:

        def look() -> FirstTry:
            files = list_input(run, inputs, series.folder.url)
            series.open("day", limits.window, settings.selection, inputs)
            return FirstTry(day=day, previous=series.latest(before=day), files=files)

        seen = with_retries("list input", first_try, run.store, run.id, look)
        day = seen.day
        period = Period.ending(day, limits.window)
        period = with_retries("find the days' zone", in_its_zone, period, series, limits.timezone)
        settings = with_retries("find the language", series.in_its_language, settings)
        problems: list[str] = []
        try:
            pipeline = ingest(run, period.applied_to(settings), seen.files, editions=True, may_be_down=True)
            problems = problems_of(pipeline.results.refs["ingest"])
            empty = select(pipeline) or clean(pipeline)
            check_feed(pipeline, series, day)
            losses = check_nothing_vanished(pipeline, series, day)
        except (InputError, RunError):
            show_problems(problems)
            with suppress(OSError):
                forget_first_try(run.store, run.id)
            raise
        if empty:
            note_empty(pipeline, series, period, empty)
            show_problems(problems + losses)
            move_latest(series, day, limits.timezone)
            return _empty_night(pipeline, series, day, empty, losses)
        record = make_edition(pipeline, series, period, seen.previous, losses)
        show_report(record)
        move_latest(series, day, limits.timezone)
    news = _news(record)
    if limits.mail.to:
        news += f" {send_edition(series, day, limits.mail)}"
    get_run_logger().info(news)
    show_files(record)
    return {**record, "news": news}


def _empty_night(pipeline: Walk, series: Series, day: date, reason: str, losses: list[str]) -> EmptyNight:
    news, reading = f"Nothing new, and no edition for {day}: {reason}.", reading_of(pipeline)
    get_run_logger().info(news)
    show_location(f"{series.folder.url}/index.html", [news])
    reading["problems"] += losses
    return {"edition": {"date": str(day)}, "empty": reason, **reading, "news": news}


def _news(record: EditionRecord) -> str:
    edition = record["edition"]
    if not record["previous"]:
        return f"The edition of {edition['date']} is the first of its series."
    added = f"New articles: {edition['added']:,}" if edition["added"] else "Nothing new"
    withdrawn = f"; withdrawn: {edition['withdrawn']:,}" if edition["withdrawn"] else ""
    return f"{added} since the edition of {record['previous']['date']}{withdrawn}."
