"""The content of report.json. The other forms are rendered from it alone, but for the page's index of articles."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal

from pydantic import BaseModel, SerializerFunctionWrapHandler, model_serializer

from conspectus.earlier_releases import language_of
from conspectus.languages import LANGUAGES
from conspectus.languages.language import Language

STAMP = "made-by-conspectus"
"""In each optional file, to tell it from one of the same name that a user made, or saved again from Word."""

HeadlineKind = Literal["title", "cut", "edited"]
EditAction = Literal["merge", "drop", "pin", "rename", "note"]
EditKind = Literal["section", "storyline", "story", "report"]
DecisionKind = Literal["stories", "summary", "stray", "leading", "heading", "answer"]
Fault = Literal["unanswered", "malformed", "out_of_range", "refused"]


class NamedDay(BaseModel):
    """A word of a sentence, such as "Friday", and the day that it means."""

    text: str
    date: str


class Sentence(BaseModel):
    """`text` is the article's cleaned text from `start` to `end`, in characters."""

    text: str
    article: str
    start: int
    end: int
    before: str = ""
    after: str = ""
    days: list[NamedDay] = []


class Quote(Sentence):
    """A direct quotation, without its marks."""

    speaker: str
    date: str | None
    """Its article's, unless the words are recalled from an earlier day."""
    articles: int
    """The most articles that give one of its sentences to this speaker."""


class Quotes(BaseModel):
    storylines: dict[str, list[Quote]] = {}
    """By the storyline's id: its most repeated."""
    people: dict[str, list[Quote]] = {}
    """By name, in date order."""

    def shown(self) -> list[Quote]:
        return [quote for group in (*self.storylines.values(), *self.people.values()) for quote in group]


class OutletHeadline(BaseModel):
    """The title of an outlet's most central article on a story."""

    source: str
    title: str
    article: str
    published: str | None
    url: str | None


class OutletShare(BaseModel):
    """An outlet's `articles` on a storyline, as a `share` of its `total` in the report, and its `first` day on it."""

    source: str
    articles: int
    total: int
    share: float
    first: str | None


class Paragraph(BaseModel):
    """One story."""

    id: str
    headline: str | None
    headline_source: Sentence | None
    headline_kind: HeadlineKind | None = None
    date: str | None = None
    weight: float = 0
    """Its part of what was written on its storyline, by how likely it is to be a turning point."""
    role: Literal["main", "outcome"] | None = None
    """Its storyline's main event, or a later story that says how things stand."""
    recalled: bool = False
    """No article is about it. Its `articles` are later ones that name its day."""
    articles: int
    outlets: int
    first: str | None
    last: str | None
    sentences: list[Sentence]
    side_by_side: list[OutletHeadline] = []


class Peak(BaseModel):
    """The first day of the period in which the share of a name or a storyline is above the rest by more than chance."""

    period: str
    outlet: str | None = None
    """Set if the mix of outlets explains the peak: with its part of all articles then, and at other times."""
    then: float = 0
    otherwise: float = 0


class Section(BaseModel):
    id: str
    title: str
    heading_kind: Literal["phrase", "taxonomy", "headline", "assistant", "edited"] | None = None
    """Where the title came from. A section that only holds what is left over has none."""
    kind: Literal["topic", "other"]
    minor: bool
    beat: bool = False
    """Its stories are unconnected, so it has no summary."""
    summary: list[Sentence] = []
    """The story so far."""
    headline: str | None
    headline_source: Sentence | None
    headline_kind: HeadlineKind | None = None
    keywords: list[str]
    articles: int
    outlets: int = 0
    first: str | None = None
    last: str | None = None
    weight: float = 0
    volume: list[int] = []
    """Its articles in each part of the report's `volume`."""
    peak: Peak | None = None
    earlier: bool = False
    """Whether the previous edition has it."""
    covered: int
    """The articles in the stories that have a paragraph here or in a subsection."""
    coverage: list[OutletShare] = []
    leading: list[str]
    paragraphs: list[Paragraph]
    sections: list["Section"]


class Reference(BaseModel):
    """An article that the report cites or lists."""

    id: str
    title: str
    source: str | None
    published: str | None
    url: str | None
    copies: int
    outlets: list[str]
    outlet: str | None = None
    """The name under which its `source` is counted."""


class Counts(BaseModel):
    read: int
    reported: int
    duplicate: int
    rejected: int
    superseded: int
    withdrawn: int
    not_selected: int
    outside_window: int


class Reason(BaseModel):
    status: str
    reason: str
    articles: int


class Change(BaseModel):
    kind: str
    change: str
    key: str
    title: str
    before: float
    now: float
    added: int | None = None
    """Of a story or a name: how many of its articles are new."""
    section: str | None = None
    """The id of the section that tells it; for a name, the one with most of its new articles."""
    edited: bool = False
    """Whether the title is an editor's."""


