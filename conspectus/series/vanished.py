"""Articles that a series has seen in an edition's window, and that its input no longer holds."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import date

import polars as pl

from conspectus.engine.stage import Inputs
from conspectus.inputs.archive.catalogue import window_shards
from conspectus.inputs.archive.clock import OWN_DAY
from conspectus.inputs.archive.erased import erased_table
from conspectus.inputs.archive.id_rule import GIVEN_ID
from conspectus.inputs.archive.revisions import IS_NOTICE, read_revisions, spelled_out
from conspectus.inputs.archive.selection import in_window
from conspectus.inputs.cleaning.plain_text import visible_column
from conspectus.series.series import Series, day_named
from conspectus.settings.selection import Selection
from conspectus.store.folder import File
from conspectus.store.store import parquet_bytes

_UNPUBLISHED = "unpublished"
"""The folder with the ids and times that the last night to fail for a loss had seen."""
_NONE = pl.DataFrame(
    schema=dict.fromkeys(("record", "id", "source", "status"), pl.String())
    | {"published": pl.Datetime("us", "UTC"), "offset": pl.Int16()}
)
_DAY = OWN_DAY.alias("day")
_DAYS_NAMED, _IDS_NAMED = 14, 3


@dataclass(frozen=True)
class Loss:
    seen: pl.DataFrame
    """The window's articles as the series knew them."""
    gone: pl.DataFrame

    def by_day(self) -> list[tuple[date, int, int]]:
        """Each day that lost articles, with how many it lost and had."""
        had = self.seen.filter(status="reported").group_by(_DAY).len("had")
        return self.gone.group_by(_DAY).len("lost").join(had, on="day").sort("day").rows()

    def exceeds(self, share: float) -> bool:
        """A single article may have been taken out by hand, unless its day went with it."""
        return any(lost > share * had and (lost > 1 or had == 1) for _, lost, had in self.by_day())

    def __str__(self) -> str:
        days = [f"{lost:,} of {had:,} from {day}" for day, lost, had in self.by_day()]
        if len(days) > _DAYS_NAMED:
            days[_DAYS_NAMED:] = [f"more on {len(days) - _DAYS_NAMED:,} later days"]
        ids = ", ".join(self.gone.select(GIVEN_ID).head(_IDS_NAMED)["id"])
        return f"articles of the window have vanished from the input: {', '.join(days)}, such as id {ids}"


def losses_of(series: Series, day: date, results: Inputs, selection: Selection) -> list[Loss]:
    """Judged by the edition before `day`, by any that `day` has already, and by the last night that failed so."""
    editions = [_of_edition(series, when) for when in (day, series.latest(before=day)) if when]
    known = [_surely_inside(table, selection) for table in editions]
    known.append(_unpublished(series, day).filter(in_window(selection)))
    return [Loss(seen, gone) for seen in known if (gone := _missing(seen, results, selection)).height]


def note_unpublished(series: Series, day: date, loss: Loss, results: Inputs) -> None:
    """Without this, the night whose window has left the last edition behind would miss the failed nights' days."""
    tonight = results.table("select", "selection", _NONE.columns)
    tonight = tonight.with_columns(results.table("dedupe", "articles", ["status"]))
    seen = pl.concat(table.select(_NONE.columns) for table in (loss.gone, tonight))
    series.folder.write(f"{_UNPUBLISHED}/{day}.parquet", parquet_bytes(seen))
    for earlier in _noted(series, day)[:-1]:
        series.folder.remove(f"{_UNPUBLISHED}/{earlier}.parquet")


def forget_unpublished(series: Series, day: date) -> None:
    """The edition of `day` has taken over."""
    for earlier in _noted(series, day):
        series.folder.remove(f"{_UNPUBLISHED}/{earlier}.parquet")


def _missing(seen: pl.DataFrame, results: Inputs, selection: Selection) -> pl.DataFrame:
    """A correction in place, a renumbering or an upgrade changes a record, but leaves one of the same time."""
    store, entries = results.store, results.refs["ingest"]
    selected = results.table("select", "selection", _NONE.columns)
    gone = seen.filter(status="reported").join(selected, on="record", how="anti")
    if gone.is_empty():
        return gone
    held = _NONE.drop("status")
    held = pl.concat(
        [held, *(store.table(ref, "articles", held.columns) for ref in window_shards(entries, selection))]
    ).with_columns(map(visible_column, ("id", "source")))
    notices = spelled_out(read_revisions(store, entries), gone.select(GIVEN_ID)).filter(IS_NOTICE)
    same: list[str | pl.Expr] = [GIVEN_ID, "published", "source"]
    gone = (
        gone.join(held, on="record", how="anti")
        .join(held, on=same, how="anti", nulls_equal=True)
        .join(erased_table(store), on="record", how="anti")
        .join(notices.select(visible_column("id")), on=GIVEN_ID, how="anti")
    )
    new = selected.join(seen, on="record", how="anti").join(seen, on=same, how="anti", nulls_equal=True)
    nth = pl.int_range(pl.len()).over("published").alias("nth")
    gone = gone.sort("published", "id").with_columns(nth)
    return gone.join(new.with_columns(nth), on=["published", "nth"], how="anti", maintain_order="left")


def _of_edition(series: Series, day: date) -> pl.DataFrame:
    """Nothing, if there is no such edition or it is damaged."""
    with suppress(pl.exceptions.PolarsError, FileNotFoundError):
        if (fates := series.articles(day)) is not None:
            with File(series.edition(day), "articles.parquet").local() as path:
                table = pl.read_parquet(path, columns=["id", "source", "published"], glob=False)
            time = pl.col("published").str.to_datetime("%+", time_unit="us", time_zone="UTC")
            clock = pl.col("published").str.head(19).str.to_datetime("%FT%T", time_unit="us", time_zone="UTC")
            offset = (clock - time.dt.truncate("1s")).dt.total_minutes().cast(pl.Int16)
            return fates.select("record", "id", "status").join(
                table.with_columns(time, offset=offset), on="id"
            )
    return _NONE


def _surely_inside(published: pl.DataFrame, selection: Selection) -> pl.DataFrame:
    """A time that an edition gives in UTC may have had no zone, and at midnight it had none."""
    offset = pl.col("offset")
    zoned = (offset != 0) | (pl.col("published") != pl.col("published").dt.truncate("1d"))
    inside = published.with_columns(pl.when(zoned).then(offset)).filter(in_window(selection))
    return inside.with_columns(pl.when(offset != 0).then(offset)).filter(in_window(selection))


def _unpublished(series: Series, day: date) -> pl.DataFrame:
    with suppress(pl.exceptions.PolarsError):
        for noted in _noted(series, day)[-1:]:
            return pl.read_parquet(series.folder.read(f"{_UNPUBLISHED}/{noted}.parquet") or b"")
    return _NONE


def _noted(series: Series, until: date) -> list[date]:
    names = (series.folder / _UNPUBLISHED).names()
    return [day for name in names if (day := day_named(name.removesuffix(".parquet"))) and day <= until]
