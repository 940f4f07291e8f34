"""The days that a text names ("on Tuesday", "25 June"), counted from its own date."""

import re
from calendar import isleap
from contextlib import suppress
from datetime import date, timedelta
from functools import lru_cache
from itertools import compress, islice

import polars as pl

from conspectus.annotate.marks import ends_in_quotation, plain_marks
from conspectus.annotate.searching import found_in
from conspectus.annotate.tables import DAYS
from conspectus.languages.language import Language

EPOCH = date(1970, 1, 1)
"""Where days are numbers, they count from this one, as in polars."""
_DIGIT = re.compile(r"\d")


@lru_cache(maxsize=100_000)
def resolve(phrase: str, published: date, language: Language) -> date | None:
    """A bare weekday is the latest one up to `published`; a day with no year is the nearest, the past favoured."""
    calendar = language.calendar
    with suppress(ValueError, OverflowError):  # 30 February, or a year at the calendar's edge
        if phrase.lower() in calendar.offsets:
            return published + timedelta(calendar.offsets[phrase.lower()])
        side, _, word = phrase.rpartition(" ")
        for name, weekday in calendar.weekdays.items():
            if word.startswith(name):
                back = (published.weekday() - weekday) % 7
                return published - timedelta({"": back, "last": back or 7, "next": back - 7}[side.lower()])
        day, *year = map(int, re.findall(r"\d+", phrase))
        month = next(number for name, number in calendar.months.items() if name[:3] in phrase)
        if year:
            return date(year[0], month, day)
        years = [published.year + step for step in (1, 0, -1)]
        options = (date(year, month, day) for year in years if (month, day) != (2, 29) or isleap(year))
        return next((option for option in options if (option - published).days <= 90), None)
    return None


def possible_days(sentence: str, published: date, language: Language) -> list[date]:
    """Every day that a sentence may name, certain or not."""
    days = (resolve(named[0], published, language) for named in language.calendar.day.finditer(sentence))
    return [day for day in days if day]


def relative_days(sentence: str, published: date, language: Language) -> list[tuple[str, date]]:
    """The words such as "Friday" whose day is certain, each with that day. Where the tense leaves doubt, none."""
    found, sentence = {}, plain_marks(sentence, language)
    for named in language.calendar.day.finditer(sentence):
        phrase, before, after = named[0], sentence[: named.start()], sentence[named.end() :]
        if not any(map(str.isdigit, phrase)) and _is_certain(phrase, before, after, language):
            found[phrase] = resolve(phrase, published, language)
    # Six days back is also tomorrow, which it may already be where the article was written.
    return [(phrase, day) for phrase, day in found.items() if day and (published - day).days != 6]


def event_days(sentence: str, published: date, language: Language) -> set[date]:
    """The days on which a sentence says that something happened: its certain ones, and any "on 25 June"."""
    calendar = language.calendar
    after_on = (
        re.finditer(rf"\b{calendar.on} ({calendar.day.pattern})", sentence) if _DIGIT.search(sentence) else ()
    )
    # A day without its year is not trusted beside a year, which may be its own, nor after "will".
    dated = [
        named[1]
        for named in after_on
        if calendar.other_year.search(named[1])
        or not (calendar.other_year.search(sentence) or calendar.promised.search(sentence, 0, named.start()))
    ]
    days = {resolve(phrase, published, language) for phrase in dated if any(map(str.isdigit, phrase))}
    return {
        day
        for day in days | {day for _, day in relative_days(sentence, published, language)}
        if day and day <= published
    }


def day_table(articles: pl.DataFrame, language: Language) -> pl.DataFrame:
    """For articles with `record`, `text`, `starts`, `ends` and the day on which they were `published`."""
    names_day, rows = language.calendar.day, []
    dated = articles.drop_nulls("published").filter(pl.col("text").str.contains(names_day.pattern))
    read = dated.select("record", "text", "starts", "ends", "published").rows()
    sentences = [
        text[start:end] for _, text, starts, ends, _ in read for start, end in zip(starts, ends, strict=True)
    ]
    naming = iter(found_in(pl.Series(sentences, dtype=pl.String), names_day).to_list())
    for record, text, starts, ends, published in read:
        for number in compress(range(len(starts)), list(islice(naming, len(starts)))):
            before = text[starts[number - 2] : starts[number]] if number > 1 else ""
            days = _named_days(text[starts[number] : ends[number]], before, published, language)
            rows += [(record, number, (day - EPOCH).days, stated) for day, stated in days]
    return pl.DataFrame(rows, DAYS, orient="row")


def _named_days(sentence: str, before: str, published: date, language: Language) -> list[tuple[date, bool]]:
    """A sentence's days in order, each with whether it is stated. `before` is the two sentences before it."""
    calendar = language.calendar
    # A weekday whose tense is in doubt may be in either week, so only dates count without being stated.
    dates = list(filter(_DIGIT.search, calendar.day.findall(sentence))) if _DIGIT.search(sentence) else []
    # In a passage on another year, "on March 18" is of that year.
    of_other_year = dates and not calendar.other_year.search(sentence) and calendar.other_year.search(before)
    stated = set() if of_other_year else event_days(sentence, published, language)
    written = {resolve(phrase, published, language) for phrase in dates}
    return sorted((day, day in stated) for day in stated | written if day)


def news_days(articles: pl.DataFrame, named: pl.DataFrame) -> pl.Series:
    """Each article's `day`: the last that its lead says something happened on, if within a week, or else its own."""
    leads = named.filter("stated", sentence=0).group_by("record").agg(pl.col("day").max())
    own = pl.col("published").cast(pl.Int32)
    return (
        articles.select("record", "published")
        .join(leads, on="record", how="left", maintain_order="left")
        .select(pl.when(own - pl.col("day") < 7).then("day").otherwise(own).alias("day"))
        .to_series()
    )


def _is_certain(phrase: str, before: str, after: str, language: Language) -> bool:
    calendar = language.calendar
    if ends_in_quotation(before, language) or calendar.doubtful(before, phrase, after):
        return False
    if phrase.lower() in calendar.offsets:
        return True
    # The nearest sign of tense before the day decides; in an opening "On Friday", the first after it.
    past, ahead = ([m.end() for m in sign.finditer(before)] for sign in (calendar.past, calendar.ahead))
    if past or ahead:
        return max(past, default=-1) > max(ahead, default=-1)
    return bool(calendar.past.search(after)) and not calendar.ahead.search(after)
