"""What is asked about a report: only about storylines that it tells, and only as many as its pages allow."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import polars as pl

from conspectus.analysis.corpus import Corpus
from conspectus.analysis.outline import parts_of
from conspectus.analysis.storylines.plan import ANSWER, summary_length
from conspectus.analysis.tables import looked_up
from conspectus.assistant.questions import MOST_CANDIDATES, Candidate, Question
from conspectus.report.model import DecisionKind
from conspectus.report.outline import LEADING_ARTICLES, MAIN_STORYLINES
from conspectus.settings import Settings
from conspectus.store.artifact import fingerprint

_STORYLINES_A_PAGE, _QUESTIONS_A_STORYLINE = 3, 5
_SHOWN, _FEWEST_FOR_A_STRAY = 12, 4
"""How many articles a question lists."""
_EVIDENCE = 3000
"""The characters of an article that can bear out a heading."""
SENTENCE_KEY = pl.format("{}:{}-{}", "id", "start", "end")
_DATED = pl.concat_str(pl.col("day").cast(pl.Date).cast(pl.String), "text", separator=": ", ignore_nulls=True)


@dataclass(frozen=True)
class Offer:
    """The digest stage's tables: what it tells, and what is `spare`."""

    sentences: pl.DataFrame
    leads: pl.DataFrame
    summaries: pl.DataFrame
    spare_sentences: pl.DataFrame
    spare_leads: pl.DataFrame
    spare_summaries: pl.DataFrame

    def openers(self, stories: pl.DataFrame) -> pl.DataFrame:
        """The first sentence of each story, with its `storyline` and whether it is `told`. Those come first."""
        both = [self.sentences.with_columns(told=True), self.spare_sentences.with_columns(told=False)]
        owed = pl.col("new") | pl.col("kept") | pl.col("today").is_not_null()
        first = pl.concat(both).unique("story", keep="first", maintain_order=True)
        return first.join(stories.select("story", "storyline", owed=owed), on="story", maintain_order="left")


def most_questions(settings: Settings) -> int:
    if settings.timeline.enabled:
        return _QUESTIONS_A_STORYLINE + 2 * settings.timeline.entries // MOST_CANDIDATES
    return 2 + settings.report.pages * _STORYLINES_A_PAGE * _QUESTIONS_A_STORYLINE


def most_questions_on(outline: pl.DataFrame, stories: int) -> int:
    """A heading for each part, three more for a storyline, any further periods, and two on the whole."""
    parts = outline.filter(kind="topic")
    return parts.height + 3 * parts.filter("leaf").height + stories // MOST_CANDIDATES + 2


def report_questions(
    corpus: Corpus, offer: Offer, headings: Mapping[str, str], settings: Settings
) -> list[Question]:
    """The weightiest first. `headings` has the built-in ones."""
    openers = offer.openers(corpus.stories)
    told = corpus.outline.filter(
        pl.col("id").is_in(openers.filter("told")["storyline"].implode()), kind="topic"
    )
    heaviest = told.sort("score", descending=True, maintain_order=True)
    heaviest = heaviest.head(settings.report.pages * _STORYLINES_A_PAGE)
    asked = heaviest["id"].to_list()
    desk = _Desk(corpus, offer, openers, headings, asked, _headed(corpus.outline, asked))
    questions = []
    if settings.stories.enabled:
        questions += [*desk.summary(ANSWER, corpus.members.height), *desk.leading()]
        for storyline, size in heaviest.filter(~pl.col("beat").fill_null(False)).select("id", "size").rows():
            questions += [*desk.stories(storyline), *desk.summary(storyline, size), *desk.stray(storyline)]
    if settings.titles.heading == "theme":
        for part, storylines in desk.headed.items():
            questions += desk.heading(part, storylines)
    return questions[: most_questions(settings)]


def _headed(outline: pl.DataFrame, asked: Sequence[str]) -> dict[str, list[str]]:
    """The asked storylines, then the sections that have one of them and more, each with its heaviest storylines."""
    by_weight = outline.sort("score", descending=True, nulls_last=True, maintain_order=True)["id"].to_list()
    headed = {}
    for part in sorted(parts_of(outline), key=lambda part: part.id not in asked):
        own = set(part.storylines)
        if not part.leftovers and not own.isdisjoint(asked) and (part.id in asked or len(own) > 1):
            headed[part.id] = [key for key in by_weight if key in own][:_SHOWN]
    return headed


