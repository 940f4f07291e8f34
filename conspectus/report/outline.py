"""The tree of sections, from the tables of the stories, digest and titles stages."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from typing import Any, Literal, TypedDict, cast

import polars as pl

from conspectus.analysis.storylines.plan import ANSWER
from conspectus.annotate.days import EPOCH, relative_days
from conspectus.languages.language import Language
from conspectus.report.model import (
    NamedDay,
    Paragraph,
    Section,
    Sentence,
    Volume,
    paragraphs_of,
    walk,
)
from conspectus.report.texts import Texts

LEADING_ARTICLES = 5
BIGGEST_STORIES = 5
MAIN_STORYLINES = 10
TODAYS_STORIES = 5
PASSAGE = 220
"""Characters shown on each side of a cited sentence."""
_PARTS = 48
_PLACE = ("id", "start", "end", "text")


class _Headline(TypedDict):
    headline: str | None
    headline_source: Sentence | None
    headline_kind: Literal["title", "cut"] | None


_NO_HEADLINE = _Headline(headline=None, headline_source=None, headline_kind=None)


class OutlineRow(TypedDict):
    """A section or a storyline."""

    id: str
    parent: str | None
    kind: Literal["topic", "other"]
    leaf: bool
    """Whether it holds stories, and not further parts."""
    minor: bool
    beat: bool
    size: int
    score: float
    keywords: list[str]


def outline_rows(outline: pl.DataFrame) -> list[OutlineRow]:
    return cast(list[OutlineRow], outline.to_dicts())


@dataclass(frozen=True)
class Drafts:
    """The stages' tables that hold the report's body."""

    outline: pl.DataFrame
    stories: pl.DataFrame
    members: pl.DataFrame
    sentences: pl.DataFrame
    headlines: pl.DataFrame
    headings: pl.DataFrame
    summaries: pl.DataFrame
    strays: pl.DataFrame = field(default_factory=lambda: pl.DataFrame(schema={"id": pl.String}))
    """The articles that the assistant judged not to belong in their storyline."""

    def cited_ids(self) -> pl.Series:
        return pl.concat(
            table["id"] for table in (self.sentences, self.headlines, self.headings, self.summaries)
        ).drop_nulls()

    def by_centrality(self) -> pl.DataFrame:
        """The members of all stories; `nth` is 0 for each story's most central article."""
        ranked = self.members.sort(["centrality", "id"], descending=[True, False], nulls_last=True)
        return ranked.select("story", "id", nth=pl.int_range(pl.len()).over("story"))


def build_sections(
    drafts: Drafts,
    reported: pl.DataFrame,
    volume: Volume | None,
    earlier: Container[str],
    texts: Texts,
    language: Language,
) -> list[Section]:
    """The top-level sections in reading order. `earlier` has the ids of the previous edition's."""
    children = defaultdict(list)
    for part in outline_rows(drafts.outline):
        children[part["parent"]].append(part)
    headings = drafts.headings.select("part", "heading", "heading_kind").rows_by_key("part", unique=True)
    cited = _Cited(drafts, reported, texts, language)
    headlines, paragraphs = cited.headlines(drafts.headings, "part"), _stories_by_storyline(drafts, cited)
    within = pl.DataFrame(
        [(key, part["id"]) for own in children.values() for part in own for key in _below(part, children)],
        {"storyline": pl.String, "part": pl.String},
        orient="row",
    )
    leading, reach = _leading(drafts, within), _reach(drafts, reported, within, volume)

    def section(part: OutlineRow) -> Section:
        (heading, heading_kind), own = headings[part["id"]], paragraphs[part["id"]]
        subsections = [section(child) for child in children[part["id"]]]
        return Section(
            id=part["id"],
            title=heading,
            heading_kind=heading_kind,
            kind=part["kind"],
            minor=part["minor"],
            beat=bool(part["beat"]),
            summary=cited.summary(part["id"]),
            **headlines.get(part["id"], _NO_HEADLINE),
            keywords=part["keywords"] or [],
            articles=part["size"],
            **reach.get(part["id"], {}),
            weight=part["score"],
            earlier=part["id"] in earlier,
            covered=min(
                part["size"],
                sum(story.articles for story in own if not story.recalled)
                + sum(child.covered for child in subsections),
            ),
            leading=leading.get(part["id"], []),
            paragraphs=own,
            sections=subsections,
        )

    return [section(part) for part in children[None]]


