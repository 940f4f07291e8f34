"""From the ids that the editor wrote to those of this report, by their articles. In doubt an id is not followed."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from collections.abc import Set as AbstractSet
from dataclasses import dataclass

import polars as pl

from conspectus.edits.targets import SAMPLE, EarlierReport, Target, sampled
from conspectus.report.ids import LEFTOVERS, LEVELS, is_counted
from conspectus.settings.edits import TOP, Edits, may_be_a_group

OF_AN_EARLIER_REPORT = " of an earlier report"
_SAME_ARTICLES = 0.95
"""An upgrade may read or reject a few articles differently."""


@dataclass(frozen=True)
class EarlierReports:
    """Where the editor may have read the ids."""

    replaced: list[EarlierReport]
    """What the output folder still holds, if there is one."""
    previous: list[EarlierReport]
    """The edition that this one builds on, if it is beside it."""
    stored: Callable[[], Iterator[EarlierReport]]
    counts_anew: Callable[[], bool]
    """Whether a counted id in what is replaced could as well be that of another edition."""


class UneditedReport:
    """The unedited stories, storylines and sections of this report, from its articles and their marks."""

    def __init__(self, articles: pl.DataFrame, *, edition: bool = False) -> None:
        self.edition = edition
        reported = articles.filter(status="reported")
        self.level = {
            key: level for level in reversed(LEVELS) for key in reported[level].drop_nulls().unique()
        }
        self._reported = reported.select(*LEVELS, "mark")
        # An article that was reported may be a copy by now, of one that came later.
        copies = articles.filter(status="duplicate")
        copies = copies.select("mark", id="duplicate_of").join(reported.select("id", *LEVELS), on="id")
        self._places = pl.concat([self._reported, copies.drop("id")], how="diagonal").drop_nulls("mark")

    @property
    def marks(self) -> set[str]:
        return set(self._reported["mark"].drop_nulls())

    def is_numbered_anew(self, key: str) -> bool:
        """Whether an earlier report may have given this report's id to another group, as it may a section's."""
        return key in self.level and is_counted(key) and not self.edition

    def target(self, ids: Sequence[str], shared: list[str]) -> Target:
        level = self.level[ids[0]]
        own = self._reported.filter(pl.col(level).is_in(ids))
        lead = own.filter(pl.col(level) == ids[0])["mark"].sort(nulls_last=True)[0] if shared else None
        return Target(level=level, marks=sampled(own["mark"]), ids=list(ids), shared=shared, lead=lead)

    def parts(self, key: str, target: Target, known: AbstractSet[str], *, whole: bool) -> list[str]:
        """The group that carries it on; if the `whole` is asked for, then also those that split off from it.

        An heir has half of its articles, and they are most of those that the earlier report `known` had. A group
        that split off must be mostly its articles, counting new ones too.
        """
        tally = self._tally(key, target, known)
        own, total = pl.col("own"), tally["own"].sum()
        tally = tally.drop_nulls("key").filter(2 * own > pl.col("known"))
        split = tally.filter(2 * own > pl.col("all"))["key"].to_list()
        held = [part for part in (key, *target.ids) if part in self.level and not self.is_numbered_anew(part)]
        if held and held[0] in (key, *target.ids[:1]):
            return list(dict.fromkeys(held + split)) if whole else held[:1]
        if target.shared:
            found = tally.sort("leads", descending=True, maintain_order=True)
        else:
            found = tally.filter((pl.int_range(pl.len()) == 0) | (whole & pl.col("key").is_in(split)))
        if total and 2 * found["own"].sum() >= total:
            return list(dict.fromkeys([*found["key"], *(held if whole else [])]))
        return held if whole else []

    def _tally(self, key: str, target: Target, known: AbstractSet[str]) -> pl.DataFrame:
        """The groups that hold any of its articles, most first. Leftovers and a subject are never each other's."""
        wanted, mark = target.marks.split(), pl.col("mark")
        places = self._places.select("mark", key=target.level).unique().filter(mark.is_unique())
        if len(wanted) == SAMPLE:
            places = places.filter(mark <= wanted[-1])
        alike = pl.col("key").str.ends_with(LEFTOVERS) == key.endswith(LEFTOVERS)
        return (
            places.with_columns(
                key=pl.when(alike).then("key"),
                own=mark.is_in(wanted),
                known=mark.is_in(list(known)),
                leads=mark.eq_missing(target.lead),
            )
            .group_by("key")
            .agg(pl.col("own", "known", "leads").sum(), all=pl.len())
            .filter(pl.col("own") > 0)
            .sort("own", "key", descending=[True, False])
        )


