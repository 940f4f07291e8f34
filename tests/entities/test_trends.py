from datetime import date, timedelta

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import hypergeom

from conspectus.analysis.trends.fisher import chance_of_at_least, chance_of_at_most
from conspectus.analysis.trends.name_counts import group_articles, trend_table
from conspectus.analysis.trends.periods import assign_periods

START = date(2031, 3, 3)


def days(offsets):
    return pl.Series([None if n is None else START + timedelta(n) for n in offsets], dtype=pl.Date)


def test_tfidf_of_the_worked_example():
    articles = pl.DataFrame({"record": ["a", "b", "c"], "tokens": [100, 50, 80], "label": "news"})
    members, groups = group_articles(articles.with_columns(period=days([None] * 3)), [])
    totals = pl.DataFrame({"name": ["Peru"], "type": ["place"], "aliases": [["Peru"]]})
    counts = pl.DataFrame({"record": ["a", "b"], "name": "Peru", "mentions": [2, 1]})
    [row] = trend_table(totals, [counts], members, groups).to_dicts()
    assert (row["label"], row["mentions"], row["articles"]) == ("news", 3, 2)
    assert row["tfidf"] == pytest.approx(0.05151, abs=1e-5)


@pytest.mark.parametrize(
    ("span", "unit"), [(0, "day"), (30, "day"), (120, "week"), (900, "month"), (4000, "year")]
)
def test_the_unit_suits_the_range(span, unit):
    assert assign_periods(days([span * n // 40 for n in range(41)]))[2] == unit


def test_stray_dates_neither_set_the_unit_nor_stretch_the_axis():
    assigned, periods, unit = assign_periods(days([-20_000, *range(10), 3000, None]))
    assert (unit, periods) == ("day", days(range(10)).to_list())
    assert assigned.null_count() == 3


@pytest.mark.parametrize("unit", ["day", "week"])
def test_many_placeholder_dates_do_not_stretch_the_periods_that_were_asked_for(unit):
    assigned, periods, _ = assign_periods(days([-90_000] * 10 + [*range(14)] * 3), unit)
    assert (periods[0], len(periods), assigned.null_count()) == (START, 14 if unit == "day" else 2, 10)


def test_a_thin_early_tail_is_kept():
    assigned, periods, unit = assign_periods(days([0, *range(60, 160)]))
    assert (unit, periods[0], assigned.null_count()) == ("week", START, 0)


@given(st.lists(st.none() | st.dates(), max_size=30))
def test_periods_are_evenly_spaced_and_hold_every_assigned_day(dates):
    assigned, periods, _ = assign_periods(pl.Series(dates, dtype=pl.Date))
    assert set(assigned.drop_nulls()) <= set(periods)
    assert periods == sorted(set(periods))
    assert assigned.count() >= 0.75 * sum(day is not None for day in dates)


@pytest.mark.parametrize(
    ("total", "marked", "drawn"), [(1, 0, 1), (9, 9, 4), (20, 7, 16), (400, 30, 25), (300_000, 9000, 6000)]
)
def test_fishers_tails_are_scipys(total, marked, drawn):
    for hits in (0, 1, 3, 4, 7, 8, 25, 120, 180, 260):
        draw = total, marked, drawn
        assert chance_of_at_least(hits, *draw) == pytest.approx(
            hypergeom.sf(hits - 1, *draw), rel=1e-8, abs=1e-99
        )
        assert chance_of_at_most(hits, *draw) == pytest.approx(
            hypergeom.cdf(hits, *draw), rel=1e-8, abs=1e-99
        )
