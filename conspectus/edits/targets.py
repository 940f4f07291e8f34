"""The target of an edit: the articles that its id stood for in the report where the editor read it."""

import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import polars as pl
from pydantic import BaseModel

from conspectus.report.ids import LEVELS, marks
from conspectus.report.model import Edit
from conspectus.store.folder import File

SAMPLE = 1000
"""Of a larger group only the lowest marks are kept. They are hashes, so that is a fair sample."""


class Target(BaseModel):
    """One entry of `edits` in run.json."""

    level: str
    marks: str
    """Its articles' marks, parted by spaces."""
    ids: list[str] = []
    """What it went by in that run: its heir, and for a drop or a merge any other parts. Empty if it was not found."""
    shared: list[str] = []
    """The ids whose articles are all in `marks`, because an edited report no longer told them apart."""
    lead: str | None = None
    """The mark of the article that heads it."""


def sampled(found: Iterable[str | None]) -> str:
    return " ".join(sorted(set(filter(None, found)))[:SAMPLE])


@dataclass
class EarlierReport:
    """A report that the editor may have read. Its files are read only when they are needed."""

    file: Callable[[str], File]
    followed: Mapping[str, Target]
    """What the ids in its own edits stood for."""

    @cached_property
    def known(self) -> set[str]:
        """The marks of all its articles. Those that were dropped have left its table."""
        remembered = (mark for target in self.followed.values() for mark in target.marks.split())
        return {*self._articles["mark"].drop_nulls(), *remembered}

    def target(self, key: str) -> Target | None:
        if key in self.followed:
            return self.followed[key]
        if heir := next((m for m in self.followed.values() if m.ids[:1] == [key]), None):
            return heir
        merged = self._merged_with(key)
        if level := self._level(merged[0]):
            own = self._articles.filter(pl.col(level) == merged[0])
            target = self._target(level, own, merged if len(merged) > 1 else [])
            return target.model_copy(update={"lead": self._lead(merged[0])}) if target.shared else target
        drop = next((e for e in self.edits if e.action == "drop" and e.ids[0] == merged[0]), None)
        return self._dropped(drop) if drop else None

    @cached_property
    def edits(self) -> list[Edit]:
        return [Edit.model_validate(edit) for edit in self._report.get("edits", [])]

    @cached_property
    def _report(self) -> dict[str, Any]:
        try:
            report = json.loads(self.file("report.json").read() or b"")
        except ValueError:
            return {}
        return report if isinstance(report, dict) else {}

    @cached_property
    def _articles(self) -> pl.DataFrame:
        try:
            with self.file("articles.parquet").local() as path:
                rows = pl.scan_parquet(path, glob=False).filter(status="reported")
                table = rows.select(pl.exclude("text", "summary")).collect()
                found = marks(table)
                return table.with_columns(marks(rows) if found.has_nulls() else found)
        except (pl.exceptions.PolarsError, FileNotFoundError, NotADirectoryError):
            return pl.DataFrame(schema=dict.fromkeys(("id", "mark"), pl.String))

    def _level(self, key: str) -> str | None:
        return next((name for name in LEVELS if name in self._articles and key in self._articles[name]), None)

    def _target(self, level: str, own: pl.DataFrame, shared: list[str]) -> Target:
        """A mark that another group has too says nothing."""
        others = self._articles.join(own, on="id", how="anti")["mark"]
        return Target(level=level, marks=sampled(set(own["mark"]) - set(others)), shared=shared)

    def _merged_with(self, key: str) -> list[str]:
        """The ids that became one with it, from the one that stayed."""
        merged = [key]
        for edit in self.edits * 2:  # a merge may come before the one that links it
            ids = [edit.ids[0], *(other for other in edit.ids[1:] if not self._level(other))]
            if edit.action == "merge" and set(ids) & set(merged):
                merged = list(dict.fromkeys(ids + merged))
        return merged

    def _lead(self, key: str) -> str | None:
        parts = list(self._report["sections"])
        for part in parts:
            parts += [*part.get("sections", []), *part.get("paragraphs", [])]
            if part["id"] == key and (cited := part.get("sentences", [part["headline_source"]])[0]):
                return self._articles.filter(id=cited["article"])["mark"][0]
        return None

    def _dropped(self, drop: Edit) -> Target | None:
        """Dropped storylines and sections lie together in bins, where only a strand's size can tell one."""
        if "storyline" not in self._articles:
            return None
        section = drop.kind == "section"
        binned = self._articles.filter(
            pl.col("storyline").str.contains("^dropped$" if section else "-dropped$")
        )
        alike = [edit for edit in self.edits if (edit.action, edit.kind) == ("drop", drop.kind)]
        level = "section" if section else "subsection"
        if not section and "strand" in binned and sum(e.articles == drop.articles for e in alike) == 1:
            strand = binned.drop_nulls("strand").filter(pl.len().over("strand") == drop.articles)
            if strand.height == drop.articles:
                return self._target(level, strand, [])
        return self._target(level, binned, [edit.ids[0] for edit in alike] if len(alike) > 1 else [])
