"""Replay NewsArticles night by night: do sections keep their ids, stay fresh, and make room for a new subject?

CONSPECTUS_TEST_DATA=FOLDER python benchmarks/editions.py
"""

import argparse
import os
import tempfile
from datetime import date, timedelta
from pathlib import Path

import polars as pl
from scipy.optimize import linear_sum_assignment
from sklearn.metrics.cluster import contingency_matrix

from conspectus.pipeline import advance
from conspectus.settings import Settings
from conspectus.settings.selection import Selection
from conspectus.stages.stage import Inputs
from conspectus.stages.topics import term_shards
from conspectus.store.store import Store
from conspectus.topics.bags import read_bags, tfidf
from conspectus.topics.fit import fit

DATA = Path(os.environ["CONSPECTUS_TEST_DATA"])
NIGHTS = [date(2017, 3, 15) + timedelta(days) for days in range(16)]
WINDOW = 14
INJECTED = 150
SUBJECTS = (
    ("bbc-news", "sport", date(2017, 3, 17)),
    ("20newsgroups", "sci.med", date(2017, 3, 20)),
    ("20newsgroups", "rec.motorcycles", date(2017, 3, 22)),
    ("bbc-news", "tech", date(2017, 3, 27)),
    ("20newsgroups", "sci.space", date(2017, 3, 30)),
)


def edition(store: Store, night: date, previous: Inputs | None, *more: str, seed: int) -> Inputs:
    settings = Settings(seed=seed, selection=Selection(since=night - timedelta(WINDOW - 1), until=night))
    # The stage's own artifact holds the tables that an edition would keep of it.
    link = previous.refs["topics"][0] if previous else None
    files = [str(DATA / "news-articles.jsonl.gz"), *more]
    return advance(store, files, settings, until="topics", rerun=["topics"], previous=link)


def carried(before: Inputs, now: Inputs) -> pl.DataFrame:
    return before.table("topics", "members").join(now.table("topics", "members"), on="id", suffix="_now")


def kept(pairs: pl.DataFrame, column: str = "section") -> float:
    return (pairs[column] == pairs[f"{column}_now"]).sum() / pairs.height


def kept_at_best(pairs: pl.DataFrame) -> int:
    """How many keep their topic when two unlinked clusterings are matched one to one."""
    shared = contingency_matrix(pairs["topic"], pairs["topic_now"])
    return shared[linear_sum_assignment(shared, maximize=True)].sum()


def mean_cosine(inputs: Inputs) -> str:
    members = inputs.table("topics", "members")
    weights = tfidf(read_bags(term_shards(inputs, pl.col("counts")), members["record"]).counts)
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
    members = now.table("topics", "members")
    injected = members.filter(pl.col("id").str.starts_with("injected-"))
    section, count = injected["section"].value_counts(sort=True).row(0)
    age = "an old" if section in before.table("topics", "clusters")["id"] else "a new"
    return (
        f"{count} of {injected.height} reported in {age} section of {members.filter(section=section).height}"
    )


def main(store: Store, scratch: Path, seed: int) -> None:
    linked: list[Inputs] = []
    for night in NIGHTS:
        linked.append(edition(store, night, linked[-1] if linked else None, seed=seed))
    fresh = [edition(store, night, None, seed=seed) for night in NIGHTS]
    ours, theirs = (list(map(carried, series, series[1:])) for series in (linked, fresh))
    nightly = [kept_at_best(pairs) / pairs.height for pairs in theirs]
    overall = sum(map(kept_at_best, theirs)) / sum(pairs.height for pairs in theirs)
    print("| Measure | Target | Linked editions | Clustered afresh |\n|---|---|---|---|")
    print(f"| Keep their section id, all nights | ≥ 90% | {kept(pl.concat(ours)):.1%} | {overall:.1%} |")
    print(f"| The same, worst night | | {min(map(kept, ours)):.1%} | {min(nightly):.1%} |")
    print(f"| Keep their leaf id, all nights | | {kept(pl.concat(ours), 'leaf'):.1%} | |")
    print(f"| Last night's fit | about equal | {mean_cosine(linked[-1])} | {mean_cosine(fresh[-1])} |")
    for corpus, label, night in SUBJECTS:
        before = linked[NIGHTS.index(night) - 1]
        now = edition(store, night, before, injection(scratch, corpus, label, night), seed=seed)
        print(
            f"| {corpus} {label}, injected on {night} | a new topic | {founded(before, now)} | |", flush=True
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--store", help="a store to reuse; by default a temporary one")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        main(Store(arguments.store or Path(folder) / "store"), Path(folder), arguments.seed)
