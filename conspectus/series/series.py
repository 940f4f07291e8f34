"""A folder of dated editions: which exist, which is the latest, and what each hands on to the next."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import takewhile
from typing import Any, Literal, NotRequired, TypedDict, cast

import polars as pl

from conspectus.earlier_releases import allowed_selections, language_of
from conspectus.engine.stage import Inputs
from conspectus.errors import InputError
from conspectus.languages import name_of
from conspectus.series.output import differing, read_json, write_json
from conspectus.series.ownership import INDEX_FILES, MEMORY_FILE, RECORD, check_marked, remove_marked
from conspectus.series.periods import Cadence, Period
from conspectus.series.record import EditionRecord
from conspectus.series.selection import SeriesSelection
from conspectus.series.up_to_date import basis, same_articles, same_assistance, same_settings
from conspectus.settings import Settings
from conspectus.settings.selection import Selection
from conspectus.store.artifact import Job, Output, Ref, checksum, fingerprint
from conspectus.store.folder import Folder
from conspectus.store.store import Store

_SERIES = "series.json"
_EMPTY = "empty"
_ALL = Selection()
MEMORY = "memory"
Kind = Literal["report", "aspects", "reports", "libraries", "answer", "comparison"]
"""What a folder holds, by the field that only its run.json has."""
_KINDS: dict[Kind, str] = {
    "report": "a single report",
    "aspects": "aspects",
    "reports": "a sweep",
    "libraries": "a JADS run",
    "answer": "an answer",
    "comparison": "a comparison",
}
_DATE = re.compile(r"\d{4}-\d\d-\d\d")


class _SeriesFile(TypedDict):
    every: Cadence
    window: int | None
    mark: NotRequired[str]
    selection: NotRequired[Mapping[str, Any]]


@dataclass(frozen=True)
class Quoted:
    """The headings that an edition took from the one before it, to say which groups have faded away."""

    day: date
    fingerprint: str
    """Of that edition's memory, as it was then."""
    headings: set[str]