def _below(part: OutlineRow, children: Mapping[str | None, list[OutlineRow]]) -> Iterator[str]:
    yield part["id"]
    for child in children.get(part["id"], ()):
        yield from _below(child, children)


def _leading(drafts: Drafts, within: pl.DataFrame) -> dict[str, list[str]]:
    """The most central articles of each part's largest stories. `within` pairs a `part` with each `storyline` in it."""
    ranked = (
        drafts.by_centrality()
        .join(drafts.strays, on="id", how="anti")
        .join(drafts.stories.select("story", "storyline", "rank", "articles"), on="story")
        .sort(["nth", "articles", "rank", "id"], descending=[False, True, False, False], nulls_last=True)
        .filter(pl.int_range(pl.len()).over("storyline") < LEADING_ARTICLES)
        .join(within, on="storyline", maintain_order="left")
    )
    return dict(ranked.group_by("part").agg(pl.col("id").head(LEADING_ARTICLES)).rows())


def _reach(
    drafts: Drafts, reported: pl.DataFrame, within: pl.DataFrame, volume: Volume | None
) -> dict[str, dict[str, Any]]:
    """The `outlets`, `first`, `last` and `volume` of each part that has articles."""
    day = pl.col("day")
    placed = (
        reported.select("story", "outlets", day=pl.col("published").str.head(10))
        .with_columns(period=_period(day, volume) if volume else None)
        .join(drafts.stories.select("story", "storyline"), on="story")
        .join(within, on="storyline")
    )
    parts = placed.group_by("part").agg(
        pl.col("outlets").explode().drop_nulls().n_unique(),
        pl.col("period").drop_nulls(),
        first=day.min(),
        last=day.max(),
    )
    return {
        part: {"outlets": outlets, "first": first, "last": last}
        | {"volume": _counts(periods, volume) if volume and first else []}
        for part, outlets, periods, first, last in parts.iter_rows()
    }


def answer(drafts: Drafts, reported: pl.DataFrame, texts: Texts, language: Language) -> list[Sentence]:
    """The summary that belongs to no storyline, which a query's report has."""
    return _Cited(drafts, reported, texts, language).summary(ANSWER)


def told_words(drafts: Drafts) -> pl.DataFrame:
    """What the next edition needs in order to keep the words of a story or a summary that has no new article."""
    parts = (
        (drafts.sentences, "story", False),
        (drafts.summaries, "storyline", False),
        (drafts.headlines.filter(kind="title"), "story", True),
    )
    return pl.concat(
        table.select(key=key, record="record", end="end", headline=titled) for table, key, titled in parts
    )


def todays_stories(drafts: Drafts, sections: Sequence[Section]) -> list[str]:
    """The ids of the main stories of an edition's own day that are told, and from its own articles."""
    fresh = set(drafts.members.filter("fresh")["id"])
    told = {story.id for story in paragraphs_of(sections) if story.sentences[0].article in fresh}
    ranked = drafts.stories.drop_nulls("today").sort("today")["story"]
    return [story for story in ranked if story in told][:TODAYS_STORIES]


def main_storylines(sections: Sequence[Section]) -> list[str]:
    """The ids of the heaviest storylines that are told."""
    told = [section for _, section in walk(sections) if section.paragraphs and section.kind == "topic"]
    return [section.id for section in sorted(told, key=lambda section: -section.weight)[:MAIN_STORYLINES]]


def biggest_stories(sections: Sequence[Section]) -> list[str]:
    """The ids of the stories with most articles, then most outlets, then in reading order."""
    own = [story for story in paragraphs_of(sections) if not story.recalled]
    ranked = sorted(own, key=lambda story: (-story.articles, -story.outlets))
    return [story.id for story in ranked[:BIGGEST_STORIES]]


def passage(text: str, start: int, end: int) -> tuple[str, str]:
    """The words before and after a sentence, with an ellipsis where the article goes on."""
    before, after = text[max(start - PASSAGE, 0) : start], text[end : end + PASSAGE]
    if start > PASSAGE:
        before = "… " + before.partition(" ")[2]
    if end + PASSAGE < len(text):
        after = after.rpartition(" ")[0] + " …"
    return before, after


