"""What large corpora and nightly runs do otherwise than a small report."""

from collections import Counter

import polars as pl
import pytest

from conspectus.analysis.storylines import arrivals, blocks
from conspectus.analysis.storylines import communities as clustering
from conspectus.analysis.storylines import grouping as dividing
from conspectus.analysis.topics import bags, lda
from conspectus.analysis.topics.stored_bags import SUMMARY
from conspectus.engine.stage import Inputs, Known
from conspectus.pipelines.report import communities, grouping
from conspectus.pipelines.report.bags import stored_bags
from conspectus.pipelines.report.graph import REPORT
from conspectus.settings import Settings

EVENTS = [f"event{chr(97 + n)}" for n in range(12)]


def running(room, days=range(3), each=10):
    return [a for day in days for event in EVENTS for a in room.write("news", each, event, day=day)]


@pytest.mark.slow
@pytest.mark.parametrize("shards", [1, 7, 60])
def test_bags_hold_each_articles_counts_whatever_the_shards_and_the_order_asked_for(room, shards):
    articles = running(room, each=2)
    made = room.report(articles, shards=shards)
    asked = [articles[n] for n in room.rng.permutation(len(articles))[:20]]
    records = pl.Series([article["record"] for article in asked])
    for found, first in ((stored_bags(made).of(records), 0), (stored_bags(made).of(records, SUMMARY), 20)):
        assert list(found.stems) == sorted({word for article in asked for word in article["words"][first:]})
        for article, row in zip(asked, found.counts.toarray(), strict=True):
            assert {s: n for s, n in zip(found.stems, row, strict=True) if n} == Counter(
                article["words"][first:]
            )
    assert stored_bags(made).spellings(["eventa1x", "unknown"]) == {"eventa1x": "eventa1xs"}


def test_a_storyline_that_runs_through_several_blocks_is_one(room, places, monkeypatch):
    monkeypatch.setattr(communities, "BLOCK", 130)
    made = room.report(running(room))
    assert [ref.items for ref in made.refs["communities"]] == [120, 120, 120]
    found = places(made, "storyline", "storylines")
    assert len({own.most_common(1)[0][0] for own in found.values()}) == len(EVENTS)
    assert min(own.most_common(1)[0][1] for own in found.values()) >= 27


def test_strands_stay_apart_where_a_report_must_pool_them_and_keep_their_storyline(room, places, monkeypatch):
    monkeypatch.setattr(communities, "BLOCK", 130)
    monkeypatch.setattr(clustering, "_MOST", 8)
    articles = running(room) + [a for event in EVENTS[:6] for a in room.write("news", 8, event, day=1)]
    first = room.report(articles)
    members = first.table("storylines", "members").drop_nulls("strand")
    assert members["strand"].n_unique() == len(EVENTS)
    assert members.filter(~pl.col("storyline").str.ends_with("other"))["storyline"].n_unique() <= 8
    second = room.report(articles + running(room, [3], each=1), first)
    assert second.table("storylines", "members")["strand"].drop_nulls().n_unique() == len(EVENTS)
    before, now = (places(made, "storyline", "storylines") for made in (first, second))
    assert all(before[e].most_common(1)[0][0] == now[e].most_common(1)[0][0] for e in EVENTS[:6])


def test_a_record_that_two_files_hold_is_counted_once(room):
    articles = running(room, each=1)
    made = room.report(articles)
    twice = Inputs(
        room.store, {**made.refs, **{name: 2 * made.refs[name] for name in ("vocabulary", "filter")}}
    )
    [again] = REPORT["bags"].works(Known(twice.refs, {}, {}), Settings(language="en"))
    assert again.make(room.store).files == made.refs["bags"][0].files


def test_results_do_not_depend_on_how_the_work_is_cut(room, monkeypatch):
    articles = running(room, each=4)
    whole = room.report(articles)
    monkeypatch.setattr(grouping, "ARTICLES", 8)
    monkeypatch.setattr(bags, "_ROWS", 50)
    monkeypatch.setattr(bags, "_ENTRIES", 1000)
    cut = room.report(articles)
    assert len(cut.refs["grouping"]) == 18 and min(ref.items for ref in cut.refs["grouping"]) == 0
    for stage in ("topics", "storylines", "stories"):
        assert cut.refs[stage][0].fingerprint == whole.refs[stage][0].fingerprint, stage


@pytest.fixture
def clusterings(monkeypatch):
    """How many articles each clustering had, where even a small window may have quiet nights."""
    monkeypatch.setattr(arrivals, "_LARGE", 50)
    find, sizes = blocks.find_storylines, []
    monkeypatch.setattr(blocks, "find_storylines", lambda *given: sizes.append(len(given[1])) or find(*given))
    return sizes


def first_edition(room, articles):
    return room.report(articles, Inputs(room.store, {"memory": [room.keep()]}))


def column(made, stage, name):
    return dict(made.table(stage, "members").select("record", name).rows())


@pytest.mark.parametrize("block", [communities.BLOCK, 130])
def test_a_quiet_night_places_its_new_articles_and_moves_no_other(
    room, places, clusterings, monkeypatch, block
):
    monkeypatch.setattr(communities, "BLOCK", block)
    articles = running(room)
    first = first_edition(room, articles)
    clusterings.clear()
    news = room.write("news", 3, EVENTS[0], day=3) + room.write("news", 8, "strike", day=3)
    second = room.report(articles[2:] + news, first)
    before, now = (column(made, "storylines", "storyline") for made in (first, second))
    assert clusterings == []
    assert all(now[article["record"]] == before[article["record"]] for article in articles[2:])
    usual = places(first, "storyline", "storylines")[EVENTS[0]].most_common(1)[0][0]
    assert {now[article["record"]] for article in news[:3]} == {usual}
    [strike] = places(second, "storyline", "storylines")["strike"]
    assert strike not in before.values()


