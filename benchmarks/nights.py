"""Whether, after 14 nights, an edition is as good as a run from nothing on the same articles.

    CONSPECTUS_TEST_DATA=FOLDER python benchmarks/nights.py [--corpus NAME] [--articles N] [--seed N] [--store PATH]

A corpus is spread over 64 days in its own order of time. A window of 50 moves on for 14 nights, so 2% is new each
night. The last edition is set against a cold run, and so is a cold run with another seed: what differs there is chance.
Only report.json and articles.parquet are judged.
"""

import argparse
import json
import re
import tempfile
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

import polars as pl
from sklearn.metrics import adjusted_mutual_info_score
from speed_corpora import DATA, day

from conspectus.engine.stage import Inputs
from conspectus.inputs.archive.shards import CAPACITY
from conspectus.languages.english import ENGLISH
from conspectus.pipeline import advance
from conspectus.settings import Settings
from conspectus.store.artifact import Job, Output
from conspectus.store.store import Store

WINDOW, NIGHTS = 50, 14
LEADING_NAMES = 100


def write_feed(folder: Path, corpus: str, most: int | None) -> None:
    rows = pl.read_ndjson(DATA / f"{corpus}.jsonl.gz").sort("published", "id")
    rows = rows.tail(most or rows.height)
    days = [day(at * (WINDOW + NIGHTS) // rows.height) for at in range(rows.height)]
    # Few shards, since at this size a night's time goes by their number.
    for n, own in enumerate(rows.with_columns(published=pl.Series(days)).iter_slices(CAPACITY)):
        own.write_ndjson(folder / f"{n}.jsonl")


def edition(store: Store, feed: Path, night: int, before: Inputs | None, seed: int) -> Inputs:
    refs = [ref for name, own in before.refs.items() if name != "previous" for ref in own] if before else []
    files = {name: store.read(ref, name) for ref in refs for name in ref.files if name.startswith("memory_")}
    link = store.commit(
        Job("previous", 1, {"edition": [ref.fingerprint for ref in refs]}), Output(files=dict(files))
    )
    settings = Settings(selection={"since": day(night), "until": day(night + WINDOW - 1)}, seed=seed)
    return advance(store, [str(feed)], settings, until="assemble", previous=link)


def words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.lower())) - ENGLISH.stop_words


def all_parts(sections: list[dict]) -> Iterator[dict]:
    for section in sections:
        yield section
        yield from all_parts(section["sections"])


@dataclass(frozen=True)
class Made:
    articles: pl.DataFrame
    """The reported ones, by id."""
    storylines: dict[str, dict]
    names: list[str]

    @classmethod
    def of(cls, results: Inputs) -> "Made":
        report = json.loads(results.store.read(results.refs["assemble"][0], "report.json"))
        articles = results.table("assemble", "articles").filter(status="reported").sort("id")
        held = set(articles["storyline"])
        totals = results.table("assemble", "entities").group_by("name").agg(pl.col("articles").sum())
        return cls(
            articles,
            {part["id"]: part for part in all_parts(report["sections"]) if part["id"] in held},
            totals.sort("articles", "name", descending=True)["name"].head(LEADING_NAMES).to_list(),
        )

    def told(self) -> list[dict]:
        return [story for storyline in self.storylines.values() for story in storyline["paragraphs"]]

    def in_told_stories(self) -> set[str]:
        return set(self.articles.filter(pl.col("story").is_in([one["id"] for one in self.told()]))["id"])

    def heading(self, storyline: str) -> str:
        return self.storylines.get(storyline, {}).get("title", "")

    def summary(self, storyline: str) -> list[str]:
        return [sentence["text"] for sentence in self.storylines.get(storyline, {}).get("summary", [])]


def mean(values: Iterable[float]) -> float:
    return fmean(list(values) or [float("nan")])


def overlap(one: Iterable[object], other: Iterable[object]) -> float:
    """Dice's coefficient."""
    left, right = set(one), set(other)
    return 2 * len(left & right) / max(1, len(left) + len(right))


def ami(one: pl.Series, other: pl.Series) -> float:
    return adjusted_mutual_info_score(one.fill_null(""), other.fill_null(""))


