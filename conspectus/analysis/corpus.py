"""A corpus whose articles are in stories and storylines: what telling, headings and headlines are made from."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import polars as pl

from conspectus.analysis.summarize.candidates import SplitArticle
from conspectus.analysis.tables import Lookup, looked_up
from conspectus.languages.language import Language

if TYPE_CHECKING:
    from conspectus.analysis.summarize.boilerplate import Mask


@dataclass(frozen=True)
class Corpus:
    outline: pl.DataFrame
    """The sections and storylines, in reading order."""
    stories: pl.DataFrame
    members: pl.DataFrame
    """Each reported article's `story`, and its `centrality` in it."""
    articles: pl.DataFrame
    """The `status`, `published`, `source` and `copies` of every article, by `id`."""
    texts: Lookup
    """`title` and `text`."""
    sentences: Lookup
    """Their `starts` and `ends`."""
    summaries: Lookup
    """Each article's own `summary`, and the numbers of the sentences `chosen` for it."""
    site_text: frozenset[str]
    language: Language

    @cached_property
    def mask(self) -> "Mask":
        from conspectus.analysis.summarize.boilerplate import (
            Mask,
        )  # it loads SciPy, which an edit does not need

        return Mask.of(self.site_text)

    def split(
        self, records: pl.Series, *, masked: bool = True, before: int | None = None
    ) -> list[SplitArticle]:
        """These articles in sentences: all of them, or those that start `before` an offset."""
        articles = looked_up(records.to_frame("record"), self.texts, self.sentences, self.summaries)
        return [
            SplitArticle(
                text,
                [
                    self.mask.apply(text, span) if masked else span
                    for span in zip(starts, ends, strict=True)
                    if not before or span[0] < before
                ],
                title or "",
                summary=chosen,
            )
            for title, text, starts, ends, chosen in articles.select(
                "title", "text", "starts", "ends", "chosen"
            ).iter_rows()
        ]


def most_central(members: pl.DataFrame, most: int) -> pl.DataFrame:
    """Up to so many articles of each story, the most central first."""
    ranked = members.sort("centrality", "id", descending=[True, False])
    return ranked.filter(pl.int_range(pl.len()).over("story") < most)
