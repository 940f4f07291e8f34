import numpy as np
import polars as pl
import pytest
from gensim.test.utils import datapath

from conspectus.analysis.topics.agreement import one_to_one_f1
from conspectus.analysis.topics.cluster import Cluster
from conspectus.analysis.topics.outline import outline
from conspectus.pipeline import advance
from conspectus.settings import Settings
from conspectus.settings.topics import Topics
from conspectus.store.store import Store

TOP_DOWN = {"enabled": False}
BOTH_WAYS = pytest.mark.parametrize("stories", [{}, TOP_DOWN], ids=["storylines", "top-down"])


def check_tree(report, articles):
    check_clusters(report.table("topics", "clusters"), report.table("topics", "members"), articles)
    clusters, stories = report.table("stories", "outline"), report.table("stories", "stories")
    check_clusters(clusters, report.table("storylines", "members").rename({"storyline": "leaf"}), articles)
    assert sorted(stories.filter(rank=0)["storyline"]) == sorted(clusters.filter("leaf")["id"])
    assert stories["articles"].sum() == articles


def check_clusters(clusters, members, articles):
    leaves = clusters.filter("leaf")
    assert clusters["id"].is_unique().all()
    assert members["id"].n_unique() == members.height == articles
    assert members["probability"].is_between(0, 1).all()
    assert dict(members["leaf"].value_counts().rows()) == dict(leaves.select("id", "size").rows())
    for name, size in clusters.filter(~pl.col("leaf")).select("id", "size").rows():
        assert clusters.filter(parent=name)["size"].sum() == size


@pytest.mark.parametrize(
    "topics",
    [
        {},
        {"text": "summaries"},
        {"method": "spectral"},
        {"method": "spectral", "text": "summaries"},
        {"start": "random", "passes": 20},
    ],
)
def test_each_method_finds_the_themes(room, topics):
    articles = room.write("farming", 39) + room.write("music", 25)
    report = room.report(articles, topics={"k": 2, **topics})
    check_tree(report, 64)
    members = report.table("topics", "members")
    assert one_to_one_f1([name[:4] for name in members["id"]], members["topic"]) > 0.9
    first = report.table("topics", "clusters")["keywords"][0]
    assert sum(word.startswith("farming") and word.endswith("xs") for word in first) >= 7


@pytest.mark.slow
@pytest.mark.parametrize("method", ["lda", "spectral"])
def test_articles_outside_the_sample_are_assigned(room, places, method):
    articles = room.write("farming", 400) + room.write("music", 400)
    report = room.report(articles, topics={"k": 2, "sample": 600, "split_above": 500, "method": method})
    assert sorted(dict(held).popitem() for held in places(report).values()) == [("t1", 400), ("t2", 400)]


def test_large_topic_splits_into_its_subthemes(room, places):
    articles = room.write("sport tennis", 40) + room.write("sport rowing", 30) + room.write("music", 45)
    report = room.report(articles, topics={"k": 2, "split_above": 50}, stories=TOP_DOWN)
    assert places(report, "subsection") == {
        "sport tennis": {"t1-1": 40},
        "sport rowing": {"t1-2": 30},
        "music": {None: 45},
    }


def test_with_storylines_a_large_topic_is_not_split(room):
    articles = room.write("sport tennis", 40) + room.write("sport rowing", 30) + room.write("music", 45)
    report = room.report(articles, topics={"k": 2, "split_above": 50})
    assert report.table("topics", "clusters").select("size", "leaf").rows() == [(70, True), (45, True)]


def test_without_stories_a_leaf_is_told_whole(room):
    report = room.report(
        room.write("farming", 30) + room.write("music", 30), topics={"k": 2}, stories=TOP_DOWN
    )
    assert report.table("stories", "stories").select("storyline", "articles").rows() == [
        ("t1", 30),
        ("t2", 30),
    ]


@pytest.mark.parametrize(("oversize", "leaves", "depth"), [("keep", 3, 2), ("cut", 4, 2), ("split", 4, 3)])
def test_subtopic_that_is_still_too_large(room, oversize, leaves, depth):
    articles = room.write("tennis", 60) + room.write("rowing", 20) + room.write("chess", 20)
    report = room.report(articles, topics={"k": 1, "split_above": 45, "oversize": oversize}, stories=TOP_DOWN)
    check_tree(report, 100)
    found = report.table("topics", "clusters").filter("leaf")
    assert (found.height, found["id"].str.count_matches("-").max() + 1) == (leaves, depth)


