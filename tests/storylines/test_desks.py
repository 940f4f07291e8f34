"""Sections as a paper's desks: where a storyline goes, which desks a report has, and that they hold still."""

from functools import partial

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array

from conspectus.analysis.headings.desks import are_apt, carried_on, plain_desks, suited_desks, widened
from conspectus.analysis.headings.desks_affinity import affinities, home_of, settings_of, subject_scores
from conspectus.analysis.headings.desks_list import desks, heading, lineage, places
from conspectus.analysis.storylines.placement import settled
from conspectus.analysis.storylines.sections import Articles, Layout, by_desk
from conspectus.analysis.topics.keywords import Profiler
from conspectus.annotate.mentions import gazetteer
from conspectus.languages.english import ENGLISH
from conspectus.models.encoder import sentence_vectors
from conspectus.settings.models import Models
from tests import newsroom
from tests.storylines import corpora

KEYWORDS = {
    "Elections": "senator primary republican voters delegates iowa campaign",
    "Immigration": "deportation undocumented immigrants congress amnesty republicans",
    "Middle East": "syria rebels aleppo ceasefire shelling syrian",
    "Europe": "french presidential candidate election paris runoff",
    "Asia and the Pacific": "korea missile pyongyang launch washington sanctions",
    "Company results": "profit quarter revenues earnings shr net",
    "Commodities": "barley bushels harvest tonnes export",
    "Football": "striker league goals penalty referee germany",
    "Crime and courts": "stabbing detectives arrested jury manslaughter",
    "Accidents and weather": "blizzard snowfall forecasters roads gales",
}


def shares_of(*names):
    """A storyline for each name, wholly of that desk."""
    return np.array([[desk == name for desk in desks()] for name in names], float)


def suited(**sizes):
    names = [name.replace("_", " ") for name in sizes]
    return suited_desks(shares_of(*names), np.array(list(sizes.values())))


def test_a_storyline_goes_to_its_subject_or_if_it_is_foreign_politics_to_its_region():
    words = [{ENGLISH.stem(word): 0.4 for word in own.split()} for own in KEYWORDS.values()]
    spelling = {ENGLISH.stem(word): word for own in KEYWORDS.values() for word in own.split()}
    stems, sizes = np.array(sorted(spelling)), np.full(len(words), 10)
    settings = settings_of(csr_array([[own.get(key, 0) / 2 for key in stems] for own in words]), stems)
    model = Models().vectors
    scores = subject_scores(
        words, spelling, np.eye(len(words)), model, partial(sentence_vectors, model=model)
    )
    home = home_of(scores, settings, sizes, None)
    shares = affinities(scores, settings, sizes, home)
    assert [list(desks())[at] for at in shares.argmax(axis=1)] == list(KEYWORDS)
    assert heading("Politics", home) == "US politics" and np.allclose(shares.sum(axis=1), 1)


def test_the_shipped_lists_agree():
    order = list(desks())
    assert all(order.index(up) <= order.index(name) for name in order for up in lineage(name))
    assert all("World" in lineage(place.desk) for place in places().values())
    assert {name for place in places().values() for name in place.countries} <= {*gazetteer.places().values()}


def test_sides_are_gathered_unless_their_desk_is_crowded():
    rest = {"Music": 12, "Film_and_television": 12, "Football": 12, "Tennis": 12, "Society": 24}
    broad = {"Arts and entertainment", "Sport", "Society"}
    assert set(suited(Markets=10, Commodities=10, **rest)) == {"Business", *broad}
    assert set(suited(Markets=40, Commodities=40, **rest)) == {"Markets", "Commodities", *broad}


def test_a_side_that_is_all_of_its_desk_names_the_section():
    assert set(suited(Technology=20, Society=20, Sport=20)) == {"Technology", "Society", "Sport"}


def test_a_slight_desk_closes_only_if_its_storylines_can_go_elsewhere():
    shares, sizes = shares_of("Companies", "Society", "Sport", "Music"), np.array([50, 50, 1, 1])
    shares[3] = 0.7 * shares[3] + 0.3 * shares[0]
    assert set(suited_desks(shares, sizes)) == {"Companies", "Society", "Sport"}


@pytest.mark.parametrize(("health", "apt"), [(30, True), (300, False)])
def test_a_corpus_on_one_subject_has_no_desks(health, apt):
    shares, sizes = shares_of("Health", "Sport", "Economy"), np.array([health, 30, 30])
    assert are_apt(shares, sizes, suited_desks(shares, sizes)) == apt


