"""The content of run.json, which is also what a flow returns."""

from typing import Any, NotRequired, TypedDict

from conspectus.engine.walk import StageStats


class Reason(TypedDict):
    status: str
    reason: str
    articles: int


class OutlineEntry(TypedDict):
    depth: int
    title: str
    articles: int


class NewsItem(TypedDict):
    headline: str
    anchor: str


class ReportFacts(TypedDict):
    """The meta of the stage `publish`."""

    title: str
    counts: dict[str, int]
    reasons: list[Reason]
    oldest: str | None
    newest: str | None
    warnings: list[str]
    pages: int
    outline: list[OutlineEntry]
    news: NotRequired[list[NewsItem]]
    assistant: NotRequired[dict[str, Any]]


class Reading(TypedDict):
    """What every run on articles tells of its work and its input."""

    stages: dict[str, StageStats]
    read: list[str]
    problems: list[str]


class ReportRecord(Reading):
    out: str | None
    language: str
    settings: dict[str, Any]
    report: ReportFacts
    files: dict[str, str]
    """The checksum of each, by its name in the folder."""
    edits: dict[str, Any]


class Previous(TypedDict):
    """The edition that another builds on."""

    date: str
    digest: str
    """The fingerprint of its memory, as it was then."""


class Edition(TypedDict):
    date: str
    since: str
    basis: str
    """The fingerprint of its articles and settings."""
    added: int | None
    withdrawn: int | None


class EditionRecord(ReportRecord):
    previous: Previous | None
    edition: Edition
    early: NotRequired[bool]
    """It was made before its day, and counts as unmade."""
