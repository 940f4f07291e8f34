"""Telling as published: one G-FLOW digest for each leaf of the topic tree, which is then one story."""

from collections.abc import Iterator
from functools import partial

import polars as pl

from conspectus.analysis.corpus import Corpus, most_central
from conspectus.analysis.summarize.budget import leaf_limits
from conspectus.analysis.summarize.gflow import digest
from conspectus.analysis.telling.group import Group, in_section_order
from conspectus.analysis.telling.told import Place, StorySentence, Told
from conspectus.settings import Settings

_ARTICLES = 400
"""So many of a leaf's articles are read."""


def digest_leaves(group: Group, corpus: Corpus, settings: Settings) -> Iterator[Told]:
    limits = leaf_limits(corpus.stories, corpus.outline, settings.report.pages)
    stories = in_section_order(corpus)
    names = group.among(stories["story"].to_list(), stories["articles"].to_numpy().clip(max=_ARTICLES))
    stories = stories.filter(pl.col("story").is_in(names))
    read = most_central(corpus.members.join(stories, on="story", how="semi"), _ARTICLES)
    articles = dict(zip(read["record"], corpus.split(read["record"]), strict=True))
    for story, gain in stories.select("story", "score").iter_rows():
        own = read.filter(story=story).select("record", "id")
        write = partial(
            digest,
            limit=limits[story],
            settings=settings.digest,
            models=settings.models,
            language=corpus.language,
        )
        # A leaf may have nothing but site text.
        sentences = (
            write([articles[record] for record in own["record"]]).sentences
            or write(corpus.split(own["record"], masked=False)).sentences
        )
        places = [
            Place(own["record"][s.source], own["id"][s.source], None, *s.span, s.text) for s in sentences
        ]
        yield Told(own.height, [StorySentence(story, place, gain) for place in places])
