"""The first screen of a report: its title, the answer to its query, the main storylines and the sections."""

from collections.abc import Iterator

from conspectus.document.assistant import led
from conspectus.document.bands import banded, bands
from conspectus.document.blocks import (
    Block,
    Cell,
    Charts,
    Count,
    Group,
    Heading,
    Item,
    Line,
    Listing,
    Run,
    Span,
    Spark,
    Table,
    Text,
    Title,
    cells,
    only,
)
from conspectus.document.corrections import pins
from conspectus.document.draft import Draft, Options
from conspectus.document.what_changed import marks
from conspectus.report.model import Paragraph, ReportData, Section
from conspectus.report.wording import (
    anchor,
    counted,
    day,
    days,
    finding,
    headline_of,
    joined,
    number,
    percent,
    reach,
    short_day,
    shortened,
)

_RANKED_SECTIONS = 12
_BARS = 16


def masthead(draft: Draft) -> Iterator[Block]:
    report, counts = draft.report, draft.report.counts
    left_out = counts.read - counts.outside_window - counts.not_selected - counts.reported
    asides = joined(
        f"{left_out:,} more left out" if left_out else None,
        report.newest and f"newest article {day(report.newest)}",
    )
    yield title(report)
    yield Text([Count(extent(report), finding(all=1)), asides and f" · {asides}"], "facts")
    yield Text([scope(draft.options)], "meta")
    if trouble := alert(report):
        yield Text([f"{trouble} ", Span("See the details.", to="left-out")], "notice")


def title(report: ReportData) -> Title:
    span = joined(days(report.oldest, report.newest), report.mostly and f"mostly {days(*report.mostly)}")
    pdf = only("screen", Span("PDF", file="report.pdf"))
    if not (edition := report.edition):
        return Title(report.title, [span], [pdf])
    links = [Span("All editions", file=f"../index.html#{edition.date}")]
    if previous := edition.previous:
        links.insert(0, Span("Previous edition", file=f"../{previous}/report.html", hint=day(previous)))
    named = only(("paper", "mail"), f"Edition of {day(edition.date)}", span and " · ")
    return Title(report.title, [named, span], [only(("screen", "text"), *links), pdf])


def extent(report: ReportData) -> str:
    outlets = f" from {counted(report.outlets, 'outlet')}" if report.outlets else ""
    return counted(report.counts.reported, "article") + outlets


def answer(draft: Draft) -> Iterator[Block]:
    """A timeline's own summary stands for it."""
    report = draft.report
    if report.summary and not (draft.layout == "timeline" and any(own.summary for own in report.sections)):
        prose = Text(draft.prose(report.summary, dated=True), "prose")
        yield Group([Heading("In short", "kicker"), prose], name="answer")


def overview(draft: Draft) -> Iterator[Block | None]:
    """An edition's picture of the period stands here, right under its news."""
    if draft.report.changes:
        yield _bands(draft)
    if draft.layout != "timeline":
        halves = [Group(list(main_storylines(draft))), Group(list(_shares(draft.report)))]
        yield Group(halves, "sidebar" if draft.layout == "storylines" else "beside")


def period(draft: Draft) -> Iterator[Block | None]:
    if not draft.report.changes:
        yield _bands(draft)


def main_storylines(draft: Draft) -> Iterator[Block]:
    """Or the biggest stories, where there are no storylines."""
    report = draft.report
    if draft.layout == "timeline":
        return
    if report.main:
        flags = marks(report)
        items = [_main(draft, draft.sections[key], flags.get(anchor("section", key))) for key in report.main]
        yield Heading("Main storylines", "kicker")
        yield Listing(items, "ranked", "main")
        yield Text([_ranked_by(draft)], "meta")
    elif report.biggest:
        several = "Pinned and biggest stories" if pins(report) else "Biggest stories"
        items = [_big(draft, draft.stories[key]) for key in report.biggest]
        yield Heading(several if len(items) > 1 else "The story", "kicker")
        yield Listing(items, "headlines", "biggest")


def _bands(draft: Draft) -> Block | None:
    report = draft.report
    chart = bands(report, banded(report.sections), "The period at a glance")
    return (
        only("screen", Group([Charts([chart])], name="bands")) if chart and draft.layout != "topics" else None
    )


