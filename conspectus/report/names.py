"""The names that the report charts: their figures, and the charts made of them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import polars as pl

from conspectus.report import charts
from conspectus.report.model import Name, Names, Series
from conspectus.report.wording import MONTHS, counted, number, percent

TYPES = {"person": "People", "organization": "Organizations", "place": "Places"}
NAMES_PER_CHART = 5
MOST_LABELS = 20


@dataclass(frozen=True)
class Figures:
    """Charts that belong together, under one heading."""

    title: str
    note: str
    charts: list[charts.Bars] | list[charts.Lines] | list[charts.Grid]


def chosen_names(
    entities: pl.DataFrame, totals: pl.DataFrame, groups: pl.DataFrame, meta: Mapping[str, Any], each: int
) -> Names:
    """The first `each` names of every type and all tracked ones, by period and by the largest labels."""
    entities, groups = (table.with_columns(pl.col("period").cast(pl.String)) for table in (entities, groups))
    periods = dict(groups.drop_nulls("period").sort("period").select("period", "articles").rows())
    largest = groups.drop_nulls("label").sort(["articles", "label"], descending=[True, False])
    labels = dict(largest.head(MOST_LABELS).sort("label").select("label", "articles").rows())
    frequent = (pl.int_range(pl.len()).over("type") < each) & (pl.col("articles") > 0)
    items = []
    for total in (
        totals.with_columns(frequent=frequent).filter(pl.col("frequent") | pl.col("tracked")).to_dicts()
    ):
        rows = entities.filter(pl.col("name") == total["name"], pl.col("type").eq_missing(total["type"]))
        items.append(
            Name(**total, by_period=_series(rows, "period", periods), by_label=_series(rows, "label", labels))
        )
    unplaced = meta["undated"] + meta["stray_dates"]
    return Names(period=meta["period"], periods=periods, unplaced=unplaced, labels=labels, items=items)


def name_figures(names: Names) -> list[Figures]:
    """The most frequent names, then their trends and their spread over labels, where there is one to show."""
    ranked = {
        title: [name for name in names.items if name.frequent and name.type == kind]
        for kind, title in TYPES.items()
    }
    tracked = [name for name in names.items if name.tracked]
    sets = [
        (
            f"Tracked names{f' ({first // NAMES_PER_CHART + 1})' if first else ''}",
            tracked[first:][:NAMES_PER_CHART],
        )
        for first in range(0, len(tracked), NAMES_PER_CHART)
    ] + [(title, group[:NAMES_PER_CHART]) for title, group in ranked.items() if group]
    counts = [
        charts.bars(title, {name.name: name.articles for name in group})
        for title, group in (ranked | {"Tracked names": tracked}).items()
        if group
    ]
    figures = [Figures("Most frequent", "The number of articles that mention each name.", counts)]
    if len(names.periods) > 1:
        note = _explained(f"each {names.period}")
        if names.unplaced:
            note += (
                f" Not shown: {counted(names.unplaced, 'article')} with no date, or one far from the rest."
            )
        figures.append(Figures("Over time", note, _trends(names, sets)))
    if len(names.labels) > 1:
        note = _explained("each label")
        if len(names.labels) == MOST_LABELS:
            note += f" No more than the {MOST_LABELS} largest labels are shown."
        figures.append(Figures("By label", note, [c for named in sets for c in _grids(names, *named)]))
    return [figure for figure in figures if figure.charts]


def _series(rows: pl.DataFrame, column: str, sizes: dict[str, int]) -> Series:
    found = {
        key: (articles, tfidf) for key, articles, tfidf in rows.select(column, "articles", "tfidf").rows()
    }
    values = [(*found.get(key, (0, 0)), size) for key, size in sizes.items()]
    return Series(
        share=[round(articles / max(size, 1), 5) for articles, _, size in values],
        tfidf=[round(tfidf, 5) for _, tfidf, _ in values],
    )


def _explained(group: str) -> str:
    return (
        f"Share is the part of {group}’s articles that mention the name. "
        "TF-IDF adds up how much of each article the name takes, weighed by its rarity, "
        "so it also grows with the number of articles."
    )


def _trends(names: Names, sets: list[tuple[str, list[Name]]]) -> list[charts.Lines]:
    x = [_period_label(start, names.period, list(names.periods)) for start in names.periods]
    trends = []
    for title, group in sets:
        trends += [
            charts.lines(
                f"{title}: share of articles", x, {n.name: n.by_period.share for n in group}, _exact_percent
            ),
            charts.lines(f"{title}: TF-IDF", x, {n.name: n.by_period.tfidf for n in group}, number),
        ]
    volume = charts.lines(f"Articles per {names.period}", x, {"All articles": list(names.periods.values())})
    return [*trends, volume] if trends else []


def _grids(names: Names, title: str, group: list[Name]) -> list[charts.Grid]:
    labels = list(names.labels)
    return [
        charts.grid(
            f"{title}: share of articles", labels, {n.name: n.by_label.share for n in group}, percent
        ),
        charts.grid(f"{title}: TF-IDF", labels, {n.name: n.by_label.tfidf for n in group}, _score),
    ]


def _exact_percent(share: float) -> str:
    """An axis may step by less than one per cent."""
    return f"{number(round(100 * share, 3))}%"


def _score(tfidf: float) -> str:
    return "<0.01" if tfidf < 0.01 else f"{tfidf:,.{2 if tfidf < 10 else 0}f}"


def _period_label(start: str, period: str | None, starts: list[str]) -> str:
    if period == "year":
        return start[:4]
    month = MONTHS[int(start[5:7]) - 1][:3]
    if period == "month":
        return f"{month} {start[:4]}"
    label = f"{int(start[8:10])} {month}"
    return label if starts[0][:4] == starts[-1][:4] else f"{label} ’{start[2:4]}"
