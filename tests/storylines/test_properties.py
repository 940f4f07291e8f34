"""What holds of the grouping whatever the articles."""

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array

from conspectus.analysis.storylines import communities
from conspectus.analysis.storylines import stories as grouping
from conspectus.analysis.storylines.blocks import joined, pooled
from conspectus.analysis.storylines.communities import find_storylines
from conspectus.analysis.storylines.ids import heirs_by_articles, issue
from conspectus.analysis.storylines.neighbours import nearest, subject_vectors
from conspectus.analysis.storylines.placement import place
from conspectus.analysis.topics.bags import compact, document_frequency, inverse_frequency
from conspectus.settings.topics import Stories

SEEDS = st.integers(0, 9999)


def counts_of(subjects, rng):
    """For each article, 25 draws from its subject's 12 stems and 25 from 300 everyday ones."""
    counts = np.zeros((len(subjects), 300 + 12 * (max(subjects) + 1)), np.float32)
    for row, subject in zip(counts, subjects, strict=True):
        np.add.at(row, [*rng.integers(300, size=25), *(300 + 12 * subject + rng.integers(12, size=25))], 1)
    return csr_array(counts)


def together(labels):
    return (labels[:, None] == labels).tolist()


@given(SEEDS, st.integers(1, 40))
def test_neighbours_are_the_most_alike_others(seed, n):
    rng = np.random.default_rng(seed)
    vectors = subject_vectors(counts_of(rng.integers(4, size=n), rng))
    cosines = (vectors @ vectors.T).toarray() * (1 - np.eye(n))
    found = nearest(vectors, 4).toarray()
    assert np.sort(found)[:, -4:] == pytest.approx(np.sort(cosines)[:, -4:], abs=1e-5)
    assert (np.count_nonzero(found, axis=1) <= 4).all() and not found.diagonal().any()


@given(SEEDS, st.integers(1, 40))
def test_some_rows_have_the_same_neighbours_as_in_a_whole_search(seed, n):
    rng = np.random.default_rng(seed)
    vectors, asked = subject_vectors(counts_of(rng.integers(4, size=n), rng)), rng.random(n) < 0.3
    found = nearest(vectors, 4, np.flatnonzero(asked)).toarray()
    assert (found == nearest(vectors, 4).toarray() * asked[:, None]).all()


def test_articles_that_are_all_equally_alike_have_no_more_neighbours_than_others():
    found = nearest(subject_vectors(csr_array(np.ones((12, 3), np.float32))), 4)
    assert set(np.diff(found.indptr)) <= {4, 5}  # five if the tie leaves out the article itself


@given(SEEDS, st.lists(st.integers(6, 15), min_size=4, max_size=10))
def test_distinct_subjects_are_never_one_storyline_and_most_are_whole(seed, sizes):
    subjects = np.repeat(np.arange(len(sizes)), sizes)
    vectors = subject_vectors(counts_of(subjects, np.random.default_rng(seed)))
    lines = find_storylines(vectors, np.full(len(subjects), -1), 1, seed)
    assert len(set(zip(lines[lines >= 0], subjects[lines >= 0], strict=True))) == lines.max() + 1
    assert np.mean(lines < 0) <= 0.1 and lines.max() < 1.5 * len(sizes)


@pytest.mark.parametrize("seed", range(3))
def test_storylines_are_bounded_in_number_and_the_largest_stay_whole(seed, monkeypatch):
    subjects = np.repeat(np.arange(40), [18] * 6 + [8] * 34)
    vectors = subject_vectors(counts_of(subjects, np.random.default_rng(seed)))
    assert find_storylines(vectors, np.full(len(subjects), -1), 1, seed).max() >= 30
    monkeypatch.setattr(communities, "_MOST", 12)
    lines = find_storylines(vectors, np.full(len(subjects), -1), 1, seed)
    assert lines.max() < 12
    for subject in range(6):
        own = np.bincount(lines[subjects == subject] + 1).argmax() - 1
        assert set(subjects[lines == own]) == {subject} and np.sum(lines == own) >= 16


@pytest.mark.parametrize("sizes", [[12], [60], [60, 60], [100, 20, 20]])
def test_a_subject_that_is_all_alike_is_not_parted(sizes):
    subjects = np.repeat(np.arange(len(sizes)), sizes)
    vectors = subject_vectors(counts_of(subjects, np.random.default_rng(0)))
    lines = find_storylines(vectors, np.full(len(subjects), -1), 1, 0)
    assert together(lines[lines >= 0]) == together(subjects[lines >= 0]) and np.mean(lines < 0) <= 0.05


