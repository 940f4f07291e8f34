"""Replay NewsArticles night by night: do ids last, do topics stay fresh, and is there room for a new subject?

CONSPECTUS_TEST_DATA=FOLDER python benchmarks/editions.py

With --still: do sections and headings hold still, on NewsArticles and on Reuters, also while a series grows?
"""

import argparse
import os
import tempfile
from collections.abc import Callable, Iterator, Sequence
from datetime import date, timedelta
from itertools import pairwise
from pathlib import Path

import polars as pl
from scipy.optimize import linear_sum_assignment
from sklearn.metrics.cluster import contingency_matrix

from conspectus.analysis.topics.bags import tfidf
from conspectus.analysis.topics.fit import fit
from conspectus.analysis.topics.outline import OTHER
from conspectus.engine.stage import Inputs
from conspectus.pipeline import advance
from conspectus.pipelines.report.bags import stored_bags
from conspectus.settings import Settings
from conspectus.settings.selection import Selection
from conspectus.store.artifact import Job, Output, Ref
from conspectus.store.store import Store

DATA = Path(os.environ["CONSPECTUS_TEST_DATA"])
NIGHTS = [date(2017, 3, 15) + timedelta(days) for days in range(16)]
WINDOW = 14
INJECTED = 150
STAGES = ("topics", "communities", "storylines", "grouping", "stories")
WEEK, DAILY = 7, 300
GROWING = (15, 40, 100, 200)
"""The articles of a small series' first days."""
SUBJECTS = (
    ("bbc-news", "sport", date(2017, 3, 17)),
    ("20newsgroups", "sci.med", date(2017, 3, 20)),
    ("20newsgroups", "rec.motorcycles", date(2017, 3, 22)),
    ("bbc-news", "tech", date(2017, 3, 27)),
    ("20newsgroups", "sci.space", date(2017, 3, 30)),
)


def edition(store: Store, night: date, previous: Inputs | None, *more: str, seed: int) -> Inputs:
    settings = Settings(seed=seed, selection=Selection(since=night - timedelta(WINDOW - 1), until=night))
    files = [str(DATA / "news-articles.jsonl.gz"), *more]
    link = memory(previous) if previous else None
    return advance(store, files, settings, until="stories", rerun=STAGES, previous=link)


def memory(results: Inputs, stages: Sequence[str] = STAGES) -> Ref:
    """The tables that an edition would hand on."""
    refs = [results.refs[stage][0] for stage in stages]
    files = {
        name: results.store.read(ref, name)
        for ref in refs
        for name in ref.files
        if name.startswith("memory_")
    }
    return results.store.commit(
        Job("previous", 1, {"edition": [ref.fingerprint for ref in refs]}), Output(files=files)
    )


def places(results: Inputs) -> pl.DataFrame:
    """Each article's topic, section, storyline and story. An unrelated article has no storyline."""
    stories = results.table("stories", "members", ["id", "story"])
    members = results.table("storylines", "members").join(stories, on="id")
    storyline = pl.when(~pl.col("storyline").str.ends_with(OTHER)).then("storyline")
    return members.select("id", "topic", "section", "story", storyline=storyline)


def carried(before: Inputs, now: Inputs) -> pl.DataFrame:
    return places(before).join(places(now), on="id", suffix="_now")


def kept(pairs: pl.DataFrame, column: str) -> int:
    return int((pairs[column] == pairs[f"{column}_now"]).sum())


def kept_at_best(pairs: pl.DataFrame, column: str) -> int:
    """How many keep their group when two unlinked clusterings are matched one to one."""
    pairs = pairs.drop_nulls([column, f"{column}_now"])
    shared = contingency_matrix(pairs[column], pairs[f"{column}_now"])
    return shared[linear_sum_assignment(shared, maximize=True)].sum()


def shares(series: list[Inputs], column: str, count: Callable[[pl.DataFrame, str], int]) -> str:
    """Of the articles that are in two editions running: over all nights, and on the worst."""
    return overall(
        [(count(pairs, column), pairs[column].count()) for pairs in map(carried, series, series[1:])]
    )


def mean_cosine(inputs: Inputs) -> str:
    members = inputs.table("topics", "members")
    weights = tfidf(stored_bags(inputs).of(members["record"]).counts)
    labels = members["topic"].rank("dense").cast(pl.Int64).to_numpy() - 1
    return f"{fit(weights, labels) / members.height:.4f} ({labels.max() + 1} topics)"


def injection(folder: Path, corpus: str, label: str, night: date) -> str:
    articles = pl.read_ndjson(DATA / f"{corpus}.jsonl.gz").filter(label=label).head(INJECTED)
    path = folder / f"{label}.jsonl"
    articles.select(
        "title", "text", id=pl.format("injected-{}", "id"), published=pl.lit(night.isoformat())
    ).write_ndjson(path)
    return str(path)


