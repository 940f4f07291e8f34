import random

import pytest

from conspectus.pipeline import advance
from conspectus.settings import Settings
from conspectus.settings.titles import Titles
from conspectus.store.artifact import Job, Output
from conspectus.store.store import Store
from conspectus.titles.evidence import is_cut_from
from tests import newsroom

PUBLISHED = Titles(trimming="published", heading="headline", word_score="ratio")


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    store = Store(tmp_path_factory.mktemp("store"))

    def run(rows, titles=None, memory=None):
        path = newsroom.write(tmp_path_factory.mktemp("input") / "news.jsonl", rows)
        previous = None
        if memory is not None:
            previous = store.commit(Job("previous", 1, {}), Output(tables={"memory_headings": memory}))
        return advance(store, [str(path)], Settings(titles=titles or Titles()), "titles", previous=previous)

    return run


@pytest.mark.parametrize(
    ("count", "titles"), [(None, None), (None, PUBLISHED), (1, None), (1, PUBLISHED), (2, None)]
)
def test_every_paragraph_and_cluster_is_titled_with_evidence(run, count, titles):
    made = run(newsroom.articles()[:count], titles)
    headlines, headings = made.table("titles", "headlines"), made.table("titles", "headings")
    clusters = made.table("topics", "clusters")
    assert sorted(headlines["story"]) == sorted(set(made.table("digest", "sentences")["story"]))
    assert headings["cluster"].to_list() == clusters["id"].to_list()
    named = headings.filter(clusters["kind"] == "topic")
    assert named["title"].is_unique().all()
    texts = dict(made.table("filter", "articles", ["record", "text"]).rows())
    story_of = dict(made.table("stories", "members", ["id", "story"]).rows())
    for row in [*headlines.to_dicts(), *named.drop_nulls().to_dicts()]:
        assert texts[row["record"]][row["start"] : row["end"]] == row["text"]
        assert is_cut_from(row["headline"], row["text"])
    assert all(story_of[id] == story for story, id in headlines.select("story", "id").rows())


def test_the_published_title_is_the_headline(run):
    headed = run(newsroom.articles(), PUBLISHED).table("titles", "headings").drop_nulls()
    assert headed.height
    assert headed["title"].to_list() == headed["headline"].to_list()


def test_the_order_of_articles_does_not_matter(run):
    rows = newsroom.articles()
    shuffled = random.Random(1).sample(rows, len(rows))
    assert run(rows).refs["titles"][0].files == run(shuffled).refs["titles"][0].files


def test_a_remembered_heading_that_fits_is_kept(run):
    first = run(newsroom.articles())
    memory = first.table("titles", "memory_headings")
    reworded = memory.with_columns(text=memory["text"] + " news")
    titles = run(newsroom.articles(), memory=reworded).table("titles", "headings")["title"]
    assert any("news" in title for title in titles)
    assert not any("news" in title for title in first.table("titles", "headings")["title"])
