"""Searching many texts at once with one of Python's patterns."""

import re

import polars as pl

_UNUSUAL = r"[^\t\n -~‘’“”–—…£€]"
"""Beyond these characters, Python and polars may disagree on what is a letter, a digit or a space."""


def found_in(texts: pl.Series, pattern: re.Pattern[str]) -> pl.Series:
    """Whether `pattern.search` finds anything in each text. The pattern must be one that polars reads too."""
    # polars is many times quicker than Python, as long as its word boundaries are those of ASCII.
    found = texts.str.contains(pattern.pattern.replace(r"\b", r"(?-u:\b)"))
    unusual = texts.str.contains(_UNUSUAL).arg_true()
    searched = [bool(pattern.search(text)) for text in texts.gather(unusual).to_list()]
    return found.scatter(unusual, pl.Series(searched, dtype=pl.Boolean))
