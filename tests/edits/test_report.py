"""Corrections in whole reports and editions."""

import json
import random
import re

import polars as pl
import pytest

from conspectus import make_report
from conspectus.document.blocks import Item
from conspectus.document.closing import notices
from conspectus.document.opening import main_storylines
from conspectus.document.parts import report_document
from conspectus.errors import RunError
from conspectus.report.model import ReportData, paragraphs_of, walk
from conspectus.report.verify import verify
from conspectus.settings import Settings
from conspectus.settings.load import load_settings
from tests import newsroom
from tests.edits.conftest import FEED
from tests.report.hostile import SCRIPT
from tests.report.page_index import unpacked
from tests.report.trees import every, words, written
from tests.storylines import corpora


def story_of(told, article):
    return next(story for story in told.stories if story.id == told.column("story")[article])


def index_of(told):
    packed = re.search(r'<template id="index">(.*?)</template>', told.text("report.html"))[1]
    return unpacked(packed)


def everything(told):
    forms = [told.text(name) for name in ("report.html", "report.md", "report.json")]
    rest = [index_of(told), told.made.meta("publish"), repr(report_document(told.report))]
    return "\n".join([*forms, json.dumps(rest, ensure_ascii=False)])


def check_counts(told):
    """report.json and articles.parquet agree, and the report passes its checks."""
    articles, report = told.articles.with_columns(day=pl.col("published").str.head(10)), told.report
    verify(report, told.column("text"), told.column("title"))
    for section in report.sections:
        assert section.articles == articles.filter(section=section.id).height
    for leaf in told.leaves.values():
        dates = [story.date for story in leaf.paragraphs]
        assert dates == sorted(dates, key=lambda day: (day is None, day))
        parts = [(story, articles.filter(story=story.id, storyline=leaf.id)) for story in leaf.paragraphs]
        for part, own in [(leaf, articles.filter(storyline=leaf.id)), *parts]:
            assert (part.articles, part.first, part.last) == (own.height, own["day"].min(), own["day"].max())
            assert part.outlets == own["outlets"].explode().drop_nulls().n_unique()
    assert not {reference.id for reference in report.references} & set(articles.filter("dropped")["id"])


def test_an_editors_words_are_marked_and_stay_text(tell, plain):
    line, story = plain.storyline_of("strike"), story_of(plain, "strike-ends-0")
    told = tell(rename={story.id: f"Trams run {SCRIPT}", line.id: "Tram *dispute*"})
    edited = story_of(told, "strike-ends-0")
    assert (edited.headline, edited.headline_kind) == (f"Trams run {SCRIPT}", "edited")
    assert edited.headline_source is None and edited.sentences == story.sentences
    assert (told.leaves[line.id].title, told.leaves[line.id].headline_kind) == ("Tram *dispute*", "edited")
    page, body = told.text("report.html"), told.text().partition("What was left out")[0]
    assert SCRIPT not in page and "The editor’s corrections" in page
    assert body.count(r"Tram \*dispute\*") == body.count(r"Tram \*dispute\* \[edited\]") >= 2
    assert "Tram *dispute* [edited]" in [section["title"] for section in index_of(told)["sections"]]
    told.report.edits.clear()
    with pytest.raises(RunError, match="not among the editor's"):
        verify(told.report, told.column("text"), told.column("title"))


def test_a_dropped_story_leaves_no_word_and_is_counted(tell, plain):
    line = plain.storyline_of("strike")
    story = next(story for story in line.paragraphs if story.headline == line.headline)
    told = tell(drop=[story.id])
    for phrase in (story.headline, *(sentence.text for sentence in story.sentences)):
        assert phrase in everything(plain) and phrase not in everything(told)
    assert told.report.counts == plain.report.counts and told.leaves[line.id].articles == line.articles
    assert told.leaves[line.id].headline in [other.headline for other in line.paragraphs]
    assert told.articles.filter("dropped")["story"].to_list() == [story.id] * story.articles
    assert f"Dropped story {story.id}: {story.articles} articles, still counted." in told.text()
    check_counts(told)


def test_storylines_and_all_sections_can_be_dropped(tell, plain):
    line = plain.storyline_of("strike")
    told = tell(drop=[line.id])
    assert line.id not in told.leaves and told.storyline_of("strike").title == "Dropped by the editor"
    assert not any(story.headline in everything(told) for story in line.paragraphs)
    check_counts(told)
    [left] = tell(drop=[section.id for section in plain.report.sections]).report.sections
    assert (left.articles, left.paragraphs) == (plain.report.counts.reported, [])


def test_what_is_pinned_leads(tell, plain):
    line = plain.leaves[plain.report.main[-1]]
    story = line.paragraphs[0]
    for key in (line.id, story.id):
        report = tell(pin=[key], until="assemble").report
        assert report.main[0] == report.sections[0].sections[0].id == line.id
        assert report.biggest[0] in [own.id for own in line.paragraphs]
    assert report.biggest[0] == story.id
    assert words(every(Item, written(main_storylines, report))[0].lines[0]).endswith(f": {story.headline}")


