"""How many of 30 turning points (model-labelled) a report on AllSides states.

python benchmarks/turning_points.py [--show] FOLDER...
CONSPECTUS_TEST_DATA=FOLDER python benchmarks/turning_points.py [--label TOPIC]... [--out FOLDER] [KEY=VALUE...]

The first form scores reports that are made already, and the second makes one with these settings.
A point counts when one headline of a story, or one sentence of a story or a summary, says that it happened.
"""

import argparse
import re
from pathlib import Path

import polars as pl
import yaml
from report_items import Json, length_in_words, lines_of, read_report
from trial import add_arguments, corpus, report_on

LABELS = Path(__file__).with_name("labels") / "turning-points-allsides-news.yaml"
UNREAL = re.compile(
    r"\b((?i:if|unless|whether|should|could|might|will|hopes?|expected to|likely to|set to)|would|may|can)\b"
)
REACH = 100
"""The characters before the end of a match in which a word can still make it a forecast or a condition."""


def states(pattern: re.Pattern[str], line: str) -> bool:
    match = pattern.search(line)
    if not match or line.rstrip().endswith("?"):
        return False
    return not UNREAL.search(line, max(match.end() - REACH, 0), match.end())


def stating(lines: list[str]) -> dict[str, list[str]]:
    """For each point's description, the lines that state it."""
    points = yaml.safe_load(LABELS.read_bytes())
    patterns = {point["description"]: re.compile(point["pattern"], re.I) for point in points}
    return {point: [line for line in lines if states(pattern, line)] for point, pattern in patterns.items()}


def score(name: str, report: Json, *, show: bool) -> None:
    found = stating(lines_of(report))
    stated = sum(map(bool, found.values()))
    print(f"{name}: {stated} of {len(found)} turning points, in {length_in_words(report):,} words")
    if show:
        for point, lines in found.items():
            print(f"  {'stated' if lines else 'missed'}: {point}", *lines, sep="\n      ")


def articles_under(labels: list[str]) -> pl.DataFrame:
    """Those that AllSides' editors filed under these topics, or all of them."""
    articles = corpus("allsides-news")
    if unknown := set(labels) - set(articles["label"]):
        raise SystemExit(f"AllSides has no topic {', '.join(sorted(unknown))}")
    return articles.filter(pl.col("label").is_in(labels)) if labels else articles


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", metavar="FOLDER | KEY=VALUE")
    parser.add_argument("--show", action="store_true", help="print each point with the text that states it")
    parser.add_argument("--label", action="append", default=[], help="only this topic, such as healthcare")
    add_arguments(parser)
    given = parser.parse_intermixed_args()
    folders = [word for word in given.words if "=" not in word or Path(word).is_dir()]
    if not folders:
        report = report_on(articles_under(given.label), given.words, given.store, given.out)
        score(", ".join(given.label) or "AllSides", report.json, show=given.show)
    elif folders != given.words or given.label:
        parser.error("settings and --label are for a new report; give them without a FOLDER")
    for folder in folders:
        score(folder, read_report(Path(folder)), show=given.show)


if __name__ == "__main__":
    main()
