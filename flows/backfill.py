"""The backfill flow: an edition for each period of a range of dates."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import copy_context
from dataclasses import replace
from datetime import date
from typing import Annotated, Literal, TypedDict

from prefect import get_run_logger
from pydantic import Field

from conspectus.edits.file import with_edits
from conspectus.engine.processes import interruptible
from conspectus.engine.walk import Walk
from conspectus.errors import InputError, RunError
from conspectus.inputs.archive.catalogue import problems_of, shards_of
from conspectus.pipeline import clean, ingest, list_input, reading_of, select
from conspectus.pipelines.report.graph import REPORT
from conspectus.series.periods import Cadence, Period, periods, within_reach
from conspectus.series.record import Reading
from conspectus.series.series import Series
from conspectus.series.zones import covering, in_their_zones
from conspectus.settings import Settings
from conspectus.store.folder import Folder
from flows.artifacts import show_location, show_problems, show_table
from flows.definition import conspectus_flow
from flows.destination import series_folder
from flows.editions.input_checks import check_feed, check_nothing_vanished
from flows.editions.making import make_edition, move_latest, note_empty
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
from flows.progress import announcer, listener
from flows.runtime import located, located_inputs, open_run
from flows.shortcuts import QUERY, TITLE
from flows.workers import choose_helpers
from tasks.cached import with_retries

Window = Annotated[
    int | None,
    Field(
        ge=1,
        le=36600,
        description="Days that each edition covers; by default its period, or for days the nightly window.",
    ),
]
_PER_ARTICLE = [stage.name for stage in REPORT if stage.per in ("file", "shard")]
_EDITIONS_AT_ONCE_ON_A_CLUSTER = 16
_PERIODS_TRIED, _ENOUGH_TO_TELL = 3, 10
_EDITIONS_LINKED = 100


class Outcome(TypedDict):
    date: str
    status: Literal["made", "kept", "empty", "failed"]
    note: str


class Backfilled(Reading):
    out: str
    editions: list[Outcome]


@conspectus_flow("backfill", TITLE | QUERY)
def backfill(
    inputs: InputPaths,
    out: OutPath,
    since: Annotated[date, Field(description="First day of the range.")],
    until: Annotated[date, Field(description="Last day of the range.")],
    every: Annotated[Cadence, Field(description="How often an edition falls.")] = "day",
    window: Window = None,
    fresh: Annotated[bool, Field(description="Do not link editions, so that they run in parallel.")] = False,
    store: StorePath = DEFAULT_STORE,
    settings: Settings = Settings(),
    rerun: Rerun = (),
    workers: Workers = 0,
    scheduler: Scheduler = "",
) -> Backfilled | EachSeries:
    """Write an edition for each day, week, month or year of a range. Run again, it makes only what is missing.

    Daily editions join the nightly series. Others go to a folder beside it, such as `editions-month`.
    """
    window = window or (settings.nightly.window if every == "day" else None)
    inputs, out = located_inputs(inputs), series_folder(out, every, window)
    if settings.nightly.queries:
        span = {"since": since, "until": until, "every": every, "window": window, "fresh": fresh}
        how = Execution(store=store, rerun=rerun, workers=workers, scheduler=scheduler)
        return for_each_query(backfill, inputs, out, settings, **span, **how)
    series = Series(Folder(out))
    asked, until = until, within_reach(since, until, settings.nightly.timezone)
    problems = [f"{asked} is in the future, so the editions end with {until}."] if until != asked else []
    todo = periods(since, until, every, window)
    settings = with_edits(settings, located)
    with open_run(store, settings, inputs, rerun, workers, scheduler, choose_helpers) as run:
        files = with_retries("list input", list_input, run, inputs, series.folder.url)
        with_retries("open series", series.open, every, window, settings.selection, inputs)
        todo[0] = with_retries("check the first period", series.uncut, todo[0])
        settings = with_retries("find the language", series.in_its_language, settings)
        todo = with_retries("find the days' zone", in_their_zones, todo, series, settings.nightly.timezone)
        archive = ingest(run, covering(todo).applied_to(settings), files, editions=True)
        if not settings.language and (first := _first_language(archive, settings, todo)):
            settings = settings.model_copy(update={"language": first})
            archive = archive.branch(archive.settings.model_copy(update={"language": first}), "")
        problems += problems_of(archive.results.refs["ingest"])
        show_problems(problems)
        _prepare_articles(archive)
        archive = replace(archive, run=replace(run, rerun=tuple(set(rerun).difference(_PER_ARTICLE))))

        def edition(period: Period) -> Outcome:
            pipeline = archive.branch(period.applied_to(settings), str(period.until), keep=["ingest"])
            return _edition_of(pipeline, series, period, daily=every == "day", fresh=fresh, force=bool(rerun))

        at_once = (_EDITIONS_AT_ONCE_ON_A_CLUSTER if scheduler else run.slots) if fresh else 1
        outcomes: list[Outcome] = []
        with ThreadPoolExecutor(at_once) as pool:
            futures = [pool.submit(copy_context().run, edition, period) for period in todo]
            try:
                with interruptible():
                    for future in futures:
                        listener.get()("editions", len(outcomes), len(todo))
                        outcomes.append(future.result())
            finally:
                pool.shutdown(cancel_futures=True)
                move_latest(series, until, settings.nightly.timezone)

    rows = [list(outcome.values()) for outcome in outcomes]
    show_table("editions", f"The editions in {series.folder.url}", ["Edition", "Status", "Note"], rows)
    show_location(f"{out}/index.html", others=with_retries("list the files", _documents, series, outcomes))
    if failed := [f"{one['date']}: {one['note']}" for one in outcomes if one["status"] == "failed"]:
        heading = f"{len(failed)} of {len(todo)} editions failed; run again to make only those"
        raise RunError("\n  ".join([heading, *failed]))
    return {"out": series.folder.url, "editions": outcomes, **reading_of(archive), "problems": problems}


def _documents(series: Series, outcomes: list[Outcome]) -> list[str]:
    """The newest editions in each of their formats."""
    days = [one["date"] for one in outcomes if one["status"] in ("made", "kept")][-_EDITIONS_LINKED:]
    files = (
        f"{day}/{name}" for day in reversed(days) for name in sorted(series.files(date.fromisoformat(day)))
    )
    return [file for file in files if file.count("/") == 1 and not file.endswith((".parquet", ".json"))]


def _first_language(archive: Walk, settings: Settings, todo: list[Period]) -> str | None:
    """A new series takes the language of its first period that has enough articles to tell, or of the whole range."""
    shards = [shard for entry in archive.results.refs["ingest"] for shard in shards_of(entry)]
    start = min((shard.first for shard in shards if shard.first), default=date.max)
    tried = [period for period in todo if period.until >= start][:_PERIODS_TRIED]
    for period in [*tried, covering(todo)]:
        pipeline = archive.branch(period.applied_to(settings), str(period.until))
        if pipeline.compute("select").refs["select"][0].items >= _ENOUGH_TO_TELL:
            break
    return pipeline.settled.language if pipeline.results.meta("select")["languages"] else None


def _prepare_articles(archive: Walk) -> None:
    """The per-article stages for the whole range at once. A shard that fails here fails only its own editions."""
    with suppress(Exception):
        if not select(archive):
            archive.compute(*_PER_ARTICLE)


def _edition_of(
    pipeline: Walk, series: Series, period: Period, *, daily: bool, fresh: bool, force: bool
) -> Outcome:
    day = period.until
    listener.set(lambda _stage, _done, _total: None)
    announcer.set(lambda _news: None)
    try:
        empty = select(pipeline)
        made_from = pipeline.results, pipeline.settings
        if not empty and not force and with_retries(f"check {day}", series.is_current, day, *made_from):
            return Outcome(date=str(day), status="kept", note="")
        empty = empty or clean(pipeline)
        # An edition that exists must be remade without a withdrawn article, however its feed was doing.
        if daily and "dedupe" in pipeline.made and not with_retries(f"look for {day}", series.record, day):
            check_feed(pipeline, series, day)
        losses = check_nothing_vanished(pipeline, series, day)
        if empty:
            note_empty(pipeline, series, period, empty)
            return Outcome(date=str(day), status="empty", note=empty)
        previous = None if fresh else with_retries(f"find the edition before {day}", series.latest, day)
        record = make_edition(pipeline, series, period, previous, losses)
        for loss in losses:
            get_run_logger().warning("%s: %s", day, loss)
        articles = f"{record['report']['counts']['reported']:,} articles"
        fell_back = sum(record["report"].get("assistant", {}).get("fell_back", {}).values())
        unassisted = [f"{fell_back:,} of the assistant's choices fell back"] if fell_back else []
        return Outcome(date=str(day), status="made", note=". ".join([articles, *unassisted, *losses]))
    except Exception as error:
        defect = not isinstance(error, InputError | RunError)
        get_run_logger().error("The edition of %s failed: %s", day, error, exc_info=defect)
        return Outcome(date=str(day), status="failed", note=str(error) or type(error).__name__)