def test_a_topic_is_named_as_a_desk_only_if_it_is_that_desk():
    shares = shares_of("Football", "Tennis", "Music", "Economy")
    counts = np.array([[10, 0], [10, 0], [0, 10], [0, 10]])
    assert plain_desks(shares, counts, {}) == {0: "Sport"}


def test_a_new_side_takes_new_storylines_rather_than_old_ones():
    shares, sizes = shares_of("Markets", "Commodities", "Sport"), np.array([40, 40, 40])
    earlier = ["Business", "Sport"]
    assert carried_on(shares, sizes, sizes, earlier) == earlier
    assert carried_on(shares, sizes, np.array([40, 0, 40]), earlier) == [*earlier, "Commodities"]


def test_a_small_side_widens_rather_than_stand_beside_its_desk():
    shares, sizes = shares_of("Tennis", "Football", "Rugby", "Economy"), np.array([2, 8, 8, 80])
    assert widened(shares, sizes, {"t1": "Economy", "t2": "Tennis"}) == {"t1": "Economy", "t2": "Sport"}


@pytest.mark.parametrize(("size", "suits", "home"), [(5, 0.3, 0), (5, 0.01, 1), (50, 0.01, 0)])
def test_a_storyline_moves_if_plainly_misplaced_and_the_night_has_room(size, suits, home):
    before = np.array([[size, 0], [100, 0]])
    assert settled(np.array([[suits * size, size], [100, 0]]), before).tolist() == [home, 0]


def night(shares, sizes, earlier, last):
    lines = np.repeat(np.arange(len(sizes)), sizes)
    earlier = pl.Series([*earlier, *[None] * (len(lines) - len(earlier))], dtype=pl.String)
    vectors = csr_array(np.eye(len(sizes))[lines])
    return by_desk(Articles(lines, earlier, earlier, Profiler(vectors, np.array([]))), last, shares, None)


@given(st.integers(0, 1000))
def test_whatever_comes_nine_in_ten_articles_keep_their_section_and_no_id_is_used_again(seed):
    rng = np.random.default_rng(seed)
    sizes, sections, last, gone = rng.integers(2, 20, 40), [], Layout({}), set()
    for count in (3, 8, 20, 40):
        placed = night(rng.dirichlet([0.02] * len(desks()), count), sizes[:count], sections, last)
        now = placed.sections.to_list()
        assert sum(then == own for then, own in zip(sections, now, strict=False)) >= 0.9 * len(sections)
        assert not gone & set(now) and len(set(placed.desks.values())) == len(set(now))
        gone |= set(sections) - set(now)
        sections, last = now, placed.layout


def test_the_sections_of_a_release_hand_their_ids_to_desks():
    shares, earlier = shares_of("Sport", "Society", "Economy"), ["t4"] * 10 + ["t2"] * 15
    placed = night(shares, np.array([10, 10, 5]), earlier, Layout({}, issued=6))
    assert placed.desks == {"t4": "Sport", "t2": "Society", "t7": "Economy"}
    assert placed.sections.to_list() == ["t4"] * 10 + ["t2"] * 10 + ["t7"] * 5


def desk_of(told, event):
    clusters = told.made.table("storylines", "outline")
    section = told.articles.filter(pl.col("id").str.starts_with(event))["section"][0]
    return clusters.filter(id=section)["desk"].item()


def test_a_general_feed_has_desks_numbered_from_the_largest(general):
    themes = {"weather-00": "Accidents and weather", "business-03": "Business", "sport-06": "Sport"}
    assert all(broad in lineage(desk_of(general, event)) for event, broad in themes.items())
    sizes = dict(general.articles["section"].drop_nulls().value_counts().rows())
    assert [sizes[f"t{n + 1}"] for n in range(len(sizes))] == sorted(sizes.values(), reverse=True)


@pytest.mark.slow
def test_an_edition_keeps_its_desks_when_another_comes(tell):
    rows = [row for row in newsroom.articles() if not row["id"].startswith("sport")] + corpora.strike()
    first = tell(rows)
    second = tell(newsroom.articles() + corpora.strike(), previous=first.memory())
    assert first.column("section").items() <= second.column("section").items()
    assert "Sport" in lineage(desk_of(second, "sport-06"))