def quality(made: Made) -> dict[str, float]:
    """Each run by itself. The fit of a heading or summary is the share of its words in an article of its storyline."""
    articles = made.articles
    texts = [
        (key, words(f"{title} {text}")) for key, title, text in articles["storyline", "title", "text"].rows()
    ]
    headings = {key: words(made.heading(key)) for key in made.storylines}
    summaries = {key: words(" ".join(made.summary(key))) for key in made.storylines}

    def fit(written: dict[str, set[str]]) -> float:
        return mean(len(written[key] & text) / len(written[key]) for key, text in texts if written.get(key))

    labelled = articles["label"].is_not_null().any()
    return {
        "Articles": articles.height,
        "Storylines": len(made.storylines),
        **{
            f"AMI of {column}s with the labels": ami(articles["label"], articles[column])
            for column in ("section", "storyline")
            if labelled
        },
        "Fit of headings": fit(headings),
        "Told stories": len(made.told()),
        "Share of articles in a told story": len(made.in_told_stories()) / articles.height,
        "Summaries": sum(map(bool, summaries.values())),
        "Fit of summaries": fit(summaries),
    }


def agreement(made: Made, cold: Made) -> dict[str, float]:
    """Headings and summaries are compared where each of two storylines holds most of the other's articles."""
    own, theirs = made.articles["storyline"], cold.articles["storyline"]
    sizes, cold_sizes = Counter(own), Counter(theirs)
    pairs = [
        (one, other)
        for (one, other), shared in Counter(zip(own, theirs, strict=True)).items()
        if 2 * shared > max(sizes[one], cold_sizes[other]) and one in made.storylines
    ]
    headings = [(made.heading(one), cold.heading(other)) for one, other in pairs]
    summaries = [both for one, other in pairs if any(both := (made.summary(one), cold.summary(other)))]
    sentences = (
        {one["text"] for story in side.told() for one in story["sentences"]} for side in (made, cold)
    )
    return {
        **{
            f"AMI of {name} with the cold run's": ami(made.articles[column], cold.articles[column])
            for name, column in (("sections", "section"), ("storylines", "storyline"), ("stories", "story"))
        },
        "Storylines that have a counterpart there": len(pairs),
        "Share of those with the same heading": mean(one == other for one, other in headings),
        "Overlap of their headings' words": mean(overlap(*map(words, both)) for both in headings),
        "Overlap of their summaries' sentences": mean(overlap(*both) for both in summaries),
        "Overlap of their summaries' words": mean(
            overlap(*(words(" ".join(one)) for one in both)) for both in summaries
        ),
        "Overlap of the articles in told stories": overlap(made.in_told_stories(), cold.in_told_stories()),
        "Overlap of the told stories' sentences": overlap(*sentences),
        f"Overlap of the {LEADING_NAMES} leading names": overlap(made.names, cold.names),
    }


def print_table(columns: dict[str, dict[str, float]]) -> None:
    print(f"\n| | {' | '.join(columns)} |\n|---|{'--:|' * len(columns)}")
    for name in next(iter(columns.values())):
        values = (column[name] for column in columns.values())
        cells = (f"{value:,}" if isinstance(value, int) else f"{value:.3f}" for value in values)
        print(f"| {name} | {' | '.join(cells)} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", default="allsides-news", help="one with dates, such as news-articles")
    parser.add_argument("--articles", type=int, help="only its latest; under 2,700, less is carried on")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--store", help="a store to reuse; by default a temporary one")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        store, feed = Store(arguments.store or Path(folder, "store")), Path(folder, "feed")
        feed.mkdir()
        write_feed(feed, arguments.corpus, arguments.articles)
        last = None
        for night in range(NIGHTS + 1):
            start = time.process_time()
            last = edition(store, feed, night, last, arguments.seed)
            print(f"Night {night}: {time.process_time() - start:.1f} CPU s", flush=True)
        series = Made.of(last)
        cold, reseeded = (Made.of(edition(store, feed, NIGHTS, None, arguments.seed + n)) for n in (0, 1))
    others = {f"After {NIGHTS} nights": series, "Cold, another seed": reseeded}
    print_table({name: quality(made) for name, made in (others | {"Cold": cold}).items()})
    print_table({name: agreement(made, cold) for name, made in others.items()})


if __name__ == "__main__":
    main()