@dataclass(frozen=True)
class Series:
    folder: Folder

    def check(self, every: Cadence, window: int | None, selection: Selection = _ALL) -> _SeriesFile | None:
        """The series.json, if the folder already holds this series. Another series, or a single report, is refused."""
        check_marked(self.folder, _SERIES, *INDEX_FILES)
        held = self._described()
        if held and (held["every"], held["window"]) != (every, window):
            raise InputError(
                f"{self.folder.url} holds {_describe(held['every'], held['window'])}, not "
                f"{_describe(every, window)}; match it or name another --out"
            )
        if not held and self.folder.read(RECORD):
            raise InputError(f"{self.folder.url} holds a single report; name another --out for editions")
        if held and "selection" in held:
            # Until there is an edition, a mistyped query can be put right.
            own = [SeriesSelection.of(held["selection"])] if self.latest() else []
        else:
            own = allowed_selections(
                [SeriesSelection.of(record["settings"]["selection"]) for _, record in self.editions()]
            )
        if own and (asked := SeriesSelection.of(selection.model_dump())) not in own:
            raise InputError(
                f"{self.folder.url} holds editions of {own[0]}, not of {asked}, and a series keeps its "
                "selection; match it, or name another --out (or give a standing query another name)"
            )
        return held

    def open(
        self,
        every: Cadence,
        window: int | None,
        selection: Selection = _ALL,
        inputs: Sequence[str] = (),
    ) -> None:
        held, asked = self.check(every, window, selection), SeriesSelection.of(selection.model_dump())
        if not held or "selection" not in held or SeriesSelection.of(held["selection"]) != asked:
            new = {"every": every, "window": window, "mark": fingerprint([asked, sorted(inputs)])[:16]}
            write_json(self.folder, _SERIES, {**(held or new), "selection": asked._asdict()})

    def mark(self) -> str:
        """What tells it from other series with its title. A series from before marks has none."""
        return held.get("mark", "") if (held := self._described()) else ""

    def cadence(self) -> str:
        held = self._described()
        return f"{held['every']}/{held['window']}" if held else ""

    def _described(self) -> _SeriesFile | None:
        return cast(_SeriesFile | None, read_json(self.folder, _SERIES))

    def edition(self, day: date) -> Folder:
        return self.folder / day.isoformat()

    def record(self, day: date) -> EditionRecord | None:
        """An edition's run.json; without one the edition is unfinished."""
        try:
            record = read_json(self.edition(day), RECORD)
        except IsADirectoryError:
            return None
        return cast(EditionRecord, record) if record and "edition" in record else None

    def files(self, day: date) -> dict[str, str]:
        """The checksum of each file of an edition; none if it is unfinished."""
        return record["files"] if (record := self.record(day)) else {}

    def days(self) -> list[date]:
        """Those of all editions, unfinished ones too."""
        return [day for name in self.folder.names() if (day := day_named(name))]

    def editions(self, before: date | None = None) -> Iterator[tuple[date, EditionRecord]]:
        """The finished editions with their run.json, newest first."""
        for day in reversed(self.days()):
            if (not before or day < before) and (record := self.record(day)) and not record.get("early"):
                yield day, record

    def latest(self, before: date | None = None) -> date | None:
        return next((day for day, _ in self.editions(before)), None)

    def last_heard(self, day: date) -> date:
        """For an input that holds nothing: the day of the last edition's newest article, or the series' first."""
        for _, record in self.editions(day + timedelta(days=1)):
            return date.fromisoformat(record["report"]["newest"] or record["edition"]["date"])
        return min([day, *self.empty_days()])

    def set_aside_after(self, today: date, checked: date) -> list[date]:
        """Editions made before their day count as unmade from now on, until they are made again. Returns those.

        Today's was made along with them, unless this run has `checked` it.
        """
        records = dict(
            takewhile(lambda edition: edition[0] >= today and edition[0] != checked, self.editions())
        )
        if list(records) == [today]:
            records = {}
        for day, record in records.items():
            write_json(self.edition(day), RECORD, {**record, "early": True})
        for name in (self.folder / _EMPTY).names():
            if (day_named(name[:10]) or today) > today:
                remove_marked(self.folder, f"{_EMPTY}/{name}")
        return sorted(records)

    def in_its_language(self, settings: Settings) -> Settings:
        """The settings with the language of the editions so far."""
        held = next((language_of(record) for _, record in self.editions()), None)
        if held and settings.asked_language not in (None, held):
            raise InputError(
                f"{self.folder.url} holds editions in {name_of(held)}, and a series keeps its language; "
                f"name another --out for one in {name_of(str(settings.asked_language))}"
            )
        return settings.model_copy(update={"language": held or settings.asked_language})

    def uncut(self, period: Period) -> Period:
        """A range that starts in mid-period must not replace that period's edition with a part of it."""
        record = self.record(period.until)
        since = date.fromisoformat(record["edition"]["since"]) if record else period.since
        return Period(min(since, period.since), period.until)

    def is_current(self, day: date, results: Inputs, settings: Settings) -> bool:
        """Whether the edition is whole and was made from these articles and settings."""
        record = self.record(day)
        if not record or record.get("early") or not same_settings(record["settings"], settings):
            return False
        if not same_assistance(record["report"], settings) or differing(self.edition(day), record["files"]):
            return False
        if (quoted := self.quoted(day)) and not self.stands_by(quoted):
            return False
        if record["edition"]["basis"] == basis(results.refs["select"][0], record["settings"]):
            return True
        remembered = pl.read_parquet(self.memory(day)["memory_articles.parquet"])
        selection = results.table("select", "selection")
        # An unreadable record, the only kind without a date, is in every window and is no reason to remake one.
        unreadable = selection.filter(pl.col("published").is_null())
        return same_articles(
            *(side.join(unreadable, on="record", how="anti") for side in (selection, remembered))
        )

    def quoted(self, day: date) -> Quoted | None:
        """All that an edition says in another's words. Its other headings are found again in its own articles."""
        if not (record := self.record(day)) or not (link := record.get("previous")):
            return None
        changes = (read_json(self.edition(day), "report.json") or {}).get("changes")
        items = changes["items"] if changes else []
        headings = {
            i["title"] for i in items if i["kind"] == "topic" and not i["now"] and not i.get("edited")
        }
        return Quoted(date.fromisoformat(link["date"]), link["digest"], headings) if headings else None

    def stands_by(self, quoted: Quoted) -> bool:
        """Whether the quoted edition still has those headings. It may have been remade without a withdrawn article."""
        try:
            if self.memory_ref(quoted.day).fingerprint == quoted.fingerprint:
                return True
            titles = self.memory(quoted.day).get("memory_section_titles.parquet")
        except InputError:
            return False
        return titles is not None and quoted.headings <= set(pl.read_parquet(titles)["title"])

    def save_memory(self, day: date, results: Inputs) -> dict[str, str]:
        """Keep the stages' `memory_*` tables with the edition, so the link outlives the store. Returns checksums."""
        saved = {}
        for ref in (ref for stage, refs in results.refs.items() if stage != "previous" for ref in refs):
            for name, sha in ref.files.items():
                if name.startswith("memory_"):
                    # With the checksum in its name, a remake that is killed leaves the old run.json's files whole.
                    place = f"{MEMORY}/{sha[:12]}-{name}"
                    self.edition(day).write(place, results.store.read(ref, name))
                    saved[place] = sha
        return saved

    def forget_outdated(self, day: date) -> None:
        """Delete the tables that an earlier making of the edition left."""
        current = self.files(day)
        for name in (self.edition(day) / MEMORY).names():
            if f"{MEMORY}/{name}" not in current and MEMORY_FILE.fullmatch(name):
                self.edition(day).remove(f"{MEMORY}/{name}")

    def memory(self, day: date) -> dict[str, bytes]:
        """The tables that an edition hands on."""
        files = {name: sha for name, sha in self.files(day).items() if name.startswith(f"{MEMORY}/")}
        tables = {name: self.edition(day).read(name) or b"" for name in files}
        if any(checksum(tables[name]) != sha for name, sha in files.items()):
            raise InputError(
                f"the edition {self.edition(day).url} is damaged, and the next one builds on it; "
                f"make it again with --date {day}, or delete it"
            )
        return {name.partition("-")[2]: content for name, content in tables.items()}

    def articles(self, day: date) -> pl.DataFrame | None:
        """The `record`, `id` and `status` of those that an edition was made from, if it can tell."""
        for name, sha in self.files(day).items():
            if name.endswith("-memory_articles.parquet"):
                content = self.edition(day).read(name) or b""
                return pl.read_parquet(content) if checksum(content) == sha else None
        return None

    def records(self, day: date) -> list[str]:
        return [] if (articles := self.articles(day)) is None else articles["record"].to_list()

    def memory_ref(self, day: date | None) -> Ref:
        """An edition as the input `previous`, by its content; `import_memory` puts the same in a store.

        With no day it is empty, and only tells the stages that they are making an edition.
        """
        tables = self.memory(day) if day else {}
        files = {name: checksum(content) for name, content in tables.items()}
        meta = {"date": day and str(day)}
        return Ref(stage="previous", key=_job(day, files).key, files=files, meta=meta, items=0, seconds=0)

    def import_memory(self, day: date | None, store: Store) -> Ref:
        ref = self.memory_ref(day)
        return store.commit(
            _job(day, ref.files), Output(files=dict(self.memory(day) if day else {}), meta=ref.meta)
        )

    def note_empty(self, day: date, reason: str) -> None:
        write_json(self.folder, f"{_EMPTY}/{day}.json", {"reason": reason})

    def empty_days(self) -> dict[date, str]:
        notes = {name: read_json(self.folder / _EMPTY, name) for name in (self.folder / _EMPTY).names()}
        return {day: note["reason"] for name, note in notes.items() if note and (day := day_named(name[:10]))}


