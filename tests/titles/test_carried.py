from itertools import count

import polars as pl
import pytest

from conspectus.analysis.headings import known_vectors
from conspectus.analysis.headings.carried import (
    GIST_MEMORY,
    MEMORY,
    displaced,
    leeway,
    remembered,
    still_weighed,
)
from conspectus.analysis.headings.members import Group, Member
from conspectus.analysis.headings.options import Option
from conspectus.languages.english import ENGLISH
from conspectus.pipeline import advance
from conspectus.pipelines.report import openings
from conspectus.settings import Settings
from conspectus.store.artifact import Job, Output
from conspectus.store.store import Store
from tests import newsroom

NIGHTS = count()
ROWS = newsroom.articles()


def sample(records, beat=False):
    return pl.DataFrame([{"cluster": "sl1", "beat": beat, "records": [str(record) for record in records]}])


def weighed(records, leeway):
    tonight = sample(records).with_columns(due=True)
    chosen = pl.DataFrame({"cluster": ["sl1"], "leeway": pl.Series([leeway], dtype=pl.UInt32)})
    return remembered(tonight, still_weighed(tonight, None, "one"), chosen).with_columns(recipe=pl.lit("one"))


@pytest.mark.parametrize(
    ("records", "stands"),
    [(range(8), True), (range(10), True), (range(2, 10), True), (range(11), False), (range(3, 8), False)],
)
def test_a_heading_stands_while_few_articles_come_or_go(records, stands):
    assert still_weighed(sample(records), weighed(range(8), 2), "one").height == stands


def test_small_changes_add_up_and_what_is_gone_is_forgotten():
    memory = weighed(range(8), 2)
    for night in (1, 2):
        memory = still_weighed(sample(range(night, night + 8)), memory, "one").with_columns(
            recipe=pl.lit("one")
        )
        assert memory["records"].to_list() == [[str(record) for record in range(night, 8)]]
    assert still_weighed(sample(range(3, 11)), memory, "one").is_empty()


def test_other_settings_or_becoming_a_beat_have_it_weighed_again():
    memory = weighed(range(8), 2)
    assert still_weighed(sample(range(8)), memory, "two").is_empty()
    assert still_weighed(sample(range(8), beat=True), memory, "one").is_empty()


@pytest.mark.parametrize(
    ("holders", "misleads", "allowed"), [(12, 0.1, 3), (3, 0.1, 1), (2, 0.1, 0), (12, 0.7, 0)]
)
def test_a_heading_that_few_bear_out_has_little_leeway(holders, misleads, allowed):
    texts = ["The glaze kiln cracked."] * holders + ["The wheel is loose."] * (12 - holders)
    group = Group([Member(text, ENGLISH) for text in texts])
    assert leeway(Option("Glaze kiln", 1, "phrase", misleads), group, ENGLISH) == allowed


def test_a_new_desk_displaces_its_namesake():
    earlier = pl.DataFrame({"cluster": ["sl1", "sl2"], "title": ["Rugby", "Rugby final"]})
    assert displaced(earlier, ["Rugby"], ENGLISH)["cluster"].to_list() == ["sl1"]


@pytest.fixture(scope="module")
def edition(tmp_path_factory):
    store = Store(tmp_path_factory.mktemp("store"))

    def edition(rows, before=None, rerun=()):
        refs = (
            [ref for name, own in before.refs.items() if name != "previous" for ref in own] if before else []
        )
        files = {
            name: store.read(ref, name) for ref in refs for name in ref.files if name.startswith("memory_")
        }
        previous = store.commit(Job("previous", 1, {"night": [str(next(NIGHTS))]}), Output(files=files))
        path = newsroom.write(tmp_path_factory.mktemp("input") / "news.jsonl", rows)
        return advance(store, [str(path)], Settings(), "headings", rerun=rerun, previous=previous)

    return edition


@pytest.fixture(scope="module")
def first(edition):
    return edition(ROWS)


def labels(made):
    return made.table("headings", "memory_labels")


def test_an_edition_with_no_news_weighs_nothing(edition, first):
    second = edition(ROWS, first)
    assert first.refs["proposals"] and not second.refs["proposals"]
    assert labels(second).equals(labels(first))


def test_only_the_storyline_that_lost_its_articles_is_weighed(edition, first):
    members = first.table("storylines", "members")
    storyline = first.table("openings", "samples").filter(section=False)["cluster"][0]
    own = members.filter(storyline=storyline).sort("id")
    gone = own.tail(own.height // 3 + 1)
    second = edition([row for row in ROWS if row["id"] not in gone["id"]], first)
    samples = second.table("openings", "samples").filter(section=False)
    assert storyline not in second.table("openings", "carried")["cluster"]
    assert 0 < samples["due"].sum() < samples.height / 2
    assert set(second.table("headings", MEMORY)["records"].explode()).isdisjoint(gone["record"])


def test_no_vector_outlives_its_article_and_none_is_made_twice(edition, first, monkeypatch):
    encoded, encode = [], known_vectors.sentence_vectors
    monkeypatch.setattr(
        known_vectors, "sentence_vectors", lambda texts, model: encoded.extend(texts) or encode(texts, model)
    )
    kept = [row for number, row in enumerate(ROWS) if number % 3]
    second = edition(kept, first)
    records = second.table("stories", "members")["record"]
    remembered = second.table("headings", GIST_MEMORY)["record"]
    assert 0 < len(remembered) < first.table("headings", GIST_MEMORY).height
    assert set(remembered) <= set(records)
    known = set(first.table("headings", GIST_MEMORY)["record"]) & set(remembered)
    titles = second.rows("filter", "articles", pl.Series(sorted(known)), ["title"])["title"]
    due = second.table("openings", "samples").filter("due")["records"].explode()
    assert known & set(due) and set(titles).isdisjoint(encoded)
    assert second.refs["themes"] == first.refs["themes"]


def test_the_headings_do_not_depend_on_the_batches(edition, first, monkeypatch):
    monkeypatch.setattr(openings, "_LEAST", 100)
    again = edition(ROWS, rerun=["openings"])
    assert len(again.refs["proposals"]) > len(first.refs["proposals"])
    assert labels(again).equals(labels(first))
