"""The files that show a report."""

import json
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

from conspectus.document.blocks import Document
from conspectus.document.brief import longest_brief
from conspectus.document.corrections import marked
from conspectus.document.draft import options_of
from conspectus.document.index import PackedArticles, packed
from conspectus.document.message import message_document
from conspectus.document.parts import report_document
from conspectus.document.what_changed import main_news
from conspectus.edits.carried import Carried
from conspectus.formats.html import html
from conspectus.formats.mail import fits_a_mail, mail
from conspectus.formats.markdown import markdown
from conspectus.formats.pdf import fitted_pdf, pdf, pdf_pages
from conspectus.report.model import ReportData, paragraphs_of, walk

_SHORTER = {
    "topics": "Each keeps a paragraph: lower topics.k or topics.max_leaves for fewer.",
    "storylines": "Each storyline is named: lower storylines.grain for fewer.",
    "timeline": "Lower timeline.entries.",
}


class Rendered(NamedTuple):
    files: dict[str, bytes]
    about: dict[str, Any]
    """What run.json and a series' index say of the report."""


def report_files(report: ReportData, articles: PackedArticles, carried: Carried) -> Rendered:
    """A brief, where one is asked for, stands for the report in the PDF, in Word and in the e-mail."""
    options, whole, brief = options_of(report), report_document(report), brief_of(report)
    shown = marked(report)
    # Typst lets go of the interpreter, so the PDF is set while the others are written.
    with ThreadPoolExecutor(1) as beside:
        printing = beside.submit(
            lambda: (pdf(brief), options.brief or 0) if brief else fitted_pdf(whole, options.pages)
        )
        files = {
            "report.html": html(whole, packed(articles, shown, carried)).encode(),
            "report.md": markdown(whole).encode(),
        }
        files["report.pdf"], pages = printing.result()
    if "docx" in options.formats:
        from conspectus.formats.word import word  # python-docx loads only when it is needed

        files["report.docx"] = word(brief or whole)
    if "eml" in options.formats:
        files["report.eml"] = report_mail(report, brief)
    if options.layout == "timeline":
        files["timeline.json"] = timeline(report).encode()
    about = _about(shown, pages)
    if not brief and pages > options.pages:
        about["warnings"].append(
            f"The sections take {pages} PDF pages though report.pages is {options.pages}. {_SHORTER[options.layout]}"
        )
    return Rendered(files, about)


def brief_of(report: ReportData) -> Document | None:
    """The longest that fits its pages, if one is asked for."""
    pages = options_of(report).brief
    return longest_brief(report, lambda brief: pdf_pages(brief) <= pages) if pages else None


def report_mail(report: ReportData, brief: Document | None = None) -> bytes:
    return mail(message_document(report, fits_a_mail, brief))


def timeline(report: ReportData) -> str:
    """timeline.json: the report's summary, and its stories as a flat list."""
    entries = [story.model_dump() for story in paragraphs_of(report.sections)]
    summary = [sentence for section in report.sections for sentence in section.summary] or report.summary
    content = {
        "format": report.format,
        "title": report.title,
        "summary": [one.model_dump() for one in summary],
    }
    return json.dumps(content | {"entries": entries}, indent=1) + "\n"


def _about(report: ReportData, pages: int) -> dict[str, Any]:
    about = report.model_dump(
        include={"title", "counts", "reasons", "oldest", "newest", "warnings", "assistant"}
    )
    outline = [
        {"depth": depth, "title": section.title, "articles": section.articles}
        for depth, section in walk(report.sections)
    ]
    return about | {"pages": pages, "news": main_news(report), "outline": outline}
