"""Headlines by default and with DTATG's published trimming. `--list` prints them, to be read."""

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
from conspectus.titles.evidence import is_cut_from

CORPORA = ("bbc-news", "news-articles", "cnndm-test")
METHODS = {
    "default": Titles(),
    "published": Titles(trimming="published", heading="headline", word_score="ratio"),
}


def measure(store: Store, corpus: Path, method: str) -> str:
    advance(store, [str(corpus)], Settings(), until="digest")
    start = time.process_time()
    made = advance(store, [str(corpus)], Settings(titles=METHODS[method]), until="titles", rerun=["titles"])
    seconds = time.process_time() - start
    openings = made.table("digest", "sentences").group_by("story").agg(opening=pl.col("text").first())
    rows = made.table("titles", "headlines").join(openings, on="story", maintain_order="left")
    if "--list" in sys.argv:
        print(*made.table("titles", "headings")["title"], sep="\n", file=sys.stderr)
        for headline, opening in rows.select("headline", "opening").rows():
            print(f"* {headline}\n    {opening}", file=sys.stderr)
    lengths = [len(headline.split()) for headline in rows["headline"]]
    repeats = sum(
        is_cut_from(headline, opening) and len(headline.split()) > 0.8 * len(opening.split())
        for headline, opening in rows.select("headline", "opening").rows()
    )
    figures = rows.height, statistics.median(lengths), sum(length > 15 for length in lengths), repeats
    return f"| {corpus.name.split('.')[0]} | {method} | {' | '.join(f'{n:g}' for n in figures)} | {seconds:.1f} |"


def main() -> None:
    data = Path(os.environ["CONSPECTUS_TEST_DATA"])
    print(
        "| Corpus | Trimming | Headlines | Median words | Over 15 words | Nearly the first sentence | CPU s |"
    )
    print("|---|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for corpus in CORPORA:
            for method in METHODS:
                print(measure(Store(folder), data / f"{corpus}.jsonl.gz", method), flush=True)


if __name__ == "__main__":
    main()
