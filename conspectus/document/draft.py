"""What each part of a report is written from: its data, its settings, and the citations made so far."""

from collections.abc import Container, Iterable, Iterator
from typing import Any, Literal

from pydantic import AliasPath, BaseModel, Field

from conspectus.document.blocks import Citation, Inline, Item, Span, unless
from conspectus.report.model import Paragraph, Reference, ReportData, Section, Sentence, paragraphs_of, walk
from conspectus.report.wording import counted, day, joined, short_day, shortened, web_address

Layout = Literal["topics", "storylines", "timeline"]


def _setting(name: str, default: Any) -> Any:
    return Field(default, validation_alias=AliasPath(*name.split(".")))


class Options(BaseModel):
    """The settings that shape a document. The report of an earlier release may lack some, and have others."""

    language: str | None = None
    query: str | None = _setting("selection.query", None)
    match: str | None = _setting("selection.match", None)
    sources: list[str] = _setting("selection.sources", [])
    stories: bool = _setting("stories.enabled", True)
    timeline: bool = _setting("timeline.enabled", False)
    compared: int = _setting("outlets.storylines", 0)
    pages: int = _setting("report.pages", 20)
    brief: int | None = _setting("report.brief", None)
    formats: list[str] = _setting("report.formats", [])

    @property
    def layout(self) -> Layout:
        if not self.stories:
            return "topics"
        return "timeline" if self.timeline else "storylines"


def options_of(report: ReportData) -> Options:
    return Options.model_validate(report.settings)


class Draft:
    """Articles are numbered as they are first cited, so the parts are written in reading order.

    With `told`, the ids of some stories, it is a draft for a mail: it tells only those, and a headline in a list
    is cited, since no link leads from there to its story.
    """

    def __init__(self, report: ReportData, told: Container[str] | None = None) -> None:
        self.report, self.options, self.told = report, options_of(report), told
        self.layout = self.options.layout
        self.sections = {section.id: section for _, section in walk(report.sections)}
        self.stories = {story.id: story for story in paragraphs_of(report.sections)}
        self.articles = {article.id: article for article in report.references}
        self.notes = {edit.ids[0]: edit.text for edit in report.edits if edit.action == "note" and edit.text}
        self.untold = 0 if told is None else sum(key not in told for key in self.stories)
        self._numbers: dict[str, int] = {}
        self._years = (report.oldest or "")[:4] != (report.newest or "")[:4]

    def tells(self, section: Section) -> bool:
        """A mail leaves out a section that has none of its stories, unless a summary is all that it has."""
        return self.told is None or any(
            any(story.id in self.told for story in own.paragraphs) or (own.summary and not own.paragraphs)
            for _, own in walk([section])
        )

    def cite(self, sentence: Sentence | None, *, named: bool = False) -> Citation | None:
        if sentence is None:
            return None
        number = self._numbers.setdefault(sentence.article, len(self._numbers) + 1)
        article = self.articles[sentence.article]
        outlet = shortened(_outlet(article), 40) if named else None
        return Citation(
            number, sentence.text, sentence.before, sentence.after, outlet, web_address(article.url)
        )

    def cite_headline(self, story: Paragraph) -> Citation | None:
        edited = story.headline_kind == "edited"
        return None if edited else self.cite(story.headline_source or story.sentences[0])

    def cite_listed(self, story: Paragraph | None) -> Citation | None:
        """For a headline in a list."""
        return self.cite_headline(story) if story and self.told is not None else None

    def prose(self, sentences: Iterable[Sentence], *, dated: bool = False) -> list[Inline | None]:
        """Cited sentences, each with the days that it names. If `dated`, one that names none gets its article's."""
        parts: list[Inline | None] = []
        for sentence in sentences:
            days = "; ".join(f"{named.text}: {self._day(named.date)}" for named in sentence.days)
            if dated and not days and (published := self.articles[sentence.article].published):
                days = f"reported {self._day(published)}"
            parts += [" ", Span(sentence.text, "sentence"), self.cite(sentence, named=True)]
            parts += [" ", Span(f"[{days}]", "quiet")] if days else []
        return parts[1:]

    def references(self, *, ids: bool = True) -> Iterator[Item]:
        """The articles cited so far."""
        for article, number in self._numbers.items():
            yield article_item(self.articles[article], number, with_id=ids)

    def _day(self, when: str) -> str:
        return short_day(when, year=self._years)


def article_item(article: Reference, number: int | None = None, *, with_id: bool = True) -> Item:
    others = len([outlet for outlet in article.outlets if outlet != (article.outlet or article.source)])
    facts = joined(
        shortened(_outlet(article), 80),
        article.published and day(article.published),
        f"also in {counted(others, 'other outlet')}" if others and article.source else None,
    )
    title = ": ".join(dict.fromkeys(article.title.split(": ")))  # ProQuest repeats a subtitle
    url = web_address(article.url)
    own_id: list[Inline] = [" · id " if facts else "id ", Span(shortened(article.id, 80), "verbatim")]
    return Item(
        [Span(title, "title", url=url)],
        [Span(facts, "verbatim"), unless("mail" if url else (), *own_id) if with_id else None],
        margin=str(number) if number else None,
        anchor=f"ref-{number}" if number else None,
    )


def _outlet(article: Reference) -> str:
    """The fuller name: one may add the desk, and the other mend a name that was cut short."""
    return max(article.source or "", article.outlet or "", key=len)
