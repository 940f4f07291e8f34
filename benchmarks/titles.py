"""How many headlines are publishers' titles and how many are cuts, and how long they are."""

import argparse
import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

import polars as pl

from conspectus.pipeline import advance
from conspectus.settings import Settings
from conspectus.settings.titles import Titles
from conspectus.store.store import Store

CORPORA = ("bbc-news", "news-articles", "cnndm-test")
METHODS = {
    "default": Titles(),
    "cut": Titles(headline="cut"),
    "published": Titles(trimming="published", heading="headline", word_score="ratio"),
}


def measure(store: Store, corpus: Path, method: str, *, listed: bool) -> str:
    settings = Settings(titles=METHODS[method])
    for needed in ("digest", "headings"):
        advance(store, [str(corpus)], settings, until=needed)
    start = time.process_time()
    made = advance(store, [str(corpus)], settings, until="titles", rerun=["titles"])
    seconds = time.process_time() - start
    openings = made.table("digest", "sentences").group_by("story").agg(opening=pl.col("text").first())
    rows = made.table("titles", "headlines").join(openings, on="story", maintain_order="left")
    if listed:
        print(
            *(f"# {title}" for title in made.table("titles", "headings")["heading"]),
            sep="\n",
            file=sys.stderr,
        )
        for kind, headline, opening in rows.select("kind", "headline", "opening").rows():
            print(f"* [{kind}] {headline}\n    {opening}", file=sys.stderr)
    kinds, lengths = rows["kind"].to_list(), [len(headline.split()) for headline in rows["headline"]]
    figures = (
        rows.height,
        kinds.count("title"),
        kinds.count("cut"),
        statistics.median(lengths or [0]),
        sum(length > 15 for length in lengths),
    )
    return f"| {corpus.name.split('.')[0]} | {method} | {' | '.join(f'{n:g}' for n in figures)} | {seconds:.1f} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", nargs="*", type=Path, help="by default, three in CONSPECTUS_TEST_DATA")
    parser.add_argument("--list", action="store_true", help="print the headings and headlines to stderr")
    parser.add_argument("--store", help="a store to reuse; by default a temporary one")
    given = parser.parse_args()
    corpora = given.corpora or [Path(os.environ["CONSPECTUS_TEST_DATA"]) / f"{c}.jsonl.gz" for c in CORPORA]
    print("| Corpus | Method | Headlines | Titles | Cuts | Median words | Over 15 words | CPU s |")
    print("|---|---|--:|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        for corpus in corpora:
            for method in METHODS:
                print(measure(Store(given.store or folder), corpus, method, listed=given.list), flush=True)


if __name__ == "__main__":
    main()