def volume_of(published: pl.Series, first: str | None, last: str | None) -> Volume | None:
    """All the articles over the days to chart, from ISO 8601 times."""
    if not first or not last:
        return None
    length = (date.fromisoformat(last) - date.fromisoformat(first)).days + 1
    volume = Volume(first=first, last=last, days=-(-length // _PARTS), articles=[])
    periods = published.to_frame("time").select(_period(pl.col("time").str.head(10), volume)).to_series()
    return volume.model_copy(update={"articles": _counts(periods.drop_nulls(), volume)})


def _period(day: pl.Expr, volume: Volume) -> pl.Expr:
    """The number of the volume's part that a day is in, or null."""
    first, last = date.fromisoformat(volume.first), date.fromisoformat(volume.last)
    day = day.str.to_date("%Y-%m-%d")
    return pl.when(day.is_between(first, last)).then((day - first).dt.total_days() // volume.days)


def _counts(periods: Iterable[int], volume: Volume) -> list[int]:
    counts, days = Counter(periods), (date.fromisoformat(volume.last) - date.fromisoformat(volume.first)).days
    return [counts[period] for period in range(days // volume.days + 1)]


def _stories_by_storyline(drafts: Drafts, cited: "_Cited") -> dict[str, list[Paragraph]]:
    """In date order, and those with no date after them by size. A story has the day of the article that opens it."""
    written = drafts.sentences.select("story", *_PLACE, "day").rows_by_key("story")
    headlines = cited.headlines(drafts.headlines, "story")
    opened = drafts.sentences.unique("story", keep="first").select("story", "gain", "role", opens="day")
    stories = drafts.stories.join(opened, on="story").sort(
        "opens",
        pl.col("role").eq_missing("outcome"),
        "articles",
        "rank",
        descending=[False, False, True, False],
        nulls_last=True,
    )
    paragraphs = defaultdict(list)
    for story in stories.iter_rows(named=True):
        paragraphs[story["storyline"]].append(
            Paragraph(
                id=story["story"],
                **headlines.get(story["story"], _NO_HEADLINE),
                date=None if story["opens"] is None else str(EPOCH + timedelta(story["opens"])),
                weight=story["gain"] or 0,
                role=story["role"],
                recalled=not story["articles"],
                articles=story["articles"] or story["recalled"],
                outlets=story["outlets"],
                first=story["first"] and str(story["first"]),
                last=story["last"] and str(story["last"]),
                sentences=[
                    cited.sentence(*place, dated=day is not None) for *place, day in written[story["story"]]
                ],
            )
        )
    return paragraphs


class _Cited:
    """Gives the drafts' sentences their passages and days, from the articles that they are taken from."""

    def __init__(self, drafts: Drafts, reported: pl.DataFrame, texts: Texts, language: Language) -> None:
        quoted = reported.filter(pl.col("id").is_in(drafts.cited_ids().implode()))
        self._texts = dict(zip(quoted["id"], texts.of(quoted["record"]), strict=True))
        self._published = dict(quoted.select("id", "published").rows())
        self._summaries = drafts.summaries.select("storyline", *_PLACE).rows_by_key("storyline")
        self._language = language

    def sentence(self, article: str, start: int, end: int, text: str, *, dated: bool) -> Sentence:
        published = self._published[article]
        before, after = passage(self._texts[article], start, end)
        days = (
            _named_days(text, datetime.fromisoformat(published), self._language)
            if dated and published
            else []
        )
        return Sentence(
            text=text, article=article, start=start, end=end, before=before, after=after, days=days
        )

    def summary(self, storyline: str) -> list[Sentence]:
        return [self.sentence(*place, dated=True) for place in self._summaries.get(storyline, [])]

    def headlines(self, table: pl.DataFrame, by: str) -> dict[str, _Headline]:
        return {
            key: _Headline(
                headline=headline,
                headline_source=self.sentence(article, start, end, text, dated=False) if article else None,
                headline_kind=kind,
            )
            for key, headline, kind, article, start, end, text in table.select(
                by, "headline", "kind", *_PLACE
            ).rows()
            if headline
        }


def _named_days(text: str, published: datetime, language: Language) -> list[NamedDay]:
    # A time in UTC seldom is the writer's own, and around its midnight "today" is another day in much of the world.
    # Midnight itself is a date with no time.
    sure = published.utcoffset() or 7 <= published.hour < 21 or not (published.hour or published.minute)
    named, offsets = relative_days(text, published.date(), language), language.calendar.offsets
    return [NamedDay(text=word, date=str(day)) for word, day in named if sure or word.lower() not in offsets]
