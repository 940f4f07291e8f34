"""Names counted in several parts, and in an edition that builds on the last, come out as in one cold piece."""

from itertools import count

import pytest

from conspectus.analysis.entities.verdicts import recognized_kinds
from conspectus.pipeline import advance
from conspectus.pipelines.report import register
from conspectus.settings import Settings
from conspectus.store.artifact import Job, Output
from conspectus.store.store import Store
from tests import newsroom

ROWS = newsroom.articles()[:30]
TRACK = {"track": ["Averil", "Dunmarrow", "flood", "Peru"]}


@pytest.fixture
def edition(tmp_path):
    """Runs as far as `entities`, on three files that share some articles."""
    store, serial = Store(tmp_path / "store"), count()
    for n, rows in enumerate((ROWS[:12], ROWS[10:22], ROWS[20:])):
        newsroom.write(tmp_path / f"feed/{n}.jsonl", rows)

    def edition(since="2025-03-01", before=None, rerun=(), until=None, **settings):
        refs = [ref for stage in ("register", "census") for ref in before.refs[stage]] if before else []
        files = {name: store.read(ref, name) for ref in refs for name in ref.files if "memory_" in name}
        tables = {"memory_articles": before.table("dedupe", "articles")} if before else {}
        previous = store.commit(Job("previous", next(serial)), Output(tables=tables, files=files))
        settings = Settings(selection={"since": since, "until": until}, entities=TRACK, **settings)
        return advance(store, [str(tmp_path / "feed")], settings, "entities", rerun=rerun, previous=previous)

    return edition


def test_the_number_of_parts_changes_nothing_nor_does_that_of_the_edition_before(edition, monkeypatch):
    first = edition()
    second = edition("2025-03-06", first)
    assert second.table("entities", "departed").height
    monkeypatch.setattr(register, "PART", 10)
    split = edition(rerun=["register"])
    assert (len(first.refs["census"]), len(split.refs["census"])) == (1, 3)
    assert split.refs["entities"][0].files == first.refs["entities"][0].files
    for before in (first, split):
        later = edition("2025-03-06", before, rerun=["register"])
        assert len(later.refs["census"]) > 1
        assert later.refs["entities"][0].files == second.refs["entities"][0].files


def test_the_recognizer_reads_only_what_the_edition_before_has_not_judged(edition, monkeypatch):
    read = []

    def counted(nlp, snippets):
        read.extend(snippets)
        return recognized_kinds(nlp, snippets)

    monkeypatch.setattr(register, "recognized_kinds", counted)
    first = edition()
    known = set(read)
    assert len(known) > 10
    read.clear()
    carried = edition("2025-03-06", first)
    assert read and known.isdisjoint(read)

    cold = edition("2025-03-06")
    for name in ("totals", "mentions", "entities"):
        assert carried.table("entities", name).equals(cold.table("entities", name))
    assert carried.table("register", "memory_register").equals(cold.table("register", "memory_register"))
    monkeypatch.setattr(register, "load_spacy", None)
    assert edition(before=first).table("entities", "totals").equals(first.table("entities", "totals"))


@pytest.mark.parametrize("part", [10, 1000])
def test_a_night_counts_only_its_new_articles_until_a_quarter_have_come(edition, monkeypatch, part):
    monkeypatch.setattr(register, "_WORTH_CARRYING", 1)
    monkeypatch.setattr(register, "PART", part)
    days, before, counted = sorted({row["published"][:10] for row in ROWS}), None, []
    for day in days[-3:]:
        night = edition(before=before, until=day)
        total = night.refs["entities"][0].items
        new = total - (before.refs["entities"][0].items if before else 0)
        counted.append({new: "new", total: "all"}[sum(ref.items for ref in night.refs["census"])])
        assert night.table("entities", "totals").equals(edition(until=day).table("entities", "totals"))
        before = night
    assert counted == ["all", "new", "all"]


def test_nothing_is_carried_of_a_withdrawn_article_or_across_other_cleaning(edition, monkeypatch, tmp_path):
    monkeypatch.setattr(register, "_WORTH_CARRYING", 1)
    first = edition()
    assert edition(before=first, filter={"min_words": 1}).refs["census"][0].items == len(ROWS)

    newsroom.write(tmp_path / "feed/notice.jsonl", [{"id": ROWS[0]["id"], "action": "del"}])
    second = edition(before=first)
    [record] = first.table("dedupe", "articles").filter(id=ROWS[0]["id"])["record"]
    assert second.refs["census"][0].items == 0
    assert [record in one.table("census", "memory_mentions_0")["record"] for one in (first, second)] == [
        True,
        False,
    ]