def _shares(report: ReportData) -> Iterator[Block]:
    largest = max((section.articles for section in report.sections), default=1)
    rows = []
    for section in report.sections[:_RANKED_SECTIONS]:
        place = anchor("section", section.id)
        share = Count(percent(section.articles / report.counts.reported), finding(section=section.id), place)
        name = Cell([Span(section.title, to=place)], bar=round(section.articles / largest, 4))
        rows.append([name, *cells(number(section.articles), share)])
    yield Heading("Sections, by share of articles", "kicker")
    yield Group([Table(cells("Section", "Articles", "Share"), rows, [1, 2], "shares")], name="ranking")
    if (unranked := len(report.sections) - _RANKED_SECTIONS) > 0:
        yield Text([f"and {counted(unranked, 'more section')}"], "meta")


def _ranked_by(draft: Draft) -> str:
    """Outlets are named only if the articles have them."""
    pinned = "What the editor pinned comes first. " if pins(draft.report) else ""
    if led(draft.report):
        return f"{pinned}A language model chose the order of these storylines."
    outlets = " and outlets" if draft.report.outlets else ""
    passing = ", and articles that only touch on the query," if draft.options.query else ""
    return (
        f"{pinned}Storylines are ranked by the articles{outlets} on each story, "
        "and by how far these report events rather than talk. "
        f"Runs of separate stories, comment and routine items{passing} count for little."
    )


def _big(draft: Draft, story: Paragraph) -> Item:
    place = anchor("story", story.id)
    headline = [Span(headline_of(story), to=place), draft.cite_listed(story)]
    return Item(headline, [Count(facts(story), finding(story=story.id), place)])


def _main(draft: Draft, storyline: Section, flag: str | None) -> Item:
    """With its pinned story or its main event, and its outcome if that is another story."""
    story, why = _leading(storyline, pins(draft.report))
    outcomes = [own for own in storyline.paragraphs if own.role == "outcome" and own is not story]
    later = [own for own in outcomes if not storyline.beat and (own.date or "") >= (story.date or "")]
    place = anchor("section", storyline.id)
    return Item(
        [Span(storyline.title, "name", place), only("screen", Span(flag or "", "flag"))],
        [Count(reach(storyline), finding(section=storyline.id), place), spark(storyline)],
        [_event(draft, story, why), *(_event(draft, outcome, "Then") for outcome in later[-1:])],
    )


def _leading(storyline: Section, pinned: list[str]) -> tuple[Paragraph, str | None]:
    """A story and its label. Where no story has a role, the latest stands in; without dates, the biggest."""
    stories = storyline.paragraphs
    if chosen := [story for key in pinned for story in stories if story.id == key]:
        return chosen[0], "Pinned"
    if storyline.beat or any(story.role for story in stories):
        story = max(stories, key=lambda own: (own.role == "main", own.weight, own.articles))
        return story, None if story.date else "Main story"
    story = next((story for story in reversed(stories) if story.date), stories[0])
    return story, _standing(story, storyline)


def _event(draft: Draft, story: Paragraph, why: str | None) -> Line:
    when, headline = ", ".join(filter(None, (why, story.date and short_day(story.date)))), headline_of(story)
    link = Span(headline, to=anchor("story", story.id), hint=headline)
    return [Run([f"{when}:"]), " ", link, draft.cite_listed(story)]


def _standing(story: Paragraph, storyline: Section) -> str:
    """Not every story is told, so one that is left out may be later or bigger."""
    if story.date:
        return "Latest" if (story.last or story.date) >= (storyline.last or "") else "Latest main story"
    return (
        "Biggest story" if story.articles >= storyline.articles - storyline.covered else "Biggest story told"
    )


def spark(storyline: Section) -> Spark | None:
    """None where there is no period to draw."""
    step = -(-len(storyline.volume) // _BARS) or 1
    bars = [sum(storyline.volume[at : at + step]) for at in range(0, len(storyline.volume), step)]
    if len(bars) < 2 or not any(bars):
        return None
    heights = [round(count / max(bars), 2) for count in bars]
    return Spark(heights, "Articles over the report's period", finding(section=storyline.id))


def facts(part: Section | Paragraph, *, dated: bool = True) -> str:
    return joined(days(part.first, part.last) if dated else None, reach(part))


def scope(options: Options) -> str | None:
    limits = [
        options.query and f"found by {shortened(options.query, 300)}",
        options.match and f"that match {options.match}",
        f"from {', '.join(options.sources)}" if options.sources else None,
    ]
    return f"Only articles {', '.join(filter(None, limits))}" if any(limits) else None


def alert(report: ReportData) -> str | None:
    alerts = [
        "Some of the input could not be read." if report.problems else None,
        f"The run gave {counted(len(report.warnings), 'warning')}." if report.warnings else None,
    ]
    return " ".join(filter(None, alerts)) or None