@given(SEEDS, st.integers(1, 40), st.booleans())
def test_any_counts_get_labels_without_gaps(seed, n, carried):
    rng = np.random.default_rng(seed)
    counts = csr_array(rng.poisson(rng.choice([0, 0.02, 0.3], (n, 1)), (n, 60)).astype(np.float32))
    earlier = rng.integers(-1, 4 if carried else 0, n)
    lines = find_storylines(subject_vectors(counts), earlier, 1, seed)
    assert len(lines) == n and set(lines) - {-1} == set(range(lines.max() + 1))


@given(SEEDS, st.integers(2, 60), st.booleans())
def test_joining_blocks_never_parts_a_group_nor_takes_in_a_stray(seed, n, carried):
    rng = np.random.default_rng(seed)
    counts = csr_array(rng.poisson(rng.choice([0, 0.02, 0.3], (n, 1)), (n, 60)).astype(np.float32))
    vectors, labels = subject_vectors(counts), compact(np.append(0, rng.integers(-1, 9, n - 1)))
    strands = joined(labels, labels % rng.integers(1, 4), vectors)
    assert len(set(zip(labels, strands, strict=True))) == len(set(labels))
    assert ((strands < 0) == (labels < 0)).all()
    lines = pooled(strands, vectors, rng.integers(-1, 4 if carried else 0, n), 1, seed)
    assert together(lines) == together(strands)


@given(SEEDS, st.integers(1, 30), st.booleans())
def test_a_storyline_is_placed_whole_and_on_request_every_topic_is_a_section(seed, n, every_topic):
    rng = np.random.default_rng(seed)
    found, topics = compact(rng.integers(-1, rng.integers(0, 6), n)), compact(rng.integers(5, size=n))
    found[0] = found.max().clip(0)
    found = compact(found)
    lines, sections = place(found, topics, rng.integers(-1, topics.max() + 1, n), every_topic=every_topic)
    assert len(set(zip(lines[lines >= 0], sections[lines >= 0], strict=True))) == lines.max() + 1
    assert set(sections) == set(topics) if every_topic else set(sections) <= set(topics)
    assert every_topic or (lines == found).all()


@pytest.mark.parametrize(("held", "earlier", "home"), [(6, -1, 1), (6, 0, 0), (9, 0, 0)])
def test_a_storyline_goes_with_most_of_its_articles_but_does_not_move_for_little(held, earlier, home):
    topics, lines = np.repeat([0, 0, 1], [3, 5, held]), np.repeat([0, 1], [3, 5 + held])
    _, sections = place(lines, topics, np.full_like(topics, earlier), every_topic=False)
    assert set(sections[lines == 1]) == {home}


def test_a_section_that_keeps_its_storylines_keeps_its_id():
    topics = np.repeat([0, 1], [2, 9])
    _, sections = place(np.zeros_like(topics), topics, np.zeros_like(topics), every_topic=False)
    assert set(sections) == {0}


@pytest.mark.parametrize("block", [4, 16, grouping.BLOCK])
@pytest.mark.parametrize("seed", range(12))
def test_a_story_keeps_to_one_event_and_one_time(seed, block):
    rng = np.random.default_rng(seed)
    subjects, years = rng.integers(4, size=40), rng.integers(2, size=40)
    counts = counts_of(subjects, rng)
    vectors = grouping.story_vectors(counts, inverse_frequency(document_frequency(counts), 40))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(grouping, "BLOCK", block)
        stories = grouping.group_stories(vectors, 365.0 * years, Stories(similarity=0.25))
    assert len(set(zip(stories, subjects, years, strict=True))) == stories.max() + 1
    if block > len(subjects):
        # By chance, an article may share too few words with the others on its event.
        assert stories.max() + 1 <= len(set(2 * subjects + years)) + 1


def test_the_larger_part_keeps_the_id_when_groups_split_or_merge():
    before = pl.DataFrame({"record": list("abcdef"), "key": ["s1", "s1", "s1", "s2", "s3", "s3"]})
    now = pl.DataFrame({"record": list("abcdefg"), "group": [0, 1, 1, 2, 2, 2, 3]})
    ids, counter = issue(range(4), heirs_by_articles(now, before), "s", pl.DataFrame({"issued": [7]}))
    assert (ids, counter.item()) == ({0: "s8", 1: "s1", 2: "s3", 3: "s9"}, 9)
