"""The report as a reader meets it, worded once for the HTML, the Markdown and the PDF.

A view is plain data that JSON can hold. Its strings are text, never markup: each form escapes them.
"""

import re
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any
from urllib.parse import quote

from conspectus.report.closing import closing
from conspectus.report.model import Paragraph, Reference, Report, Section, Sentence, cited, walk
from conspectus.report.names import name_figures
from conspectus.report.opening import headline_of, opening, story_facts
from conspectus.report.wording import anchor, counted, day, joined, percent, shortened

View = dict[str, Any]

_WEB_ADDRESS = re.compile(r"https?://[^\s/\\]\S*", re.IGNORECASE)
_LONGEST_ADDRESS = 2000
_KEYWORDS = 6


def view_of(report: Report) -> View:
    quoted = dict.fromkeys(sentence.article for sentence in cited(report.sections))
    numbers = {article: number for number, article in enumerate(quoted, 1)}
    articles = {reference.id: _reference(reference) for reference in report.references}
    return {
        "title": report.title,
        **opening(report),
        "sections": [
            _section(section, depth, report, numbers, articles) for depth, section in walk(report.sections)
        ],
        "figures": [asdict(figure) for figure in name_figures(report.names)],
        "references": [articles[article] | {"number": number} for article, number in numbers.items()],
        **closing(report),
    }


def web_address(url: str | None) -> str | None:
    """The URL if it is safe to link to, with whatever could end a link percent-encoded."""
    if not url or not _WEB_ADDRESS.fullmatch(url := url.strip()):
        return None
    encoded = quote(url, safe=":/?#@!&+,;=%")
    return encoded if len(encoded) <= _LONGEST_ADDRESS else None


def _section(
    section: Section, depth: int, report: Report, numbers: Mapping[str, int], articles: Mapping[str, View]
) -> View:
    # A headline is not said twice running: it may be the title, or head the story that follows at once.
    repeated = section.headline in (section.title, *(story.headline for story in section.paragraphs[:1]))
    return {
        "anchor": anchor("section", section.id),
        "depth": depth,
        "minor": section.minor,
        "title": section.title,
        "articles": section.articles,
        "headline": None if repeated else section.headline,
        "cite": _citation(section.headline_source, numbers),
        "facts": _section_facts(section, report.counts.reported),
        "keywords": ", ".join(section.keywords[:_KEYWORDS]),
        "stories": [_story(story, numbers) for story in section.paragraphs],
        "leading": [articles[article] for article in section.leading if not section.sections],
    }


def _section_facts(section: Section, reported: int) -> str:
    stories = sum(len(part.paragraphs) for _, part in walk([section]))
    cover = "the story below covers" if stories == 1 else f"the {stories} stories below cover"
    covered = "all of them" if section.covered == section.articles else f"{section.covered:,} of them"
    return joined(
        f"{counted(section.articles, 'article')} ({percent(section.articles / reported)})",
        f"{cover} {covered}" if stories and section.articles > 1 else None,
    )


def _story(story: Paragraph, numbers: Mapping[str, int]) -> View:
    return {
        "anchor": anchor("story", story.id),
        "headline": headline_of(story),
        "cite": _citation(story.headline_source, numbers),
        "facts": story_facts(story),
        "sentences": [_citation(sentence, numbers) for sentence in story.sentences],
    }


def _citation(sentence: Sentence | None, numbers: Mapping[str, int]) -> View | None:
    if sentence is None:
        return None
    return sentence.model_dump(include={"text", "before", "after"}) | {"number": numbers[sentence.article]}


def _reference(article: Reference) -> View:
    others = len([outlet for outlet in article.outlets if outlet != article.source])
    return {
        "title": article.title,
        "url": web_address(article.url),
        "facts": joined(
            article.source and shortened(article.source, 80),
            article.published and day(article.published),
            f"also in {counted(others, 'other outlet')}" if others and article.source else None,
        ),
        "id": shortened(article.id, 80),
    }
