"""The end of a report: its references, what was left out and why, and the settings."""

from collections.abc import Iterator, Mapping
from typing import Any

from conspectus.document.assistant import assistants_part
from conspectus.document.blocks import (
    Block,
    Fold,
    Heading,
    Item,
    Listing,
    Part,
    Span,
    Table,
    Text,
    cells,
    only,
    unless,
)
from conspectus.document.corrections import corrections
from conspectus.document.draft import Draft
from conspectus.report.wording import counted, number, shortened
from conspectus.settings import Settings

_LISTED = 50


def references(draft: Draft) -> Iterator[Block]:
    cited = Listing(list(draft.references()), "references")
    folded = Fold(counted(len(cited.items), "cited article"), [cited], "continued")
    yield Part("References", [only("screen", folded), unless("screen", cited)], "references")


def sources(draft: Draft) -> Iterator[Block]:
    """The references of a short document."""
    if cited := list(draft.references(ids=False)):
        yield Part("Sources", [Listing(cited, "references")], "references")


def left_out(draft: Draft) -> Iterator[Block]:
    report = draft.report
    read, reported = report.counts.read, report.counts.reported
    account = (
        f"Of {counted(read, 'article')} read, {reported:,} went into this report and {read - reported:,} did not."
        if read > reported
        else "Nothing: every article that was read went into this report."
    )
    rows = [
        cells(
            reason.status.replace("_", " ").capitalize(),
            shortened(reason.reason, 300),
            number(reason.articles),
        )
        for reason in report.reasons
    ]
    reasons = Table(cells("Status", "Reason", "Articles"), rows, numeric=[2])
    yield Part("What was left out", [Text([account]), reasons, *notices(draft)], "left-out")


def notices(draft: Draft) -> Iterator[Block]:
    for title, lines in (
        ("The editor’s corrections", corrections(draft.report)),
        ("The assistant’s part", list(assistants_part(draft.report))),
        ("Could not be read", draft.report.problems),
        ("Warnings", draft.report.warnings),
    ):
        if lines:
            yield Heading(title)
            yield Listing([Item([line]) for line in _limited(lines)], "notice")


def settings(draft: Draft) -> Iterator[Block]:
    defaults = dict(_flattened(Settings(language="en").model_dump(mode="json")))
    values = dict(_flattened(draft.report.settings))
    changed = ", ".join(f"{name} = {value}" for name, value in values.items() if value != defaults.get(name))
    said = f"Changed from the defaults: {changed}." if changed else "All settings have their defaults."
    rows = [cells(Span(name, "code"), value) for name, value in values.items()]
    everything = Fold("All settings", [Table(cells("Setting", "Value"), rows, role="pairs")])
    yield Part("Settings", [Text([said]), unless("mail", everything)], "settings")


def _limited(lines: list[str]) -> list[str]:
    more = [f"and {len(lines) - _LISTED:,} more, listed in report.json"] if len(lines) > _LISTED else []
    return [shortened(line, 600) for line in lines[:_LISTED]] + more


def _flattened(values: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    """Each setting under its dotted name, written as `--set` takes it."""
    for name, value in values.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{name}.")
        elif isinstance(value, list):
            yield prefix + name, ", ".join(map(str, value)) or "–"
        elif isinstance(value, bool):
            yield prefix + name, str(value).lower()
        else:
            yield prefix + name, "–" if value in (None, "") else str(value)
