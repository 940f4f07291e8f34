"""The size of report.html with a full index, and how soon it can be used in Chromium.

CONSPECTUS_TEST_DATA=FOLDER python benchmarks/page.py

The page is that of NewsArticles. Its index is filled up with titles and leads from other sentences of the real
corpora, so that no text repeats and compression has no easier task than in use.
"""

import argparse
import random
import re
import shutil
import tempfile
import time
from itertools import islice
from pathlib import Path

import polars as pl
from playwright.sync_api import Page, sync_playwright
from speed_corpora import DATA, real

from conspectus.annotate.sentences import sentence_spans
from conspectus.document.index import packed, packed_articles
from conspectus.document.parts import report_document
from conspectus.formats.html import html
from conspectus.languages.english import ENGLISH
from conspectus.pipeline import advance
from conspectus.pipelines.report.search import index_of
from conspectus.report.model import ReportData
from conspectus.settings import Settings
from conspectus.store.store import Store

ARTICLES = Settings().report.index
QUERIES = ("Le Pen", '"travel ban"', "Trump", "the")


def filled(index: pl.DataFrame) -> pl.DataFrame:
    sentences = (row["text"][a:b] for row in real() for a, b in sentence_spans(row["text"], ENGLISH)[3:])
    texts = list(islice((text for text in sentences if len(text) >= 120), 2 * ARTICLES))
    chance = random.Random(0)
    chance.shuffle(texts)
    titles, leads = [text[:70] for text in texts[:ARTICLES]], [text[:260] for text in texts[ARTICLES:]]
    slugs = (re.sub(r"\W+", "-", title.lower()) for title in titles)
    urls = [f"https://news.example/world/2017/03/{slug}-{chance.randrange(10**9)}" for slug in slugs]
    own = index.sample(ARTICLES - index.height, with_replacement=True, seed=0)
    made = own.with_columns(
        pl.Series(name, values[: own.height])
        for name, values in (("title", titles), ("lead", leads), ("url", urls))
    )
    return pl.concat([index, made])


def searched(page: Page, query: str) -> str:
    page.fill("nav input", query)
    page.wait_for_function(
        "query => document.querySelector('#finder h2')?.textContent.includes(query)", arg=query
    )
    return page.inner_text("#found b").rstrip(". ")


def main(store: Store, file: Path) -> None:
    made = advance(store, [str(DATA / "news-articles.jsonl.gz")], Settings(), until="assemble")
    report = ReportData.model_validate_json(store.read(made.refs["assemble"][0], "report.json"))
    table, names = filled(index_of(made, report.language)), made.table("assemble", "names")
    index = packed(packed_articles(table, names, ARTICLES, {}), report)
    file.write_text(html(report_document(report), index), encoding="utf-8")
    print(f"{file.stat().st_size / 1e6:.1f} MB")
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=shutil.which("chromium")) as browser,
    ):
        page, start = browser.new_page(bypass_csp=True), time.perf_counter()

        def lap(what: str) -> None:
            nonlocal start
            print(f"{what}: {time.perf_counter() - start:.2f} s")
            start = time.perf_counter()

        page.goto(file.as_uri())
        lap("loaded")
        page.click(".facts .count")
        lap(f"then a list of {page.inner_text('#found b')}")
        for query in QUERIES:
            lap(f"then {query} ({searched(page, query)})")
        page, start = browser.new_page(), time.perf_counter()
        page.goto(f"{file.as_uri()}#q=Israel")
        lap(f"a pasted search, from the start ({page.inner_text('#found b')})")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--store", help="a store to reuse; by default a temporary one")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        main(Store(arguments.store or Path(folder) / "store"), Path(folder) / "report.html")
