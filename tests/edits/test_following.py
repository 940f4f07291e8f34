"""An edit finds its own story or warns, when the articles have changed since its id was read."""

import json
import random
import uuid
from dataclasses import fields
from functools import partial

import polars as pl
import pytest

from conspectus import make_report
from conspectus.edits.follow import UneditedReport, follow, rewritten
from conspectus.edits.targets import EarlierReport
from conspectus.report.body import Body
from conspectus.report.ids import LEVELS, marks, shown_ids, with_ids
from conspectus.report.outline import Drafts
from conspectus.settings.edits import Edits
from conspectus.store.folder import File, Folder
from conspectus.store.store import parquet_bytes
from tests import newsroom
from tests.storylines import corpora


def table(stories, lines=None):
    """articles.parquet, from each story's articles as letters or numbers, and each storyline's stories."""
    line_of = {story: line for line, own in (lines or {}).items() for story in own}
    rows = [
        (f"Title {name}", story, line_of.get(story, "sl1")) for story, own in stories.items() for name in own
    ]
    articles = pl.DataFrame(rows, ["title", "story", "storyline"], orient="row").with_columns(
        id=pl.int_range(pl.len()).cast(pl.String),
        subsection="storyline",
        **{name: pl.lit("t1") for name in ("section", "topic")},
        **{name: pl.lit(None, pl.String) for name in ("published", "source", "duplicate_of")},
        status=pl.lit("reported"),
    )
    return articles.with_columns(marks(articles))


def shown(articles):
    ids = shown_ids(articles, {})
    return with_ids(articles, ids, *LEVELS), ids


def seen(articles, *edits, followed=None, sections=()):
    report = {"edits": edits, "sections": sections}
    folder = Folder(f"memory://{uuid.uuid4()}")
    folder.write("articles.parquet", parquet_bytes(articles.drop("mark")))
    folder.write("report.json", json.dumps(report).encode())
    return EarlierReport(partial(File, folder), followed or {})


def heirs(key, earlier, stories, lines=None, **edits):
    """The stages' ids of the groups that the edit lands on."""
    articles, ids = shown(table(stories, lines))
    target = follow(key, Edits(**edits), UneditedReport(articles), [earlier])
    counted = {value: own for own, value in ids.items()}
    return [counted[heir] for heir in (target.ids if target else [])]


@pytest.mark.parametrize(
    ("now", "renamed", "dropped"),
    [
        ({"s1": "xyz", "s2": "abcd", "s3": "efghi"}, ["s2"], ["s2"]),
        ({"s1": "efghi", "s2": "abcduvwxyz"}, ["s2"], ["s2"]),
        ({"s1": "efghi", "s2": "abc", "s3": "d"}, ["s2"], ["s2", "s3"]),
        ({"s1": "efghi", "s2": "abc", "s3": "dxyz"}, ["s2"], ["s2"]),
        ({"s1": "abcdefghi"}, [], []),
        ({"s1": "efghi", "s2": "wxyz"}, [], []),
    ],
    ids=["renumbered", "grown", "split", "one strays", "absorbed", "gone"],
)
def test_an_id_goes_with_its_articles_and_not_with_their_row_numbers(now, renamed, dropped):
    earlier = seen(table({"s1": "abcd", "s2": "efghi"}))
    assert heirs("s1", earlier, now, rename={"s1": "Mine"}) == renamed
    assert heirs("s1", earlier, now, drop=["s1"]) == dropped


def test_whatever_an_edit_lands_on_is_mostly_its_own():
    chance, landed = random.Random(0), 0
    for _ in range(40):
        old = {article: chance.randrange(6) for article in range(30)}
        new = {
            a: old[a] if a in old and chance.random() < 0.7 else chance.randrange(8)
            for a in chance.sample(range(45), 40)
        }
        before, now = (
            {f"s{n}": [a for a in at if at[a] == n] for n in set(at.values())} for at in (old, new)
        )
        key = chance.choice(sorted(before))
        for heir in heirs(key, seen(table(before)), now, drop=[key]):
            known = [article for article in now[heir] if article in old]
            assert 2 * len(set(known) & set(before[key])) > len(known)
            landed += 1
    assert landed > 20


def test_two_reports_share_an_id_only_for_the_same_articles():
    _, one = shown(table({"s1": "ab", "s2": "cd"}))
    _, other = shown(table({"s2": "ab", "s1": "cde"}))
    assert one["s1"] == other["s2"] and set(one.values()) & set(other.values()) == {one["s1"], "t1"}
    assert shown_ids(table({"s1": "abx", "s2": "cd"}), {"s1": "s1"})["s1"] == "s1"


