import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from conspectus.analysis.summarize import wordrank
from conspectus.analysis.summarize.api import summarize_document
from conspectus.analysis.summarize.documents import summarize_texts, summary_tables
from conspectus.errors import InputError
from conspectus.languages.english import ENGLISH
from conspectus.settings.models import Models
from conspectus.settings.summarize import Summarize
from tests import newsroom

ARTICLES = [row["text"] for row in newsroom.articles()]


def test_structure_prior_of_the_method():
    counts = wordrank.node_counts(np.array([0, 1, 1, 2, 2]), np.array([0, 0, 1, 1, 2]), (3, 3))
    assert wordrank.structure_prior(counts) == pytest.approx([0.30, 0.45, 0.25])


def test_each_kind_of_edge_sums_to_one():
    cosines = np.array([[1, 0.1, 0.8], [0.1, 1, 0.2], [0.8, 0.2, 1]], np.float32)
    weights = wordrank.word_graph(np.array([0, 1, 0, 1, 2, 2]), np.array([0, 0, 0, 1, 1, 1]), cosines, 0.6)
    assert weights == pytest.approx(np.array([[0, 1 / 3, 1 / 2], [1 / 3, 0, 1 / 6], [1 / 2, 1 / 6, 0]]))


def test_pagerank_is_the_fixed_point_when_isolated_nodes_restart_at_the_prior():
    weights = np.array([[0, 2, 1, 0], [2, 0, 0, 0], [1, 0, 0, 0], [0, 0, 0, 0]], np.float32)
    prior = np.array([0.1, 0.2, 0.3, 0.4])
    moves = np.vstack([weights[:3] / weights[:3].sum(axis=1, keepdims=True), prior])
    ranks = wordrank.pagerank(weights, prior)
    assert ranks == pytest.approx(0.85 * ranks @ moves + 0.15 * prior, abs=1e-6)


def test_salience_is_softplus_of_ranks_with_mean_one():
    salience = wordrank.salience(np.array([[2, 0], [1, 1]]), np.array([0.75, 0.25]), 1).sum(axis=1)
    assert salience == pytest.approx([np.log1p(np.exp(1.5)), np.log1p(np.exp(1.5)) + np.log1p(np.exp(0.5))])


def test_relaxed_wmd_takes_the_longer_direction():
    distances = wordrank.relaxed_wmd(np.array([[1, 0], [1, 1]]), np.eye(2))
    assert distances == pytest.approx(np.array([[0, 0.5], [0.5, 0]]) * 2**0.5)


def test_subtopics_are_found():
    truth = np.arange(10) % 3
    groups = wordrank.subtopics(1.3 * (truth[:, None] != truth))
    assert ((groups[:, None] == groups) == (truth[:, None] == truth)).all()


@pytest.mark.parametrize(("diversity", "chosen"), [(1, [0, 3, 1]), (0, [0, 1, 2])])
def test_subtopics_take_turns(diversity, chosen):
    scores, groups = np.diag([9, 8, 7, 0.1]), np.array([0, 0, 0, 1])
    assert wordrank.take_turns(scores, np.full(4, 10), groups, 35, Summarize(diversity=diversity)) == chosen


@pytest.mark.parametrize(("repetition", "chosen"), [(1, [0, 1]), (0.4, [0, 2])])
def test_words_already_chosen_count_for_less(repetition, chosen):
    scores, options = np.array([[9.0, 0], [8, 0], [0, 5]]), Summarize(repetition=repetition)
    assert wordrank.take_turns(scores, np.full(3, 10), np.zeros(3), 20, options) == chosen


@given(st.sampled_from(ARTICLES), st.floats(0.01, 1))
def test_a_summary_is_verbatim_ordered_and_within_its_ratio(text, ratio):
    summary = summarize_document(text, ratio)
    places = [text.index(sentence) for sentence in summary]
    assert places and places == sorted(set(places))
    assert len(summary) == 1 or len(" ".join(summary).split()) <= ratio * len(text.split())


def test_a_summary_does_not_depend_on_its_batch():
    together = list(summarize_texts(ARTICLES[:9], Summarize(), Models(), ENGLISH))
    assert together[8:] == list(summarize_texts(ARTICLES[8:9], Summarize(), Models(), ENGLISH))


def test_a_shard_whose_articles_are_all_set_aside_has_empty_tables():
    articles = pl.DataFrame(schema=dict.fromkeys(["record", "title", "text"], pl.String))
    tables = summary_tables(articles, Summarize(), Models(), ENGLISH)
    assert [table.height for table in tables.values()] == [0, 0, 0]


def test_the_part_of_speech_filter_ranks_no_adverbs():
    text = (
        "Slowly, quietly, sadly, gently, softly, calmly, warmly.\n\n"
        "The harbour board of the town bought a new ferry for the island."
    )
    summaries = (
        summarize_texts([text], Summarize(part_of_speech=on), Models(), ENGLISH) for on in (False, True)
    )
    assert [next(summary).chosen for summary in summaries] == [[0], [1]]


def test_a_very_long_article_is_summarized_throughout():
    text = "\n\n".join(ARTICLES * 3)
    (result,) = summarize_texts([text], Summarize(), Models(), ENGLISH)
    words = sum(len(text[slice(*result.spans[k])].split()) for k in result.chosen)
    assert 0.19 < words / len(text.split()) <= 0.2
    assert result.chosen[-1] > 0.8 * len(result.spans)


@pytest.mark.parametrize(
    "text",
    [
        "It is what it is. So it was.",
        "12 34",
        "river " * 400,
        ARTICLES[0].upper(),
        "(AP) - ",
        "A dam \ud83d broke.",
    ],
)
def test_odd_texts_get_a_summary(text):
    summary = summarize_document(text)
    assert summary and all(sentence and sentence in text for sentence in summary)


def test_blank_text_and_datelines():
    assert summarize_document(" \n") == []
    assert summarize_document("(CNN)The dam broke at dawn on Monday.") == ["The dam broke at dawn on Monday."]


@pytest.mark.parametrize(
    ("text", "ratio"), [(None, 0.2), (["a"], 0.2), *(("a", r) for r in (0, 20, "1", np.nan, True))]
)
def test_bad_arguments_are_named(text, ratio):
    with pytest.raises(InputError, match="ratio" if text == "a" else "text"):
        summarize_document(text, ratio)
