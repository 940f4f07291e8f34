"""A newsroom of invented articles, given to the real stages as the terms that summarize would store."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from itertools import count

import numpy as np
import polars as pl
import pytest

from conspectus.engine.stage import Inputs, Known
from conspectus.pipelines.report.graph import REPORT
from conspectus.settings import Settings
from conspectus.store.artifact import Job, Output
from conspectus.store.store import Store

WORDS = pl.List(pl.String)
STAGES = (
    "traits",
    "vocabulary",
    "bags",
    "topics",
    "communities",
    "storylines",
    "grouping",
    "stories",
    "changes",
)


@dataclass
class Newsroom:
    store: Store
    rng: np.random.Generator = field(default_factory=lambda: np.random.default_rng(0))
    serial: count = field(default_factory=count)

    def write(self, theme, n, event=None, day=0, **fields):
        """Articles of everyday words, words of each part of the theme ("sport tennis"), and the event's."""
        articles = []
        for _ in range(n):
            words = [f"everyday{i}x" for i in self.rng.integers(300, size=25)]
            words += [f"{part}{i}x" for part in theme.split() for i in self.rng.integers(150, size=20)]
            words += [f"{event}{i}x" for i in self.rng.integers(12, size=25 if event else 0)]
            name = f"{event or theme}/{next(self.serial):05}"
            published = None if day is None else datetime(2030, 1, 1, tzinfo=UTC) + timedelta(day)
            article = {"record": name, "id": name, "status": "reported", "published": published}
            article |= {"title": None, "source": None}
            articles.append(article | {"copies": 1, "outlets": [], "words": words, "text": ""} | fields)
        return articles

    def report(self, articles, previous=None, *, shards=1, site_text=(), names=(), **settings):
        rows = pl.DataFrame(
            articles,
            schema_overrides={
                "published": pl.Datetime("us", "UTC"),
                "outlets": WORDS,
                "title": pl.String,
                "source": pl.String,
            },
        )
        parts = [articles[start::shards] for start in range(shards)]
        totals = pl.DataFrame(
            names, {"name": pl.String, "aliases": WORDS, "articles": pl.Int64}, orient="row"
        )
        refs = {
            "dedupe": [self.keep(articles=rows.drop("words", "title", "text").sort("id"))],
            "summarize": [self.keep(**_terms(part)) for part in parts],
            "filter": [
                self.keep(
                    articles=rows.select(
                        "record", "title", "text", "published", offset=pl.lit(None, pl.Int32)
                    )[start::shards]
                )
                for start in range(shards)
            ],
            "select": [self.keep(relevance=rows.select("record", relevance=1.0).clear())],
            "boilerplate": [self.keep(phrases=pl.DataFrame({"text": site_text}, {"text": pl.String}))],
            "entities": [
                self.keep(
                    {"recounted": False}, totals=totals, mentions=totals.select(record="name", name="name")
                )
            ],
            "previous": previous.refs["memory"] if previous else [],
        }
        refs["shard"], memory, chosen = (
            refs["filter"],
            {},
            Settings.model_validate({"language": "en", **settings}),
        )
        for name in STAGES:
            refs[name] = [work.make(self.store) for work in REPORT[name].works(Known(refs, {}, {}), chosen)]
            memory |= {
                file: self.store.read(ref, file)
                for ref in refs[name]
                for file in ref.files
                if "memory_" in file
            }
        refs["memory"] = [self.store.commit(Job("given", next(self.serial)), Output(files=memory))]
        return Inputs(self.store, refs)

    def keep(self, meta=(), **tables):
        return self.store.commit(Job("given", next(self.serial)), Output(tables=tables, meta=dict(meta)))


def _terms(articles):
    bags = [
        (article["record"], Counter(article["words"]), Counter(article["words"][20:])) for article in articles
    ]
    numbers = pl.List(pl.Int32)
    terms = pl.DataFrame(
        [(record, list(bag), list(bag.values()), [lead[stem] for stem in bag]) for record, bag, lead in bags],
        {"record": pl.String, "stems": WORDS, "counts": numbers, "summary_counts": numbers},
        orient="row",
    )
    return {
        "terms": terms.with_columns(spellings=pl.col("stems").list.eval(pl.element() + "s")),
        "sentences": terms.select("record", starts=pl.lit([], numbers), ends=pl.lit([], numbers)),
    }


@pytest.fixture
def room(tmp_path):
    return Newsroom(Store(tmp_path))


@pytest.fixture
def places():
    """For each theme or event, how many of its articles have each value of a members column."""

    def find(report, column="topic", stage="topics"):
        found = {}
        for name, place in report.table(stage, "members").select("id", column).iter_rows():
            found.setdefault(name.split("/")[0], Counter())[place] += 1
        return found

    return find
