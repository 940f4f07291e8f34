"""The wording of an editor's corrections: the mark on their words, what is pinned, and the closing list."""

from collections.abc import Iterator
from copy import deepcopy

from conspectus.document.blocks import Block, Count, Group, Heading, Item, Listing, Span
from conspectus.document.draft import Draft
from conspectus.report.model import Edit, Paragraph, ReportData, Section, copied, paragraphs_of, walk
from conspectus.report.wording import anchor, counted, finding, headline_of, joined, reach, short_day

MARK = "[edited]"


def marked(report: ReportData) -> ReportData:
    """A copy to render, in which the editor's words carry the mark, so that no form or list can lack it."""
    items = report.changes.items if report.changes else []
    if not any(edit.action == "rename" for edit in report.edits) and not any(item.edited for item in items):
        return report
    copy = report.model_copy(
        update={"sections": copied(report.sections), "changes": deepcopy(report.changes)}
    )
    for _, section in walk(copy.sections):
        if section.headline_kind == "edited" and section.title == section.headline:
            section.title += f" {MARK}"
        parts: list[Section | Paragraph] = [section, *section.paragraphs]
        for part in parts:
            if part.headline_kind == "edited":
                part.headline = f"{part.headline} {MARK}"
    for item in copy.changes.items if copy.changes else []:
        item.title += f" {MARK}" * item.edited
    return copy


def pins(report: ReportData) -> list[str]:
    return [edit.ids[0] for edit in report.edits if edit.action == "pin"]


def pinned(draft: Draft) -> Iterator[Block]:
    """What is pinned, for the top of the page, unless the list that opens the report shows it all."""
    keys = pins(draft.report)
    crowded = any(sum(story.id in keys for story in own.paragraphs) > 1 for own in draft.sections.values())
    if keys and (draft.report.changes or draft.layout == "timeline" or crowded):
        items = [_pin(draft, key) for key in keys]
        yield Group([Heading("Pinned by the editor", "kicker"), Listing(items)], name="pinned")


def _pin(draft: Draft, key: str) -> Item:
    if story := draft.stories.get(key):
        kind, title = "story", headline_of(story)
        facts = joined(story.date and short_day(story.date), reach(story))
    else:
        kind, title, facts = "section", draft.sections[key].title, reach(draft.sections[key])
    place = anchor(kind, key)
    return Item(
        [Span(title, "strong", place), draft.cite_listed(story)],
        [Count(facts, finding(**{kind: key}), place)],
    )


def corrections(report: ReportData) -> list[str]:
    """What was dropped goes by its id alone."""
    titles = {section.id: section.title for _, section in walk(report.sections)}
    titles |= {story.id: headline_of(story) for story in paragraphs_of(report.sections)}
    return [_correction(edit, titles.get(edit.ids[0])) for edit in report.edits]


def _correction(edit: Edit, title: str | None) -> str:
    subject, articles = f"{edit.kind} {edit.ids[0]}", counted(edit.articles, "article")
    named = f"{subject}, “{title}”" if title else subject
    return {
        "merge": f"Merged {', '.join(edit.ids[1:])} into {named}: {articles} together.",
        "drop": f"Dropped {subject}: {articles}, still counted.",
        "pin": f"Pinned {named}.",
        "note": f"Added a note {'at the top' if edit.kind == 'report' else f'to {named}'}.",
        "rename": f"Renamed {subject} to “{edit.text}”. These are the editor’s words, not a quotation.",
    }[edit.action]
