"""What a report.json says, as the benchmarks read it. Plain JSON, so that any release's report can be read."""

import json
import sys
from collections.abc import Iterable, Iterator
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

Json = dict[str, Any]


class Item(NamedTuple):
    """A story's headline and sentences, or one sentence of a summary."""

    lines: list[str]
    days: set[date]
    """Its own, those of the articles that it quotes, and those that its sentences name."""


def days_of(times: Iterable[str | None]) -> set[date]:
    return {date.fromisoformat(time[:10]) for time in times if time}


def read_report(folder: Path) -> Json:
    report: Json = json.loads((folder / "report.json").read_bytes())
    return report


def show_warnings(report: Json) -> None:
    """A figure is not an assistant's own if the built-in choices stood in for its answers."""
    for warning in report["warnings"]:
        print(f"Warning: {warning}", file=sys.stderr)


def sections_of(holder: Json) -> Iterator[Json]:
    for section in holder["sections"]:
        yield section
        yield from sections_of(section)


def stories_of(report: Json) -> list[Json]:
    return [story for section in sections_of(report) for story in section["paragraphs"]]


def items_of(report: Json) -> list[Item]:
    published = {reference["id"]: reference["published"] for reference in report["references"]}

    def item(sentences: list[Json], story: Json) -> Item:
        lines = [story.get("headline"), *(sentence["text"] for sentence in sentences)]
        days = [story.get("date")]
        for sentence in filter(None, [story.get("headline_source"), *sentences]):
            days += [published.get(sentence["article"]), *(day["date"] for day in sentence.get("days", []))]
        return Item(list(filter(None, lines)), days_of(days))

    summaries = [holder.get("summary") or [] for holder in (report, *sections_of(report))]
    return [
        *(item([sentence], {}) for summary in summaries for sentence in summary),
        *(item(story["sentences"], story) for story in stories_of(report)),
    ]


def lines_of(report: Json) -> list[str]:
    """The stories' headlines and sentences and the summaries' sentences, each once."""
    return list(dict.fromkeys(line for item in items_of(report) for line in item.lines))


def headings_of(report: Json) -> list[str]:
    return [section["title"] for section in sections_of(report)]


def length_in_words(report: Json) -> int:
    return sum(len(line.split()) for line in {*headings_of(report), *lines_of(report)})
