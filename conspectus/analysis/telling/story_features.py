"""What the story ranker sees: the articles on a story, the mentions of its day, and its best sentence."""

from typing import NamedTuple

import numpy as np
import polars as pl

from conspectus.analysis.telling.dossier import Dossier

_OF_THE_BEST = (
    *(
        "entry",
        "statement",
        "about",
        "echoed",
        "titled",
        "subject_first",
        "forward",
        "personal",
        "attributed",
    ),
    *("sudden", "central", "named", "lead", "pairs_after", "stems_before", "stems_burst"),
)
_WEEK, _MONTH, _EVER = 7, 30, 10**6


class _Dated(NamedTuple):
    """Weights in the order of their days."""

    days: np.ndarray
    weights: np.ndarray

    def only(self, kept: np.ndarray) -> "_Dated":
        return _Dated(self.days[kept], self.weights[kept])


def story_features(
    dossier: Dossier, own: pl.DataFrame, pool: pl.DataFrame, named: pl.DataFrame, *, whole_days: bool
) -> pl.DataFrame:
    """A row for each `pool` that has a sentence, with its `day`.

    `own` has the features of all sentences. `pool` has those of the pooled ones, with their `entry` and `statement`
    scores. `named` holds the days that the articles name.
    """
    articles = _weighed(dossier, own)
    sentences = dossier.sentences.select("article", "day")[pool["sentence"]]
    pool = pool.hstack(sentences).with_columns(weight=articles["weight"].gather(sentences["article"]))
    at_home = pl.col("lead") > 0
    best = pl.all().sort_by("entry", "sentence", descending=[True, False]).first()
    stories = (
        pool.group_by("pool")
        .agg(
            best,
            articles=pl.col("weight").filter(at_home).sort().sum(),
            leads=(pl.col("subject_first") * pl.col("weight")).filter(at_home).sort().sum(),
            naming=(pl.col("subject_first") * pl.col("named")).sort().sum(),
            namers=pl.col("named").sum(),
        )
        .sort("pool")
        .join(
            dossier.sentences.filter("named").group_by("day").len("all"),
            on="day",
            how="left",
            maintain_order="left",
        )
        # A story has as much of its day's mentions as it has of the sentences that name the day.
        .with_columns(part=(pl.col("namers") + 0.5) / (pl.col("all").fill_null(0) + 0.5))
    )
    days, part = stories["day"].cast(pl.Float64).to_numpy(), stories["part"].clip(0, 1).to_numpy()
    mentions, lag = _mentions(dossier, own, named, articles)
    dated = articles.drop_nulls("day").sort("day", maintain_order=True)
    news = _Dated(dated["day"].to_numpy(), dated["about"].to_numpy() * dated["weight"].to_numpy())
    everyone = _Dated(news.days, np.ones(dated.height))
    on_day = {
        "mentions": _Dated(mentions.days, np.ones(len(lag))),
        "mentions_on_subject": mentions,
        "mentions_at_once": mentions.only((lag >= 0) & (lag <= 1)),
        "mentions_later": mentions.only(lag >= _WEEK),
        "mentions_ahead": mentions.only(lag < 0),
    }
    counts = {name: part * _between(table, days, 0, 0) for name, table in on_day.items()} | {
        "mentions_around": _between(mentions, days, -3, -1) + _between(mentions, days, 1, 3),
        "week_before": _between(news, days, -_WEEK, -1),
        "next_day": _between(news, days, 1, 1),
        "week_after": _between(news, days, 1, _WEEK),
        "month": _between(news, days, -_MONTH, _MONTH),
    }
    return stories.select(
        "pool",
        "day",
        *_OF_THE_BEST,
        pl.col("articles", "leads", "naming").log1p(),
        # The period of a timeline was chosen for its subject. A storyline's first and last articles are often strays.
        opens=whole_days * np.exp(-_between(everyone, days, -_EVER, -1) / 2),
        closes=whole_days * np.exp(-_between(everyone, days, 1, _EVER) / 2),
        **{name: np.log1p(values.clip(0)) for name, values in counts.items()},
    )


def _weighed(dossier: Dossier, own: pl.DataFrame) -> pl.DataFrame:
    """The articles with how far each is `about` the subject."""
    about = np.zeros(dossier.articles.height)
    about[dossier.owners] = own.select(pl.col("about").clip(0, 1) * (0.3 + 0.7 * pl.col("opens_on_subject")))[
        "about"
    ]
    return dossier.articles.select("record", "day", "published", "weight", about=about).with_row_index(
        "article"
    )


def _mentions(
    dossier: Dossier, own: pl.DataFrame, named: pl.DataFrame, articles: pl.DataFrame
) -> tuple[_Dated, np.ndarray]:
    """For each article and day that it names, a weight for being on the subject, and the days since then."""
    places = dossier.sentences.select(
        pl.col("article").cast(pl.UInt32), sentence="number", subject=own["subject"]
    )
    found = (
        named.join(articles.drop("day"), on="record")
        .join(places, on=["article", "sentence"])
        .group_by("article", "day")
        .agg(pl.col("subject").max(), pl.col("published", "about").first())
        .drop_nulls("day")
        .sort("day", "article")
        .select(
            "day",
            lag=pl.col("published") - pl.col("day"),
            weight=0.7 * pl.col("subject") + 0.3 * pl.col("about"),
        )
    )
    return _Dated(found["day"].to_numpy(), found["weight"].to_numpy()), found["lag"].to_numpy()


def _between(dated: _Dated, days: np.ndarray, first: int, last: int) -> np.ndarray:
    """The weight of what is dated so many days after each of `days`. It is 0 for an unknown day."""
    known, running = dated.days, np.append(0, np.cumsum(dated.weights))
    return (
        running[np.searchsorted(known, days + last, "right")] - running[np.searchsorted(known, days + first)]
    )