def test_a_pinned_story_is_told_where_there_was_no_room(tell):
    settings = Settings().as_timeline(2)
    short = tell(settings=settings, until="assemble")
    untold = min(set(short.articles["story"]) - {story.id for story in short.stories})
    assert "no room" in tell(settings=settings, rename={untold: "X"}, until="assemble").report.warnings[0]
    told = tell(settings=settings, pin=[untold], rename={untold: "Told after all"})
    assert "Told after all" in [entry["headline"] for entry in told.entries]
    assert "Pinned by the editor\n\n- **[Told after all" in told.text()
    check_counts(told)


def test_merges_move_articles_everywhere(tell, plain):
    one, other = plain.storyline_of("strike"), plain.storyline_of("business-03")
    first, second = story_of(plain, "strike-ends-0"), story_of(plain, "sport-06-0")
    told = tell(merge=[[one.id, other.id], [first.id, second.id]])
    check_counts(told)
    assert other.id not in told.leaves and second.id not in told.articles["story"]
    assert told.leaves[one.id].articles == one.articles + other.articles + second.articles
    merged, index = story_of(told, "sport-06-0"), index_of(told)
    assert (merged.id, merged.headline, merged.date) == (first.id, first.headline, first.date)
    for column, groups, part in (("story", "stories", merged), ("section", "sections", told.leaves[one.id])):
        at = [group["id"] for group in index[groups]].index(part.id)
        assert index["places"][column].count(at) == part.articles


def test_an_edit_that_cannot_be_made_is_a_warning_and_changes_nothing(tell, plain):
    line, section = plain.storyline_of("strike"), plain.report.sections[0]
    merges = [[line.id, "x4"], [line.id, line.paragraphs[0].id], [section.id, section.sections[0].id]]
    told = tell(rename={"x1": "A"}, drop=["x2"], pin=["x3"], merge=merges, until="assemble")
    assert len(told.report.warnings) == 6 and "“drop x2” was not made" in " ".join(told.report.warnings)
    assert told.report.model_copy(update={"warnings": []}) == plain.report
    assert told.articles.equals(plain.articles)


@pytest.mark.slow
@pytest.mark.parametrize("config", [None, "paper"])
def test_any_mix_of_edits_keeps_the_report_whole(tell, config):
    settings, chance = load_settings(Settings, config), random.Random(0)
    previous = tell(FEED[:50], settings, until="assemble").memory()
    base = tell(FEED, settings, previous, "assemble")
    sections = [section.id for _, section in walk(base.report.sections)]
    stories = sorted(set(base.articles["story"]))
    for _ in range(12):
        merges = [chance.sample(ids, 2) for ids in (sections, stories) * 2]
        drop, pin, rename = (chance.sample(sections, 1) + chance.sample(stories, 2) for _ in range(3))
        chance.shuffle(merges)
        edits = {"merge": merges, "drop": drop, "pin": pin, "rename": dict.fromkeys(rename, "Mine")}
        told = tell(FEED, settings, previous, "assemble", **edits)
        check_counts(told)
        assert written(notices, told.report)[0].text == "The editor’s corrections"
        assert told.memory().files == base.memory().files


@pytest.mark.slow
def test_edits_hold_in_the_next_edition_and_make_no_news(tell):
    rows = newsroom.articles() + corpora.strike("begins", "court")
    first = tell(rows, until="assemble")
    begins, court = (story_of(first, f"strike-{name}-0") for name in ("begins", "court"))
    edits = {"drop": [court.id], "rename": {first.storyline_of("strike").id: "Trams"}}
    later = rows + corpora.strike("ends")
    second = tell(later, previous=tell(rows, until="assemble", **edits).memory(), **edits)
    ends = story_of(second, "strike-ends-0")
    assert second.storyline_of("strike").title == "Trams" and court.headline not in everything(second)
    assert [item.key for item in second.report.changes.items if item.change == "new"] == [ends.id]
    for edits in ({"drop": [ends.id]}, {"merge": [[ends.id, begins.id]]}, {"merge": [[begins.id, ends.id]]}):
        changes = tell(later, previous=first.memory(), until="assemble", **edits).report.changes
        assert "new" not in [item.change for item in changes.items]


def test_a_changed_file_runs_only_the_last_two_stages(folder, plain, tmp_path):
    path, story = newsroom.write(tmp_path / "news.jsonl", FEED), plain.stories[0]
    for text in ("First", "Second"):
        (tmp_path / "e.yaml").write_text(f"rename: {{{story.id}: {text}}}")
        made = make_report(path, tmp_path / "out", folder / "store", {"edits": tmp_path / "e.yaml"})
        assert paragraphs_of(ReportData.model_validate(made.json).sections)[0].headline == text
    stages = json.loads((tmp_path / "out/run.json").read_text())["stages"]
    assert [name for name, stage in stages.items() if stage["computed"]] == ["assemble", "publish"]


def test_new_words_leave_the_articles_and_their_index_as_they_are(tell, plain):
    leaf = next(iter(plain.leaves))
    told = tell(rename={leaf: "Mine"} | {story.id: "Ours" for story in plain.stories}, note={leaf: "See."})
    for stage in ("accounts", "search"):
        assert told.made.refs[stage][0].key == plain.made.refs[stage][0].key
    files = (one.made.refs["publish"][0].files for one in (told, plain))
    assert len({own["articles.parquet"] for own in files}) == 1