@dataclass
class _Desk:
    corpus: Corpus
    offer: Offer
    openers: pl.DataFrame
    headings: Mapping[str, str]
    storylines: list[str]
    """Those that are asked about, the heaviest first."""
    headed: Mapping[str, list[str]]
    """The storylines from which each part's heading is asked."""

    def stories(self, storyline: str) -> Iterator[Question]:
        """A long storyline is put period by period, each with the places that it has now."""
        own = self.openers.filter(storyline=storyline).sort("day", "id", "start", nulls_last=True)
        periods = -(-own.height // MOST_CANDIDATES)
        for nth in range(periods):
            period = own[nth * own.height // periods : (nth + 1) * own.height // periods]
            if period.height > 1 and (places := int(period["told"].sum())):
                rows = period.select("id", key="story", line=_DATED)
                yield self._question("stories", storyline, [storyline], rows, places, anchor=[nth, periods])

    def summary(self, storyline: str, articles: int) -> Iterator[Question]:
        own = self.offer.spare_summaries.filter(storyline=storyline).head(MOST_CANDIDATES)
        if own.height > 2:
            rows = own.sort("day", "id", "start", nulls_last=True).select("id", key=SENTENCE_KEY, line=_DATED)
            within = self.storylines if storyline == ANSWER else [storyline]
            yield self._question("summary", storyline, within, rows, summary_length(articles))

    def stray(self, storyline: str) -> Iterator[Question]:
        if (shown := self._shown.filter(storyline=storyline)).height >= _FEWEST_FOR_A_STRAY:
            yield self._question("stray", storyline, [storyline], shown.sort("id"), 1)

    def leading(self) -> Iterator[Question]:
        if len(rivals := self.storylines[:MOST_CANDIDATES]) > 1:
            told = self.openers.filter("told", pl.col("storyline").is_in(rivals))
            mains = told.sort(pl.col("role").ne_missing("main"), "id").unique("storyline", keep="first")
            rows = mains.sort("id", "storyline").select("id", key="storyline", line="text")
            yield self._question("leading", None, rivals, rows, min(MAIN_STORYLINES, len(rivals)))

    def heading(self, part: str, storylines: Sequence[str]) -> Iterator[Question]:
        """A section's articles are taken from its storylines in turn."""
        shown = self._shown.filter(pl.col("storyline").is_in(storylines))
        turn = pl.int_range(pl.len()).over("storyline")
        shown = shown.sort(turn, maintain_order=True).head(_SHOWN).sort("id")
        if shown.height:
            question = self._question("heading", part, storylines, shown, 1, anchor=self.headings.get(part))
            yield question.model_copy(update={"evidence": shown["evidence"].to_list()})

    def _question(
        self,
        kind: DecisionKind,
        part: str | None,
        storylines: Sequence[str],
        rows: pl.DataFrame,
        most: int,
        anchor: Any = None,
    ) -> Question:
        """`rows` has each candidate's `key` and `line`, and its article's `id`."""
        return Question(
            kind=kind,
            part=part,
            candidates=[Candidate(*row) for row in rows.select("key", "line").rows()],
            most=most,
            articles=sorted(set(rows["id"])),
            place=fingerprint([kind, part, anchor]),
            state=fingerprint(sorted(self._states.get(key, "") for key in storylines)),
        )

    @cached_property
    def _members(self) -> pl.DataFrame:
        read = set(self.storylines).union(*self.headed.values())
        stories = self.corpus.stories.filter(pl.col("storyline").is_in(list(read)))
        return self.corpus.members.join(stories.select("story", "storyline", "articles", "rank"), on="story")

    @cached_property
    def _states(self) -> dict[str, str]:
        records = self._members.group_by("storyline").agg(pl.col("record").sort())
        return {storyline: fingerprint(own) for storyline, own in records.rows()}

    @cached_property
    def _shown(self) -> pl.DataFrame:
        """The articles that a reader meets under each storyline: the leading ones, and those that are quoted."""
        quoted = pl.concat([self.offer.sentences["id"], self.offer.summaries["id"]])
        nth = pl.int_range(pl.len())
        shown = (
            self._members.sort("centrality", "id", descending=[True, False], nulls_last=True)
            .sort(nth.over("story"), "articles", "rank", "id", descending=[False, True, False, False])
            .filter((nth.over("storyline") < LEADING_ARTICLES) | pl.col("id").is_in(quoted.implode()))
            .filter(nth.over("storyline") < _SHOWN)
        )
        title, text = pl.col("title").replace("", None), pl.col("text")
        return looked_up(shown, self.corpus.texts).select(
            "storyline",
            "id",
            key="id",
            line=pl.concat_str(title, text.str.head(160), separator=" – ", ignore_nulls=True),
            evidence=pl.concat_str(title, text.str.head(_EVIDENCE), separator="\n", ignore_nulls=True),
        )