def test_cluster_that_will_not_split_is_cut_evenly(room):
    articles = room.write("x", 25, words=["same", "words"])
    report = room.report(articles, topics={"k": 1, "split_above": 10}, stories=TOP_DOWN)
    check_tree(report, 25)
    assert report.table("topics", "clusters")["size"].to_list() == [25, 9, 8, 8]


def section_ids(report):
    return report.table("stories", "outline").filter(pl.col("parent").is_null())["id"].to_list()


def test_minor_topics_come_last_under_other_topics(room):
    articles = [
        a for theme, n in [("farming", 30), ("music", 12), ("chess", 10)] for a in room.write(theme, n)
    ]
    report = room.report(articles, topics={"k": 3, "minor_below": 15, "score": "published"}, stories=TOP_DOWN)
    check_tree(report, 52)
    assert report.table("topics", "clusters").select("id", "parent", "kind", "minor").rows() == [
        ("t1", None, "topic", False),
        ("other", None, "other", False),
        ("t3", "other", "topic", True),
        ("t2", "other", "topic", True),
    ]
    chess = report.table("topics", "members").select("topic", "section", "subsection", "leaf").row(0)
    assert chess == ("t3", "other", "t3", "t3")
    assert section_ids(report) == ["t1", "other"]


@pytest.mark.parametrize(("sizes", "minor_below"), [([5, 4], 70), ([99, 1], None)])
def test_other_topics_is_neither_everything_nor_a_list_of_one(sizes, minor_below):
    children = [Cluster(np.arange(size), np.ones(size), f"t{size}") for size in sizes]
    root = Cluster(np.arange(sum(sizes)), np.ones(sum(sizes)), children=children)
    assert [len(entry.path) for entry in outline(root, Topics(minor_below=minor_below))] == [1, 1]


@pytest.mark.slow
@pytest.mark.parametrize("topics", [{}, {"method": "spectral"}, {"start": "random"}, {"k": 200}])
@pytest.mark.parametrize("n", [1, 2, 7, 10])
@BOTH_WAYS
def test_few_articles(room, n, topics, stories):
    articles = (room.write("x", 1, words=[]) + room.write("farming", 4) + room.write("music", 5))[:n]
    first = room.report(articles, topics=topics, stories=stories)
    check_tree(first, n)
    check_tree(room.report(articles + room.write("chess", 6), first, topics=topics, stories=stories), n + 6)
    assert first.table("topics", "members")["topic"].n_unique() <= max(1, n // 3)


@BOTH_WAYS
def test_order_and_shards_do_not_matter(room, stories):
    articles = room.write("farming", 50) + room.write("music", 45) + room.write("music", 6, "festival")
    one, other = (
        room.report(articles, stories=stories),
        room.report(articles[::-1], shards=3, stories=stories),
    )
    for stage in ("topics", "storylines", "stories"):
        assert one.refs[stage][0].fingerprint == other.refs[stage][0].fingerprint, stage


def test_site_text_does_not_make_a_story(room):
    footer = "zorp blick vant quorl drax plim snerk glot"
    articles = room.write("farming", 30) + room.write("music", 30)
    for article in articles[::15]:
        article.update(text=f"News. {footer} {footer}", words=article["words"] + footer.split() * 2)

    def stories(**given):
        return room.report(articles, **given).table("stories", "members")["story"].gather_every(15).n_unique()

    assert (stories(), stories(site_text=[footer])) == (1, 4)


@pytest.mark.slowest
@pytest.mark.parametrize(
    ("n", "least", "stories"),
    [
        (1, 1, {}),
        (2, 1, {}),
        (10, 1, {}),
        (300, 3, {}),
        (1, 1, TOP_DOWN),
        (2, 1, TOP_DOWN),
        (10, 2, TOP_DOWN),
        (300, 7, TOP_DOWN),
    ],
)
def test_real_news_gets_sections(tmp_path, n, least, stories):
    texts = pl.read_lines(datapath("lee_background.cor")).to_series().head(n)
    texts.alias("text").to_frame().write_ndjson(tmp_path / "news.jsonl")
    settings = Settings(stories=stories)
    report = advance(Store(tmp_path / "store"), [str(tmp_path / "news.jsonl")], settings, until="stories")
    check_tree(report, report.table("dedupe", "articles").filter(status="reported").height)
    assert len(section_ids(report)) >= least


@pytest.mark.slowest
def test_bbc_topics_match_its_sections(tmp_path, data):
    settings = Settings(topics=Topics(k=5))
    report = advance(Store(tmp_path), [str(data / "bbc-news.jsonl.gz")], settings, until="topics")
    members = report.table("topics", "members").join(report.table("dedupe", "articles"), on="id")
    assert one_to_one_f1(members["label"], members["topic"]) >= 0.96
