"""`conspectus nightly` and `conspectus backfill`."""

from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from typing import Annotated, Any, Literal

from typer import Option

from flows.cli import options as o
from flows.cli.collect import FeedsFirst, print_collected, with_checked_feeds
from flows.cli.launch import launch, places
from flows.cli.plan import print_plan
from flows.cli.terminal import print_report, print_stages, print_table, stdout, warn

Date = Annotated[
    str | None, Option("--date", metavar="DATE", help="The edition's date; by default yesterday.")
]
Window = Annotated[int | None, Option("--window", metavar="DAYS", help="Days that an edition covers.")]
Every = Annotated[
    Literal["day", "week", "month", "year"], Option("--every", help="How often an edition falls.")
]
Fresh = Annotated[bool, Option("--fresh", help="Do not link editions, so that they run in parallel.")]


@o.taking(without=("since", "until"))
def nightly(
    inputs: o.Inputs,
    out: o.Out,
    date: Date = None,
    window: Window = None,
    feeds: FeedsFirst = None,
    *,
    options: o.Shared,
) -> None:
    """Write one day's edition to DIR/<date>/, and update latest.html, latest.json and index.html."""
    from conspectus.series.periods import Period, check_begun, logical_date
    from conspectus.series.series import Series, each_series
    from conspectus.series.zones import in_its_zone
    from conspectus.store.folder import Folder

    settings = with_checked_feeds(options.report_settings(window=window, feeds=feeds or None), inputs)
    day = o.day("--date", date) if date else logical_date(datetime.now(UTC), settings.nightly.timezone)
    check_begun(day, settings.nightly.timezone)
    to_fill = bool(settings.collect.feeds)
    given, rerun = places(inputs, out, options.store, to_fill=to_fill), o.stages(options.rerun, settings)
    if options.plan:
        for name, folder, own in each_series(Folder(out), settings):
            Series(folder).check("day", settings.nightly.window, own.selection)
            if name:
                stdout.print(f"\n{name}")
            days = Period.ending(day, settings.nightly.window)
            period = in_its_zone(days, Series(folder), settings.nightly.timezone)
            print_plan(
                given["inputs"], folder.url, given["store"], period.applied_to(own), rerun, edition=day
            )
        return
    result = launch(
        "flows.nightly:nightly", **given, day=day, settings=settings, rerun=rerun, **options.cluster
    )
    if "collected" in result:
        print_collected(result["collected"])
    for record in _by_query(result):
        if "empty" not in record:
            print_report(record)
        else:
            warn(record["problems"])
        stdout.print(record["news"])


def _by_query(result: Mapping[str, Any]) -> Iterator[Any]:
    for name, record in result.get("series", {"": result}).items():
        if name:
            stdout.print(f"\n{name}")
        yield record


@o.taking(without=("since", "until", "plan"))
def backfill(
    inputs: o.Inputs,
    out: o.Out,
    since: o.Since,
    until: o.Until,
    every: Every = "day",
    window: Window = None,
    fresh: Fresh = False,
    *,
    options: o.Shared,
) -> None:
    """Write an edition for each day, week, month or year of a range."""
    settings = options.report_settings(window=window)
    result = launch(
        "flows.backfill:backfill",
        **places(inputs, out, options.store),
        since=o.day("--since", since or ""),
        until=o.day("--until", until or ""),
        every=every,
        window=window,
        fresh=fresh,
        settings=settings,
        rerun=o.stages(options.rerun, settings),
        **options.cluster,
    )
    for summary in _by_query(result):
        print_stages(summary["stages"])
        stdout.print()
        print_table(
            ["edition", "status", "note"], (list(row.values()) for row in summary["editions"]), left=3
        )
        warn(summary["problems"])
        stdout.print(f"Index: {summary['out']}/index.html")
