import json
import random

import polars as pl
import pytest

from conspectus.inputs.cleaning import copies
from conspectus.inputs.cleaning.signatures import minhash_matrix, signature_table
from conspectus.languages.english import ENGLISH
from conspectus.pipeline import advance
from conspectus.settings import Settings
from conspectus.settings.cleaning import Dedupe
from conspectus.store.store import Store

WORDS = [
    "the",
    "harbour",
    "council",
    "said",
    "that",
    "ferry",
    "repairs",
    "would",
    "cost",
    "more",
    "and",
    "boats",
    "have",
    "been",
    "waiting",
]


def prose(seed, words=200):
    return " ".join(random.Random(seed).choices(WORDS, k=words)) + "."


def earnings(firm, figure):
    return f"{firm} on Tuesday reported a quarterly profit of ${figure} million. {prose(0, 400)}"


@pytest.fixture
def dedupe(tmp_path):
    def run(*files, **settings):
        paths = []
        for number, rows in enumerate(files):
            paths.append(tmp_path / f"{number}.jsonl")
            paths[-1].write_text("".join(f"{r if isinstance(r, str) else json.dumps(r)}\n" for r in rows))
        store = Store(str(tmp_path / "store"))
        results = advance(store, list(map(str, paths)), Settings(dedupe=Dedupe(**settings)), until="dedupe")
        return results.table("dedupe", "articles")

    return run


def test_one_wire_story_under_ten_bylines_is_one_article_with_its_reach(dedupe):
    rows = [
        {
            "id": f"w{n}",
            "text": f"Ada Quill{'e' * n} filed this on day {n}. {prose(1)}",
            "source": f"Outlet {n % 5}",
            "published": f"2024-03-{20 - n}",
        }
        for n in range(10)
    ]
    articles = dedupe(rows)
    (kept,) = articles.filter(status="reported").to_dicts()
    assert (kept["id"], kept["copies"], kept["outlets"]) == ("w9", 10, [f"Outlet {n}" for n in range(5)])
    assert articles.filter(status="duplicate", duplicate_of="w9", reason="near copy").height == 9


def test_the_same_file_twice_is_reported_once(dedupe):
    rows = [{"id": str(n), "text": prose(n)} for n in range(3)]
    articles = dedupe(rows, rows)
    assert articles.filter(status="reported").select("id", "copies").rows() == [("0", 2), ("1", 2), ("2", 2)]
    assert articles.filter(status="duplicate", reason="exact copy").height == 3


def test_case_and_punctuation_do_not_hide_a_copy_and_a_dated_one_is_kept(dedupe):
    rows = [
        {"id": "a", "text": prose(1, 30).upper()},
        {"id": "b", "text": prose(1, 30)[:-1], "date": "2024-03-01"},
    ]
    assert dedupe(rows)["duplicate_of"].to_list() == ["b", None]


def test_flashes_are_not_copies(dedupe):
    texts = [f"{prose(2, 40)} Shares {move}" for move in ("rose", "fell", "moved -5%", "moved 5%")]
    rows = [{"text": text} for text in texts]
    rows += [
        {"title": title, "text": "More details will follow shortly."} for title in ("Rates up", "Mill sold")
    ]
    assert set(dedupe(rows)["status"]) == {"reported"}


def test_stories_from_one_template_are_not_copies(dedupe):
    rows = [{"text": earnings(firm, n + 10)} for n, firm in enumerate(["Acme", "Birch", "Cobalt"])]
    assert set(dedupe(rows)["status"]) == {"reported"}
    assert dedupe(rows, compare_facts=False).filter(status="reported").height == 1


def test_an_update_that_only_adds_facts_is_a_copy(dedupe):
    longer = f"{prose(1, 150)} Mayor Quill counted 41 boats. {prose(2, 150)}"
    articles = dedupe([{"id": "a", "text": f"{prose(1, 150)} {prose(2, 150)}"}, {"id": "b", "text": longer}])
    assert articles["duplicate_of"].to_list() == [None, "a"]


def test_every_record_has_a_status_and_a_reason(dedupe):
    articles = dedupe(
        [
            {"id": "a", "text": prose(1), "modified": "2024-03-01"},
            {"id": "a", "text": prose(2), "modified": "2024-03-02"},
            {"id": "b", "text": ""},
            '{"id": "c", "text": "cut o',
        ]
    )
    outcomes = articles.select("status", pl.col("reason").str.split(":").list.first()).rows()
    assert set(outcomes) == {
        ("reported", None),
        ("superseded", "replaced by a later version"),
        ("rejected", "empty"),
        ("rejected", "unreadable"),
    }


def test_nothing_passing_is_no_error(dedupe):
    assert dedupe([{"text": ""}])["status"].to_list() == ["rejected"]


def test_row_order_does_not_matter(dedupe):
    rows = [{"id": str(n), "text": f"{prose(n % 4)} {prose(n, 5)}"} for n in range(20)]
    articles = dedupe(rows)
    assert articles.filter(status="reported").height == 4
    assert articles.equals(dedupe(rows[:9:-1], rows[9::-1]))


def test_comparisons_stay_linear_among_templates(monkeypatch):
    texts = [earnings("Acme", n) for n in range(300)]
    compared, compare = [], copies.are_copies
    monkeypatch.setattr(copies, "are_copies", lambda *pair: compared.append(1) or compare(*pair))
    minhashes = minhash_matrix(signature_table(("", "", text) for text in texts)["minhash"])
    found = copies.near_copies(minhashes, lambda rows: [("", texts[row]) for row in rows], Dedupe(), ENGLISH)
    assert found == {}
    assert len(compared) <= 3 * len(texts)


def test_texts_are_fetched_a_few_at_a_time_and_the_same_copies_are_found(monkeypatch):
    texts = [f"{prose(n % 20)} {prose(100 + n, 3)}" for n in range(60)]
    minhashes = minhash_matrix(signature_table(("", "", text) for text in texts)["minhash"])
    fetched = []

    def fetch(rows):
        fetched.append(len(rows))
        return [("", texts[row]) for row in rows]

    monkeypatch.setattr(copies, "_AT_ONCE", 5)
    assert copies.near_copies(minhashes, fetch, Dedupe(), ENGLISH) == {n: n % 20 for n in range(20, 60)}
    assert max(fetched) == 10


def test_signatures_are_those_already_in_stores():
    """If an upgrade changes them, old and new shards cannot be compared: raise the filter stage's version."""
    signature = signature_table([("r", "", "one two three four five six seven")])
    assert minhash_matrix(signature["minhash"])[0, :4].tolist() == [49571, 4893, 12064, 51929]