def test_a_large_development_on_a_quiet_night_is_in_one_storyline_though_its_neighbours_are_all_new(
    room, places, clusterings
):
    articles = running(room, each=14)
    first = first_edition(room, articles)
    news = room.write("news", 24, EVENTS[0], day=3)
    for article in news:
        article["words"] += [f"verdict{n}x" for n in range(8)]
    second = room.report(articles + news, first)
    lines = column(second, "storylines", "storyline")
    [line] = {lines[article["record"]] for article in news}
    assert clusterings == [504] and not line.endswith("other")


def test_a_new_affair_founds_a_storyline_on_a_quiet_night_though_it_has_kin(
    room, places, clusterings, monkeypatch
):
    # Real affairs are seldom as plainly marked as these, and then no later cut sets them apart.
    monkeypatch.setattr(arrivals, "parted", lambda labels, *_, **__: labels)
    articles = running(room, each=14)
    first = first_edition(room, articles)
    news = room.write("news", 24, "strike", day=3)
    for article in news:
        article["words"] += [f"{EVENTS[0]}{n}x" for n in room.rng.integers(12, size=36)]
    second = room.report(articles + news, first)
    [strike] = places(second, "storyline", "storylines")["strike"]
    assert not strike.endswith("other")
    assert (
        clusterings == [504] and second.table("storylines", "outline").filter(id=strike)["size"].item() == 24
    )


def test_a_night_that_fills_a_block_is_not_quiet_however_large_the_window(
    room, places, clusterings, monkeypatch
):
    monkeypatch.setattr(communities, "BLOCK", 130)
    monkeypatch.setattr(arrivals, "_MOST_NEW", 13)
    articles = running(room)
    first = first_edition(room, articles)
    clusterings.clear()
    room.report(articles + room.write("news", 15, "strike", day=3), first)
    assert clusterings == [125, 125, 125]


def test_an_affair_that_gathers_over_quiet_nights_founds_a_storyline(room, places, clusterings):
    articles = running(room)
    made = first_edition(room, articles)
    for day in (3, 4):
        articles += room.write("news", 3, "strike", day=day)
        made = room.report(articles, made)
    [strike] = places(made, "storyline", "storylines")["strike"]
    assert clusterings == [360] and made.table("storylines", "outline").filter(id=strike)["size"].item() == 6


def test_a_storyline_whose_articles_have_nearly_all_left_ends_on_a_quiet_night(room, places, clusterings):
    articles = running(room) + room.write("news", 6, "strike")
    first = first_edition(room, articles)
    second = room.report(articles[:-5], first)
    ends = [list(places(made, "storyline", "storylines")["strike"]) for made in (first, second)]
    assert clusterings == [366] and [name.endswith("other") for [name] in ends] == [False, True]


@pytest.mark.slow
def test_all_are_clustered_again_after_a_busy_night_many_quiet_ones_or_another_grain(room, clusterings):
    articles = running(room)
    made = first_edition(room, articles)
    for night in range(8):
        articles = articles[12:] + running(room, [3 + night], each=1)
        made = room.report(articles, made)
        assert len(clusterings) == 1 + (night >= 6) or night == 5  # the sixth makes a fifth, but for rounding
    room.report(articles + running(room, [11], each=2), made)
    room.report(articles, made, storylines={"grain": 2})
    assert clusterings == [360, 360, 384, 360]


def test_a_storyline_with_no_new_or_lost_article_keeps_its_stories_and_keywords(
    room, clusterings, monkeypatch
):
    articles = running(room)
    first = first_edition(room, articles)
    group, grouped = dividing.group_stories, []
    monkeypatch.setattr(
        dividing, "group_stories", lambda *given: grouped.append(len(given[1])) or group(*given)
    )
    second = room.report(articles + room.write("news", 4, EVENTS[0], day=3), first)
    lines = column(second, "storylines", "storyline")
    touched = {line for record, line in lines.items() if record not in column(first, "stories", "story")}
    assert sorted(grouped) == sorted(Counter(lines.values())[line] for line in touched) and len(touched) == 1
    for name in ("story", "centrality"):
        before, now = (column(made, "stories", name) for made in (first, second))
        assert all(now[record] == before[record] for record in before if lines[record] not in touched)
    before, now = (
        made.table("storylines", "memory_storylines").filter(~pl.col("id").is_in(touched))
        for made in (first, second)
    )
    assert now.height == len(EVENTS) - 1 and now.equals(before)


def test_a_quiet_night_fits_no_topics_and_puts_new_articles_in_theirs(room, places, monkeypatch):
    themes = ("farming", "music", "chess")
    articles = [article for theme in themes for article in room.write(theme, 40)]
    first = room.report(articles, topics={"k": 3})
    monkeypatch.delattr(lda, "topic_shares")
    second = room.report(articles + [room.write(theme, 1)[0] for theme in themes], first, topics={"k": 3})
    assert places(second) == {theme: dict.fromkeys(own, 41) for theme, own in places(first).items()}
    before, now = (column(made, "topics", "probability") for made in (first, second))
    assert before.items() <= now.items() and min(now.values()) > 0.5