class Edit(BaseModel):
    """An editor's correction that was made. A merge lists first the id that is kept."""

    action: EditAction
    kind: EditKind
    ids: list[str]
    text: str | None = None
    """The editor's own words: a new heading, or a note, whose paragraphs are parted by blank lines."""
    articles: int
    article: str | None = None
    """The id of the article by which a story was pinned."""


class Decision(BaseModel):
    """What came of one question to the assistant. With a `fault`, the built-in choice stands."""

    kind: DecisionKind
    part: str | None
    """The id of the storyline, section or aspect."""
    chosen: list[str]
    """The ids of stories, storylines or an article, or sentences as `article:start-end`."""
    fault: Fault | None


class Assistance(BaseModel):
    model: str
    questions: int
    fell_back: dict[Fault, int]
    decisions: list[Decision]

    def under(self, ids: Mapping[str, str]) -> "Assistance":
        """A copy with the ids to show in place of the stages' own."""
        copy = self.model_copy(deep=True)
        for decision in copy.decisions:
            decision.part = decision.part and ids.get(decision.part, decision.part)
            if decision.kind in ("stories", "leading"):
                decision.chosen = [ids.get(key, key) for key in decision.chosen]
        return copy


class Changes(BaseModel):
    """Since the previous edition."""

    added: int
    withdrawn: int
    items: list[Change]


class Series(BaseModel):
    """A value for each period or label."""

    share: list[float]
    tfidf: list[float]


class Name(BaseModel):
    name: str
    type: str | None
    aliases: list[str]
    mentions: int
    articles: int
    frequent: bool
    tracked: bool
    by_period: Series
    by_label: Series
    peak: Peak | None = None


class Names(BaseModel):
    period: str | None
    periods: dict[str, int]
    """The articles in each period, by its first day."""
    unplaced: int
    """The articles in no period: undated, or dated far from the rest."""
    labels: dict[str, int]
    items: list[Name]


class Volume(BaseModel):
    """The articles from `first` to `last`, in parts of so many `days`."""

    first: str
    last: str
    days: int
    articles: list[int]


class Edition(BaseModel):
    date: str
    since: str
    previous: str | None


class ReportData(BaseModel):
    format: Literal[1] = 1
    title: str
    edition: Edition | None = None
    counts: Counts
    oldest: str | None
    newest: str | None
    mostly: tuple[str, str] | None
    """The days of nine articles in ten, where a few strays stretch the range far beyond them."""
    volume: Volume | None = None
    outlets: int
    changes: Changes | None
    biggest: list[str]
    main: list[str] = []
    """The ids of the heaviest storylines."""
    today: list[str] = []
    """In an edition, the ids of the main stories of its own day."""
    summary: list[Sentence] = []
    """Under a query, its answer from all the articles, with the main point first."""
    sections: list[Section]
    names: Names
    quotes: Quotes = Quotes()
    references: list[Reference]
    reasons: list[Reason]
    edits: list[Edit] = []
    assistant: Assistance | None = None
    """Left out of the file if no model took part."""
    warnings: list[str]
    problems: list[str]
    settings: dict[str, Any]
    """As the release that made it had them."""

    @model_serializer(mode="wrap")
    def _fields(self, dump: SerializerFunctionWrapHandler) -> dict[str, Any]:
        return {name: value for name, value in dump(self).items() if name != "assistant" or value}

    @property
    def language(self) -> Language:
        return LANGUAGES[language_of(self.settings)]


def walk(sections: Sequence[Section], depth: int = 0) -> Iterator[tuple[int, Section]]:
    """Every section with its depth, in reading order."""
    for section in sections:
        yield depth, section
        yield from walk(section.sections, depth + 1)


def copied(sections: Sequence[Section]) -> list[Section]:
    """Sections and stories whose fields may be set anew. They share their sentences and lists with the originals."""
    return [
        section.model_copy(
            update={
                "paragraphs": [story.model_copy() for story in section.paragraphs],
                "sections": copied(section.sections),
            }
        )
        for section in sections
    ]


def paragraphs_of(sections: Sequence[Section]) -> list[Paragraph]:
    return [paragraph for _, section in walk(sections) for paragraph in section.paragraphs]


def cited(sections: Sequence[Section]) -> Iterator[Sentence]:
    """Every sentence that is shown or that stands for a headline, in reading order."""
    for _, section in walk(sections):
        if section.headline_source:
            yield section.headline_source
        yield from section.summary
        for paragraph in section.paragraphs:
            if paragraph.headline_source:
                yield paragraph.headline_source
            yield from paragraph.sentences


def quoted(report: ReportData) -> list[Sentence]:
    """All that the report takes from its articles' texts."""
    return [*report.summary, *cited(report.sections), *report.quotes.shown()]