def written_ids(edits: Edits) -> list[str]:
    pins, noted = filter(may_be_a_group, edits.pin), sorted(edits.note.keys() - {TOP})
    return list(dict.fromkeys([*_whole(edits), *pins, *sorted(edits.rename), *noted]))


def followed(
    edits: Edits, unedited: UneditedReport, earlier: EarlierReports
) -> tuple[Edits, dict[str, Target]]:
    """The edits with this report's ids, and what each id that was written stands for."""
    keys = written_ids(edits)
    doubtful = any(map(is_counted, keys)) and earlier.counts_anew()
    both = earlier.replaced + earlier.previous
    found = {
        key: follow(key, edits, unedited, earlier.previous if doubtful and is_counted(key) else both)
        for key in keys
    }
    if not unedited.edition and (unknown := [key for key, target in found.items() if not target]):
        found |= _by_the_store(unknown, edits, unedited, earlier.stored())
    ids = {key: target.ids for key, target in found.items() if target}
    # What has just left the series is named once more, among the changes, and by the id that it last had.
    for report in earlier.previous:
        for key, target in report.followed.items():
            ids[key] = ids.get(key) or [last for last in target.ids if last not in unedited.level]
    for key in filter(unedited.is_numbered_anew, keys):
        # With no earlier report, the number can only be this one's. Else the new id is warned of as unknown.
        if not ids.get(key) and (found[key] or next(earlier.stored(), None)):
            ids[key] = [key + OF_AN_EARLIER_REPORT]
    return rewritten(edits, ids), {key: target for key, target in found.items() if target}


def follow(
    key: str, edits: Edits, unedited: UneditedReport, reports: Iterable[EarlierReport]
) -> Target | None:
    """What the id means now, by the first of the reports that can say. One that is not found keeps its articles."""
    named, lost = _whole(edits), None
    is_own = key in unedited.level and not unedited.is_numbered_anew(key)
    if is_own and key not in named:  # only a merge or a drop also takes what has split off
        return unedited.target([key], [])
    for report in reports:
        target = report.target(key)
        if not target or (target.shared and (key in unedited.level or not set(target.shared) <= set(named))):
            continue
        if ids := unedited.parts(key, target, report.known, whole=key in named):
            return unedited.target(ids, target.shared)
        lost = lost or target.model_copy(update={"ids": []})
    return unedited.target([key], []) if is_own else lost


def rewritten(edits: Edits, ids: Mapping[str, Sequence[str]]) -> Edits:
    """The edits with each id's heirs. One that has none stays as it was written, to be warned of."""

    def heirs(keys: Iterable[str]) -> list[str]:
        return list(dict.fromkeys(heir for key in keys for heir in ids.get(key) or [key]))

    # Of two names for one story, that under its present id is the later.
    renames = sorted(edits.rename.items(), key=lambda pair: (heirs(pair[:1])[0] == pair[0], pair[0]))
    notes: dict[str, list[str]] = {}
    for key, text in sorted(edits.note.items()):
        notes.setdefault(heirs([key])[0], []).append(text)
    return edits.model_copy(
        update={
            "merge": [heirs(group) for group in edits.merge],
            "drop": heirs(edits.drop),
            "pin": [heirs([key])[0] for key in edits.pin],
            "rename": {heirs([key])[0]: text for key, text in renames},
            "note": {key: "\n\n".join(texts) for key, texts in notes.items()},
        }
    )


def _by_the_store(
    keys: list[str], edits: Edits, unedited: UneditedReport, stored: Iterable[EarlierReport]
) -> dict[str, Target]:
    """For ids that the output folder cannot explain, as when each run has a folder of its own.

    A counted id is in every earlier report, so it needs those of these very articles, and they must agree.
    """
    answers: dict[str, list[Target]] = {key: [] for key in keys}
    now = unedited.marks
    for report in stored:
        for key in keys:
            target = follow(key, edits, unedited, [report])
            if target and (
                not is_counted(key) or len(now & report.known) >= _SAME_ARTICLES * len(now | report.known)
            ):
                answers[key].append(target)
    # A report in which it was merged or dropped with others knows less than one in which it stands alone.
    answers = {
        key: [target for target in found if not target.shared] or found for key, found in answers.items()
    }
    return {
        key: min(found, key=lambda target: (not target.ids, len(target.marks), target.ids))
        for key, found in answers.items()
        if found and (not is_counted(key) or len({tuple(target.ids[:1]) for target in found}) == 1)
    }


def _whole(edits: Edits) -> list[str]:
    return [*(key for group in edits.merge for key in group), *edits.drop]