def founded(before: Inputs, now: Inputs) -> str:
    members, earlier = places(now), places(before)
    injected = members.filter(pl.col("id").str.starts_with("injected-"))
    section, count = injected["section"].value_counts(sort=True).row(0)
    age = "an old" if section in earlier["section"] else "a new"
    fresh = injected.drop_nulls("storyline").join(earlier, on="storyline", how="anti")
    return (
        f"{count} of {injected.height} in {age} section of {members.filter(section=section).height}; "
        f"{fresh.height} in new storylines"
    )


def main(store: Store, scratch: Path, seed: int) -> None:
    linked: list[Inputs] = []
    for night in NIGHTS:
        linked.append(edition(store, night, linked[-1] if linked else None, seed=seed))
    fresh = [edition(store, night, None, seed=seed) for night in NIGHTS]
    print("| Measure | Target | Linked editions | Clustered afresh |\n|---|---|---|---|")
    for column in ("topic", "section", "storyline", "story"):
        ours, theirs = shares(linked, column, kept), shares(fresh, column, kept_at_best)
        target = "≥ 90%" if column == "section" else ""
        print(f"| Keep their {column} id, all nights (worst night) | {target} | {ours} | {theirs} |")
    print(f"| Last night's fit | about equal | {mean_cosine(linked[-1])} | {mean_cosine(fresh[-1])} |")
    for corpus, label, night in SUBJECTS:
        before = linked[NIGHTS.index(night) - 1]
        now = edition(store, night, before, injection(scratch, corpus, label, night), seed=seed)
        print(
            f"| {corpus} {label}, injected on {night} | a new topic | {founded(before, now)} | |", flush=True
        )


def days_of(corpus: str, first: date) -> list[pl.DataFrame]:
    """A corpus's articles by day, up to so many of each."""
    day = (
        pl.col("published")
        .str.extract(r"(\d{4}\D\d+\D\d+)")
        .str.replace_all("/", "-")
        .str.to_date("%Y-%m-%d")
    )
    rows = pl.read_ndjson(DATA / f"{corpus}.jsonl.gz").with_columns(day=day).filter(pl.col("day") >= first)
    return [own.sample(min(DAILY, own.height), seed=0) for own in rows.sort("day", "id").partition_by("day")]


def replay(store: Store, folder: Path, days: list[pl.DataFrame], last: str, seed: int) -> Iterator[Inputs]:
    """An edition for each day, with a week's window, as far as the stage `last`."""
    stages = (*STAGES, "openings", "proposals", "headings")
    stages, files, link = stages[: stages.index(last) + 1], list[str](), None
    for own in days:
        night = own["day"][0]
        files.append(str(folder / f"{night}-{own.height}.jsonl"))
        own.drop("day").write_ndjson(files[-1])
        settings = Settings(seed=seed, selection=Selection(since=night - timedelta(WEEK - 1), until=night))
        results = advance(store, files, settings, until=last, rerun=stages[2:], previous=link)
        link = memory(results, stages)
        yield results


def stayed(before: Inputs, now: Inputs, stage: str, table: str, key: str, column: str) -> tuple[int, int]:
    """Of the rows that are in both editions, how many keep their value; and how many there are."""
    pairs = before.table(stage, table).join(now.table(stage, table), on=key, suffix="_now")
    pairs = pairs.filter(pl.col(key).str.starts_with("sl")) if key == "cluster" else pairs
    return kept(pairs, column), pairs.height


def overall(nights: list[tuple[int, int]]) -> str:
    each = [part / whole for part, whole in nights if whole]
    return f"{sum(part for part, _ in nights) / sum(whole for _, whole in nights):.1%} ({min(each):.1%})"


def still(store: Store, scratch: Path, seed: int, *, headings: bool) -> None:
    print(
        "| Series | Articles that keep their section (worst night) | Storylines that keep their heading | Sections |"
    )
    print("|---|--:|--:|--:|")
    for corpus, first in (("news-articles", date(2017, 3, 13)), ("reuters-april-1987", date(1987, 4, 1))):
        days = days_of(corpus, first)
        small = [own.head(most) for own, most in zip(days, GROWING, strict=False)] + days[
            len(GROWING) : WEEK + 2
        ]
        for name, own in ((corpus, days), (f"{corpus}, starting small", small)):
            series = list(replay(store, scratch, own, "headings" if headings else "storylines", seed))
            placed = [stayed(*pair, "storylines", "members", "id", "section") for pair in pairwise(series)]
            named = [
                stayed(*pair, "headings", "memory_labels", "cluster", "title")
                for pair in pairwise(series)
                if headings
            ]
            counts = [results.table("storylines", "members")["section"].n_unique() for results in series]
            print(
                f"| {name} | {overall(placed)} | {overall(named) if named else ''} | {min(counts)} to {max(counts)} |",
                flush=True,
            )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--store", help="a store to reuse; by default a temporary one")
    parser.add_argument(
        "--still", choices=["sections", "headings"], help="count what holds still, as far as these"
    )
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        store = Store(arguments.store or Path(folder) / "store")
        if arguments.still:
            still(store, Path(folder), arguments.seed, headings=arguments.still == "headings")
        else:
            main(store, Path(folder), arguments.seed)
