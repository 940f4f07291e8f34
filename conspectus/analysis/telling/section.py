"""Telling the storylines of one section."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

import polars as pl

from conspectus.analysis.corpus import Corpus
from conspectus.analysis.storylines.plan import ANSWER, Room, plan_report, summary_length
from conspectus.analysis.tables import Batches, looked_up
from conspectus.analysis.telling.appraisal import Evidence
from conspectus.analysis.telling.dossier import dossier_of
from conspectus.analysis.telling.reading import most_read, sample
from conspectus.analysis.telling.request import Answers, Request
from conspectus.analysis.telling.storyline import tell
from conspectus.analysis.telling.told import Told
from conspectus.settings import Settings


@dataclass(frozen=True)
class Background:
    """What the telling knows beside the corpus itself."""

    days: Batches
    """Those that each article names."""
    stems: pl.DataFrame
    """Each storyline's `own_stems`."""
    household: frozenset[str]
    title_words: float
    lead_words: float
    """The mean lengths of the corpus's titles and leads."""
    earlier: pl.DataFrame
    """The previous edition's `WORDS`."""


def tell_section(
    section: str,
    corpus: Corpus,
    background: Background,
    answers: Answers | None,
    settings: Settings,
    *,
    spares: bool = False,
) -> Iterator[Told]:
    rooms = _rooms(section, corpus, background, settings)
    for storyline, evidence in evidence_of(
        section, corpus, background, rooms, whole_days=settings.timeline.enabled
    ):
        request = Request(
            storyline,
            rooms[storyline],
            background.earlier,
            background.household,
            answers,
            storyline == ANSWER,
            spares,
        )
        yield tell(evidence, request, corpus.mask, settings.digest, settings.models)


def evidence_of(
    section: str,
    corpus: Corpus,
    background: Background,
    storylines: Collection[str] = (),
    *,
    whole_days: bool,
) -> Iterator[tuple[str, Evidence]]:
    """That of these storylines in a section, or of all of them."""
    stories, reported = corpus.stories, corpus.articles.filter(status="reported")
    reported = reported.with_columns(pl.col("published").dt.date().cast(pl.Int32), time="published")
    members = corpus.members.join(reported, on="id", maintain_order="left").join(
        stories.select("story", "storyline", "section"), on="story", maintain_order="left"
    )
    if section == ANSWER:
        members, stories = (
            table.with_columns(storyline=pl.lit(ANSWER), section=pl.lit(ANSWER))
            for table in (members, stories)
        )
    most = most_read(members["storyline"].value_counts()["count"].to_numpy())
    members = members.filter(
        pl.col("storyline").is_in(list(storylines or members["storyline"].unique())), section=section
    )
    members = members.with_columns(quoted=pl.col("record").is_in(background.earlier["record"].implode()))
    articles = looked_up(sample(members, most), corpus.texts, corpus.sentences)
    named = pl.concat(background.days(articles["record"]))
    stems = background.stems.partition_by("storyline", as_dict=True, include_key=False)
    for (storyline,), own in articles.partition_by("storyline", as_dict=True).items():
        particular = None if whole_days or (storyline,) not in stems else dict(stems[storyline,].rows())
        days = named.join(own, on="record", how="semi", maintain_order="left")
        dossier = dossier_of(own, days, corpus.language, corpus.site_text, particular)
        yield str(storyline), Evidence(dossier, stories.filter(storyline=storyline), days, whole_days)


def _rooms(section: str, corpus: Corpus, background: Background, settings: Settings) -> dict[str, Room]:
    summary, timeline = summary_length(corpus.members.height), settings.timeline
    if timeline.enabled:
        return {section: Room(timeline.entries, summary, timeline.sentences)}
    if section == ANSWER:
        return {ANSWER: Room(0, summary)}
    return plan_report(
        corpus.stories, corpus.outline, settings.report.pages, background.title_words, background.lead_words
    )