def test_what_an_earlier_release_merged_or_dropped_is_found_while_the_edit_stands():
    merge = {"action": "merge", "kind": "story", "ids": ["s1", "s2"], "articles": 5}
    told = [
        {"id": "t1", "paragraphs": [{"id": "s1", "headline_source": None, "sentences": [{"article": "0"}]}]}
    ]
    earlier, now = (
        seen(table({"s1": "abcde", "s3": "fg"}), merge, sections=told),
        {"s7": "cde", "s8": "ab", "s9": "fg"},
    )
    for key in ("s1", "s2"):
        assert heirs(key, earlier, now, merge=[["s1", "s2"]]) == ["s8", "s7"]
        assert heirs(key, earlier, now, drop=[key]) == []

    drops = [{"action": "drop", "kind": "storyline", "ids": [key], "articles": 2} for key in ("sl2", "sl3")]
    stories, lines = {"s1": "ab", "s2": "cd", "s3": "ef"}, {"sl5": ["s1"], "sl6": ["s2"]}
    earlier = seen(table(stories, {"t1-dropped": ["s1", "s2"]}), *drops)
    assert set(heirs("sl2", earlier, stories, lines, drop=["sl2", "sl3"])) == {"sl5", "sl6"}
    assert heirs("sl2", earlier, stories, lines, drop=["sl2"]) == []


def test_a_name_under_the_present_id_beats_one_under_an_earlier_id():
    edits = Edits(rename={"s1": "Now", "s2": "Then", "s3": "Lost"})
    assert rewritten(edits, {"s1": ["s1"], "s2": ["s1"]}).rename == {"s1": "Now", "s3": "Lost"}


def group_of(report, article, level):
    return report.articles.filter(id=article)[level].item()


@pytest.mark.slow
def test_edits_follow_a_growing_corpus_by_the_folder_or_by_the_store(tmp_path):
    rows, out, store = newsroom.articles() + corpora.strike("begins"), tmp_path / "out", tmp_path / "store"
    more = [*rows, *corpora.strike("court", "ends"), *corpora.strangers()]
    first = make_report(rows, out, store)
    line, story = group_of(first, "strike-begins-0", "storyline"), group_of(first, "sport-06-0", "story")
    settings = {"edits": {"rename": {line: "Trams"}, "drop": [story, "s1"]}}
    for folder in (out, out, tmp_path / "another"):
        later = make_report(more, folder, store, settings)
        made = {edit["action"]: edit["ids"] for edit in later.json["edits"]}
        assert made["rename"] == [group_of(later, "strike-begins-0", "storyline")] != [line]
        assert made["drop"] == [group_of(later, "sport-06-0", "story")]
        [warning] = later.json["warnings"]
        assert "“drop s1” was not made" in warning
    record = json.loads((tmp_path / "another/run.json").read_text())
    assert record["settings"]["edits"]["rename"] == {line: "Trams"}
    assert not record["stages"]["assemble"]["computed"]


@pytest.mark.slow
def test_a_sections_number_is_followed_by_its_articles_or_warned_of(tmp_path):
    rows, out, store = newsroom.articles(), tmp_path / "out", tmp_path / "store"
    first = make_report(rows, out, store, {"topics": {"k": 4}})
    assert first.articles.filter(section="t1").height
    section = group_of(first, "sport-06-0", "section")
    fewer = [row for row in rows if not row["id"].startswith("sport")]
    settings = {"topics": {"k": 4}, "edits": {"rename": {section: "Sport"}}}
    for folder in (out, tmp_path / "another"):
        later = make_report(fewer, folder, store if folder == out else tmp_path / "first", settings)
        if folder == out:
            assert section in [part["id"] for part in later.json["sections"]]
            assert not later.json["edits"] and f"{section} of an earlier report" in later.json["warnings"][0]
        else:  # with no earlier report, the number can only be this one's
            assert later.json["edits"][0]["ids"] == [section]


def test_the_holder_of_minor_topics_on_a_third_level_goes_by_its_parent():
    none = pl.DataFrame()
    clusters = pl.DataFrame({"id": ["t1-2", "t1-2-other"], "parent": [None, "t1-2"]})
    body = Body(none, none, Drafts(*[clusters] * len(fields(Drafts))), [], None).under({"t1-2": "t123456789"})
    assert body.drafts.outline["id"].to_list() == ["t123456789", "t123456789-other"]
