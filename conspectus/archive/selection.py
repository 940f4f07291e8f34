"""The tests by which articles are selected: dates, outlets and words."""

import re

import polars as pl

from conspectus.settings.selection import Selection


def in_window(selection: Selection) -> pl.Expr:
    day = pl.col("published").dt.date()
    tests = [pl.col("record").is_not_null()]
    if selection.since:
        tests.append(day >= selection.since)
    if selection.until:
        tests.append(day <= selection.until)
    return pl.all_horizontal(tests).fill_null(False)


def is_selected(selection: Selection) -> pl.Expr:
    tests = [pl.col("record").is_not_null()]
    if selection.sources:
        names = [name.strip().lower() for name in selection.sources]
        tests.append(pl.col("source").str.strip_chars().str.to_lowercase().is_in(names))
    text = pl.concat_str("title", "subtitle", "text", separator="\n")
    for phrase, word in re.findall(r'["“]([^"”]+)["”]|([^\s,"“”]+)', selection.match):
        words = r"\s+".join(pl.escape_regex(part) for part in (phrase or word).split())
        if words:
            tests.append(text.str.contains(rf"(?i)(?:^|\W){words}(?:\W|$)"))
    return pl.all_horizontal(tests).fill_null(False)
