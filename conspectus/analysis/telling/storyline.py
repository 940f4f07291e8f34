"""Telling one storyline: its stories, its summary, and the articles whose titles could head each story."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import islice, takewhile

import polars as pl

from conspectus.analysis.storylines.weights import RECALLERS
from conspectus.analysis.summarize.boilerplate import Mask
from conspectus.analysis.telling import rankers
from conspectus.analysis.telling.appraisal import Evidence, appraise
from conspectus.analysis.telling.earlier_words import kept_words
from conspectus.analysis.telling.entries import Entry, Story, Teller
from conspectus.analysis.telling.leads import leads
from conspectus.analysis.telling.quoting import Quoter
from conspectus.analysis.telling.recalls import recalls
from conspectus.analysis.telling.request import Request, for_this_reader
from conspectus.analysis.telling.summary import summarize, summary_rivals, worth_of
from conspectus.analysis.telling.told import Place, RecalledStory, StorySentence, Told
from conspectus.settings.models import Models
from conspectus.settings.summarize import Digest


def tell(evidence: Evidence, request: Request, mask: Mask, settings: Digest, models: Models) -> Told:
    dossier, room = evidence.dossier, request.room
    if dossier.sentences.is_empty():
        return Told(dossier.articles.height)
    appraisal = for_this_reader(appraise(evidence, rankers.shipped()), evidence, request)
    quoter = Quoter(dossier, mask, models.spacy, request.household, strict=settings.well_formed)
    stories = {key: Story(*facts) for key, *facts in evidence.stories.select("story", *Story._fields).rows()}
    unchanged = [story for story, facts in stories.items() if not facts.changed]
    kept = kept_words(
        dossier, request.earlier, unchanged + [request.storyline] * (len(unchanged) == len(stories))
    )
    teller = Teller(dossier, appraisal, quoter, stories, kept, evidence.whole_days)
    entries = teller.tell(room) if room.stories else []
    summary, recalled = [], []
    if room.summary:
        worth = worth_of(dossier, appraisal.statements)
        summary = kept.get(request.storyline) or summarize(
            dossier, worth, entries, quoter, room.summary, settings, in_time=not request.main_point_first
        )
        said = [*summary, *(row for entry in entries for row in entry.sentences)]
        places = 0 if evidence.whole_days else _places_for_recalls(entries[: room.stories], stories)
        recalled = list(islice(recalls(dossier, worth, said, quoter), places))
    seats = room.stories - len(recalled)
    entries = [e for at, e in enumerate(entries) if at < seats or e.role or stories[e.story].is_owed]
    if evidence.whole_days:  # a timeline's length is exact
        entries = sorted(entries, key=lambda entry: entry.role != "main")[:seats]
    articles, days = dossier.articles["record", "id"], dossier.sentences["day"]

    def place(sentence: int, day: int | None = None) -> Place:
        quoted = quoter(sentence)
        record, id = articles.row(quoted.source)
        return Place(record, id, day or days[sentence], *quoted.span, quoted.text)

    news = float(evidence.stories["score"].sum())
    headed = dict(request.earlier.filter("headline")["key", "record"].rows())
    keys = [f"{place(one.sentence).record}-{place(one.sentence).end}" for one in recalled]

    def leads_of(entry: Entry) -> list[Place]:
        """A story that keeps its words keeps its headline too."""
        if entry.sentences != kept.get(entry.story):
            return [place(row) for row in leads(entry, teller)]
        offered = map(place, leads(entry, teller)) if entry.story in headed else ()
        return list(islice((lead for lead in offered if lead.record == headed[entry.story]), 1))

    def told_of(entries: Sequence[Entry], summary: Sequence[int]) -> Told:
        return Told(
            read=dossier.articles.height,
            sentences=[
                StorySentence(entry.story, place(row, entry.day), round(news * entry.share, 4), entry.role)
                for entry in entries
                for row in entry.sentences
            ],
            leads=[(entry.story, lead) for entry in entries for lead in leads_of(entry)],
            summaries=[(request.storyline, place(row)) for row in summary],
        )

    told, spare = told_of(entries, summary), None
    if request.spares and room.summary:
        others = teller.spares(entries, room) if room.stories else []
        spare = told_of(others, summary_rivals(dossier, worth, teller.told, quoter, summary))
    elif request.reserves:
        spare = told_of(teller.spares(entries, room, request.reserves), [])
    undated = [StorySentence(key, place(one.sentence), 0.0) for key, one in zip(keys, recalled, strict=True)]
    return replace(
        told,
        sentences=[*told.sentences, *undated],
        spare=spare,
        recallers=[articles["record"][row] for one in recalled for row in one.articles],
        recalled=[
            _tallied(key, request.storyline, dossier.articles[one.articles])
            for key, one in zip(keys, recalled, strict=True)
        ],
    )


def _places_for_recalls(entries: Sequence[Entry], stories: Mapping[str, Story]) -> int:
    """They take those of the last stories, where these are so small that they are less likely to matter."""
    small = takewhile(
        lambda e: e.articles < RECALLERS and not e.role and not stories[e.story].is_owed, entries[::-1]
    )
    return min(len(list(small)), (len(entries) + 1) // 2)


def _tallied(story: str, storyline: str, articles: pl.DataFrame) -> RecalledStory:
    days = pl.col("published").cast(pl.Date)
    tally = articles.select(
        pl.len(), pl.col("source").drop_nulls().n_unique(), first=days.min(), last=days.max()
    )
    return RecalledStory(story, storyline, *tally.row(0))
