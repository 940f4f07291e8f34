"""`conspectus timeline` against the timelines of journalists, on 14 subjects of Entities and 5 of Timeline17.

CONSPECTUS_TEST_DATA=FOLDER python -m benchmarks.timelines [--subject NAME]... [--store FOLDER] [KEY=VALUE...]

Each subject is told by rankers that were fitted without it. The timeline is given a reference's first and last day
and its number of days, and each entry is cut to the reference's mean number of sentences.

Fitting reads every subject. --shipped saves that time, but flatters the built-in choice: those rankers have seen the
references.
"""

import argparse
import json
import tempfile
from datetime import date
from pathlib import Path
from statistics import fmean
from unittest.mock import patch

from benchmarks.report_items import show_warnings, stories_of
from benchmarks.timeline_scores import Timeline, scores, sentences_a_day, subjects
from conspectus.analysis.telling import rankers
from conspectus.pipeline import advance
from conspectus.settings import Settings
from conspectus.settings.load import load_settings
from conspectus.store.store import Store
from training.telling import fit, read_subjects


def told(store: Store, file: Path, reference: Timeline, assignments: list[str]) -> Timeline:
    period = {"selection.since": min(reference), "selection.until": max(reference)}
    settings = load_settings(Settings, assignments=assignments, flags=period).as_timeline(len(reference))
    made = advance(store, [str(file)], settings, "assemble", rerun=["digest"])
    report = json.loads(store.read(made.refs["assemble"][0], "report.json"))
    show_warnings(report)
    return {
        date.fromisoformat(story["date"]): [
            sentence["text"] for sentence in story["sentences"][: sentences_a_day(reference)]
        ]
        for story in stories_of(report)
    }


def means(rows: list[list[float]]) -> list[float]:
    return [fmean(column) for column in zip(*rows, strict=True)]


def show(name: str, figures: list[float]) -> None:
    print(f"| {name} | " + " | ".join(f"{figure:.3f}" for figure in figures) + " |", flush=True)


def main(store: Store, names: list[str], assignments: list[str], *, shipped: bool) -> None:
    load_settings(Settings, assignments=assignments)  # refuses a wrong setting before the fitting
    known, by_set = [] if shipped else list(read_subjects(store)), dict[str, list[list[float]]]()
    print("| Subject | Date F1 | ROUGE-1 | ROUGE-2 |\n|---|--:|--:|--:|")
    for name, file, references in subjects():
        if names and name not in names:
            continue
        used = rankers.shipped() if shipped else fit([subject for subject in known if subject.name != name])
        with patch.object(rankers, "shipped", return_value=used):
            figures = means([scores(told(store, file, one, assignments), one) for one in references])
        by_set.setdefault(name.partition("-")[0], []).append(figures)
        show(name, figures)
    for name, rows in by_set.items():
        show(f"**{name}**", means(rows))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assignments", nargs="*", metavar="KEY=VALUE", help="settings, as for --set")
    parser.add_argument("--subject", action="append", default=[], choices=[name for name, *_ in subjects()])
    parser.add_argument("--shipped", action="store_true", help="use the shipped rankers, and fit none")
    parser.add_argument("--store", help="a store to keep; by default a temporary folder")
    given = parser.parse_intermixed_args()
    with tempfile.TemporaryDirectory() as scratch:
        main(Store(given.store or scratch), given.subject, given.assignments, shipped=given.shipped)
