"""Telling one group of storylines. The groups are about equal in work, and each is a unit of the digest stage."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import polars as pl

from conspectus.analysis.corpus import Corpus
from conspectus.analysis.storylines.plan import ANSWER, Room, plan_report, summary_length
from conspectus.analysis.tables import Batches, looked_up
from conspectus.analysis.telling.appraisal import Evidence
from conspectus.analysis.telling.carrying import Carrier
from conspectus.analysis.telling.dossier import dossier_of
from conspectus.analysis.telling.reading import most_read, sample
from conspectus.analysis.telling.request import Answers, Request
from conspectus.analysis.telling.storyline import tell
from conspectus.analysis.telling.told import Told
from conspectus.engine.memo import Memo
from conspectus.settings import Settings

_OVERHEAD = 40
"""Telling a storyline at all takes about as long as reading so many more articles."""


class Group(NamedTuple):
    nth: int
    of: int

    def among(self, names: Sequence[str], articles: np.ndarray) -> list[str]:
        """Its own stretch of the storylines or leaves of which so many articles are read."""
        work = articles.astype(int) + _OVERHEAD
        groups = (work.cumsum() - work / 2) * self.of // max(work.sum(), 1)
        return [name for name, group in zip(names, groups, strict=True) if group == self.nth]


@dataclass(frozen=True)
class Background:
    """What the telling knows beside the corpus itself."""

    days: Batches
    """Those that each article names."""
    stems: Callable[[Collection[str]], pl.DataFrame]
    """The `own_stems` of these storylines."""
    household: frozenset[str]
    title_words: float
    lead_words: float
    """The mean lengths of the corpus's titles and leads."""
    earlier: pl.DataFrame
    """The previous edition's `WORDS`."""
    answers: Answers | None = None
    spares: bool = False
    """Whether an assistant is to be offered more than is told."""


def tell_group(
    group: Group, corpus: Corpus, background: Background, settings: Settings, memo: Memo | None = None
) -> list[Told]:
    """In the order of the sections. With a `memo`, a storyline that has no news is told as in the previous edition."""
    sizes = (
        in_section_order(corpus).group_by("storyline").agg(pl.col("articles").sum(), pl.col("place").first())
    )
    rooms, most = _rooms(corpus, background, settings), most_read(sizes["articles"].to_numpy())
    sizes = sizes.filter(pl.col("storyline").is_in(list(rooms))).sort("place", "storyline")
    names = group.among(sizes["storyline"].to_list(), sizes["articles"].to_numpy().clip(max=most))
    rooms = {name: rooms[name] for name in names}
    carrier = Carrier(memo, corpus, rooms) if memo else None
    told = carrier.carried() if carrier else {}
    anew = [name for name in names if name not in told]
    for storyline, evidence in evidence_of(anew, corpus, background, whole_days=settings.timeline.enabled):
        request = _request(storyline, rooms[storyline], background)
        if carrier:
            request = carrier.with_reserves(request)
        told[storyline] = tell(evidence, request, corpus.mask, settings.digest, settings.models)
        if carrier:
            carrier.hand_on(storyline, told[storyline])
    return [told[name] for name in names if name in told]


def tell_answer(corpus: Corpus, background: Background, settings: Settings) -> list[Told]:
    """The summary of all of a query's articles."""
    corpus = replace(corpus, stories=corpus.stories.with_columns(storyline=pl.lit(ANSWER)))
    request = _request(ANSWER, Room(0, summary_length(corpus.members.height)), background)
    return [
        tell(evidence, replace(request, main_point_first=True), corpus.mask, settings.digest, settings.models)
        for _, evidence in evidence_of([ANSWER], corpus, background, whole_days=False)
    ]


def evidence_of(
    storylines: Collection[str], corpus: Corpus, background: Background, *, whole_days: bool
) -> Iterator[tuple[str, Evidence]]:
    """That of each of these storylines which has an article to read."""
    if not storylines:
        return
    most = most_read(
        corpus.stories.group_by("storyline").agg(pl.col("articles").sum())["articles"].to_numpy()
    )
    stories = corpus.stories.filter(pl.col("storyline").is_in(list(storylines)))
    members = (
        corpus.members.join(stories.select("story", "storyline"), on="story", maintain_order="left")
        .join(corpus.articles.filter(status="reported"), on="id", maintain_order="left")
        .with_columns(
            pl.col("published").dt.date().cast(pl.Int32),
            time="published",
            quoted=pl.col("record").is_in(background.earlier["record"].implode()),
        )
    )
    articles = looked_up(sample(members, most), corpus.texts, corpus.sentences)
    named = pl.concat(background.days(articles["record"]), rechunk=True)
    stems = background.stems(storylines).partition_by("storyline", as_dict=True)
    for key, own in articles.partition_by("storyline", as_dict=True).items():
        particular = None
        if not whole_days and key in stems:
            particular = dict(
                zip(stems[key]["stem"].to_list(), stems[key]["particular"].to_list(), strict=True)
            )
        days = named.join(own, on="record", how="semi", maintain_order="left")
        dossier = dossier_of(own, days, corpus.language, corpus.site_text, particular)
        yield str(key[0]), Evidence(dossier, stories.filter(storyline=key[0]), days, whole_days)


def in_section_order(corpus: Corpus) -> pl.DataFrame:
    """The stories, with the `place` of their section."""
    places = corpus.outline.filter(pl.col("parent").is_null()).select(section="id").with_row_index("place")
    return corpus.stories.join(places, on="section", maintain_order="right_left")


def _request(storyline: str, room: Room, background: Background) -> Request:
    return Request(
        storyline,
        room,
        background.earlier,
        background.household,
        background.answers,
        spares=background.spares,
    )


def _rooms(corpus: Corpus, background: Background, settings: Settings) -> Mapping[str, Room]:
    if (timeline := settings.timeline).enabled:
        room = Room(timeline.entries, summary_length(corpus.members.height), timeline.sentences)
        return dict.fromkeys(corpus.stories["storyline"].unique(), room)
    return plan_report(
        corpus.stories, corpus.outline, settings.report.pages, background.title_words, background.lead_words
    )