def each_series(root: Folder, settings: Settings) -> list[tuple[str, Folder, Settings]]:
    """Each query's name, folder and settings. Without queries there is one series, with no name."""
    return [(name, root / name, own) for name, own in settings.standing().items()] or [("", root, settings)]


def check_output(folder: Folder, kind: Kind = "report") -> None:
    """Refuse a folder whose run.json stands for something else, and would be replaced."""
    record, (above, _, name) = read_json(folder, RECORD) or {}, folder.url.rpartition("/")
    if (
        folder.read(_SERIES)
        or "edition" in record
        or (day_named(name) and Folder(above or "/").read(_SERIES))
    ):
        raise InputError(
            f"{folder.url} belongs to a series of editions; name another --out for {_KINDS[kind]}"
        )
    if record and kind not in record and (other := next((key for key in _KINDS if key in record), None)):
        raise InputError(f"{folder.url} holds {_KINDS[other]}; name another --out for {_KINDS[kind]}")


def day_named(name: str) -> date | None:
    try:
        return date.fromisoformat(name) if _DATE.fullmatch(name) else None
    except ValueError:
        return None


def _job(day: date | None, files: Mapping[str, str]) -> Job:
    return Job("previous", 1, {"edition": [str(day), *sorted(files.values())]})


def _describe(every: str, window: int | None) -> str:
    return f"an edition every {every}" + (f" with a window of {window} days" if window else "")
