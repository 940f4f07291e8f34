"""Storylines' headings against the titles that NIST's assessors gave the 50 subjects of DUC-2006.

CONSPECTUS_TEST_DATA=FOLDER python benchmarks/headings.py [--subjects N] [--out FOLDER] [KEY=VALUE...]

A subject is matched with the storyline that holds most of its articles. Its score is the F1 of the stems that its
title and that heading share, without stop words, or 0 if the storyline has no heading. A good heading in other words
scores low and a false one in the same words scores high, so have a reader judge some too: see blind_headings.py.
"""

import argparse
import json
import random
from collections import Counter
from statistics import fmean

import polars as pl
from report_items import sections_of
from timeline_scores import overlap
from trial import add_arguments, corpus, data_file, report_on

from conspectus.annotate.words import stems
from conspectus.api import Report
from conspectus.languages.english import ENGLISH


def assessors_titles(count: int) -> dict[str, str]:
    """Subjects in one random order, so that a smaller draw is part of a larger one."""
    subjects = sorted(json.loads(data_file("duc2006.references.json").read_bytes()).items())
    random.Random(0).shuffle(subjects)
    return {label: subject["title"] for label, subject in subjects[:count]}


def heading_over(ids: pl.Series, report: Report) -> tuple[str, str]:
    """The heading of the storyline that holds most of these articles, and its kind."""
    storylines = report.articles.filter(pl.col("id").is_in(ids.implode()))["storyline"].drop_nulls()
    [(largest, _)] = Counter(storylines).most_common(1)
    for part in sections_of(report.json):
        if part["id"] == largest and part["kind"] == "topic":
            return part["title"], part["heading_kind"]
    return "", "none"


def agreement(title: str, heading: str) -> float:
    return overlap(*(Counter((stem,) for stem in stems(text, ENGLISH)) for text in (title, heading)))


def show_scores(titles: dict[str, str], articles: pl.DataFrame, report: Report) -> None:
    scores, kinds = [], Counter[str]()
    print("| Assessor's title | Heading | Kind | F1 |\n|---|---|---|--:|")
    for label, title in titles.items():
        heading, kind = heading_over(articles.filter(label=label)["id"], report)
        scores.append(agreement(title, heading))
        kinds[kind] += 1
        print(f"| {title} | {heading} | {kind} | {scores[-1]:.2f} |")
    counted = ", ".join(f"{count} {kind}" for kind, count in kinds.most_common())
    sharing = sum(map(bool, scores))
    print(f"| **{len(scores)} subjects** | {sharing} share a word | {counted} | {fmean(scores):.3f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assignments", nargs="*", metavar="KEY=VALUE", help="settings, as for --set")
    parser.add_argument("--subjects", type=int, default=50, metavar="N", help="so many, of 25 articles each")
    add_arguments(parser)
    given = parser.parse_intermixed_args()
    titles = assessors_titles(given.subjects)
    articles = corpus("duc2006").filter(pl.col("label").is_in(list(titles)))
    show_scores(titles, articles, report_on(articles, given.assignments, given.store, given.out))


if __name__ == "__main__":
    main()
