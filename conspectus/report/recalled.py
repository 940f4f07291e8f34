"""Quotations that an article recalls from an earlier time, and which its date therefore does not date.

Doubt costs a quotation only its date, so any sign of an earlier time counts.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from datetime import date
from itertools import pairwise

import polars as pl

from conspectus.analysis.tables import looked_up
from conspectus.annotate.days import possible_days
from conspectus.annotate.marks import plain_marks
from conspectus.annotate.quotations.speeches import speeches
from conspectus.languages.language import Language
from conspectus.report.texts import Texts

_LOOK_BACK = 2
"""The sentences of narration before a quotation that may set its time."""
_WITNESSES = 10
"""Of the articles that carry the same words on one day, so many are read."""
_YEAR = re.compile(r"(?<![\d$£€.,])\b(?:19|20)\d\d(?=s?\b)")


def first_days(quotes: pl.DataFrame, sentences: pl.DataFrame) -> pl.DataFrame:
    """`quotes` (row, date) with `late`: whether an article of an earlier day had one of its `sentences`."""
    late = (
        sentences.join(quotes.select("row", "date"), on="row")
        .with_columns(late=pl.col("date") > pl.col("date").min().over("speaker", "words"))
        .group_by("row")
        .agg(pl.col("late").any())
    )
    return quotes.join(late, on="row", how="left", maintain_order="left").with_columns(
        pl.col("late").fill_null(False)
    )


def recalled_rows(
    rows: Collection[int],
    quotes: pl.DataFrame,
    sentences: pl.DataFrame,
    reported: pl.DataFrame,
    texts: Texts,
    language: Language,
) -> set[int]:
    """Those of the `rows` that are `late`, or that any article of their day gives as earlier words."""
    asked = quotes.filter(pl.col("row").is_in(list(rows))).drop_nulls("date")
    witnesses = (
        asked.select("row", "date")
        .join(sentences.select("row", "speaker", "words"), on="row")
        .rename({"row": "asked"})
        .join(sentences.select("row", "speaker", "words"), on=["speaker", "words"])
        .join(quotes.select("row", "date", "article", "start"), on=["row", "date"])
        .unique(["asked", "row"])
        .sort(pl.col("row") != pl.col("asked"), "row")
        .filter(pl.int_range(pl.len()).over("asked") < _WITNESSES)
        .join(reported.select("record", article="id"), on="article")
    )
    read = looked_up(witnesses, texts.spans).select("asked", "starts", "start", "date")
    return set(asked.filter("late")["row"]) | {
        row
        for (row, starts, start, day), text in zip(
            read.iter_rows(), texts.of(witnesses["record"]), strict=True
        )
        if is_recalled(text, starts, start, date.fromisoformat(day), language)
    }


def is_recalled(text: str, starts: Sequence[int], start: int, published: date, language: Language) -> bool:
    """For the quotation at `start` of a text whose sentences have these `starts`.

    The nearest sentence that tells a time decides; the day before is still news.
    """
    for sentence in _setting(plain_marks(text, language), starts, start):
        named = possible_days(sentence, published, language)
        lags = [(published - day).days for day in named if day <= published]
        years = map(int, _YEAR.findall(sentence))
        if (
            language.calendar.earlier.search(sentence)
            or min(lags, default=0) > 1
            or any(year < published.year for year in years)
        ):
            return True
        if lags:
            break
    return False


def _setting(text: str, starts: Sequence[int], start: int) -> Iterator[str]:
    """The narration around a quotation: its own sentence, then those before it. Spoken words set no time."""
    found = speeches(text)
    for speech in found:
        spoken = "X" * (speech.end - speech.start - 1) + (speech.closing if speech.closing in ",." else ",")
        text = text[: speech.start] + spoken + text[speech.end :]
    edges = [at for at in starts if not any(speech.start < at < speech.end for speech in found)]
    left = _LOOK_BACK + 1
    for first, last in reversed([span for span in pairwise([*edges, len(text)]) if span[0] <= start]):
        yield text[first:last]
        # A sentence that only goes on with the speech does not change the scene.
        left -= not any(first < speech.end and speech.start < last for speech in found) or start < last
        if not left:
            break
