"""The report as HTML, Markdown and PDF."""

import json
import re

import typst
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from conspectus.report.model import Report
from conspectus.report.page import TEMPLATES, render_page
from conspectus.report.view import View, view_of

# Markup anywhere in a line, the dot or colon that would make an address a link, and a bullet or rule.
_MARKUP = re.compile(r"[\\`*_\[\]<>|~&#$]|:(?=//)|(?<=www)\.|^[-+=]", re.IGNORECASE)
_NUMBERED = re.compile(r"^(\d+)([.)])(?= |$)")
# GitHub finds mentions, mail addresses, issue numbers, emoji and maths after it has undone the escapes,
# but never across an element's edge.
_FOUND_LATER = re.compile(r"@|\\#(?=\d)|:(?=[\w+\\-]{1,40}:)|\\\$(?!\d)")
_SPARKS = "▁▂▃▄▅▆▇█"


def render(report: Report) -> dict[str, bytes]:
    """The three files by name. The same report gives the same bytes."""
    view = view_of(report)
    return {"report.html": html(view).encode(), "report.md": markdown(view).encode(), "report.pdf": pdf(view)}


def html(view: View) -> str:
    script = (TEMPLATES / "report.js").read_text(encoding="utf-8")
    return render_page(TEMPLATES / "report.html", script=script, **view)


def markdown(view: View) -> str:
    """GitHub's flavour. Every value is escaped, unless the template marks it `safe`."""
    jinja = Environment(
        loader=FileSystemLoader(TEMPLATES),
        finalize=lambda value: value if hasattr(value, "__html__") else as_markdown_text(str(value)),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    jinja.filters["spark"] = lambda points: "".join(_SPARKS[round(y * (len(_SPARKS) - 1))] for _, y in points)
    return re.sub(r"\n{3,}", "\n\n", jinja.get_template("report.md").render(view)).strip() + "\n"


def as_markdown_text(text: str) -> str:
    """One line that renders as the text itself, wherever it stands."""
    escaped = _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
    escaped = _NUMBERED.sub(r"\1\\\2", escaped)
    return _FOUND_LATER.sub(r"<span>\g<0></span>", escaped)


def pdf(view: View) -> bytes:
    """Typeset with typst's own fonts. The view goes in as JSON, so no part of it is read as markup."""
    return typst.compile(
        str(TEMPLATES / "report.typ"), sys_inputs={"view": json.dumps(view)}, ignore_system_fonts=True
    )
