"""A document as a PDF, and its charts as pictures. Their look is in document.typ and charts.typ.

The tree goes in as JSON, so no part of it is read as markup. Only Typst's own fonts are used, so the same
document gives the same bytes.
"""

import json
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, cast

import typst

from conspectus.document.blocks import Charts, Document, Group, Part, Span, descendants, shown
from conspectus.document.charts import Bars, Chart, Grid
from conspectus.formats.page import TEMPLATES

_TYPE_SIZES, _COLUMN_SIZES, _COMPACT_SIZES = (11, 10, 9), (10, 9.5, 9, 8.5), (10.5,)
_PPI = 200
_LONG_NAME = 14
_CROWDED = 3300
"""With so many characters of quotation for each page, the body is unlikely to fit in the largest type."""
_SHRINKING = 2.2
"""A text's pages go with the square of the type's size, and never with a higher power than this."""


def pdf(document: Document) -> bytes:
    return cast(bytes, _compiler(_tree(document), _sizes(document)[0]).compile())


def pdf_pages(document: Document) -> int:
    """The pages that its body takes; without one, all its pages."""
    return _pages(_compiler(_tree(document), _sizes(document)[0]))


def fitted_pdf(document: Document, pages: int) -> tuple[bytes, int]:
    """In the largest type in which its body fits `pages`, and the pages that the body takes."""
    tree = _tree(document)
    for points in _may_fit(document, pages):
        compiler = _compiler(tree, points)
        if (taken := _pages(compiler)) <= pages:
            break
    return cast(bytes, compiler.compile()), taken


def pictures(charts: Sequence[Chart], width: float) -> list[tuple[bytes, Sequence[Chart]]]:
    """Charts of one kind as a PNG for each row of them, so many points wide, with the charts that it shows."""
    across = _across(charts)
    rows = [charts[at : at + across] for at in range(0, len(charts), across)]
    inputs = {"charts": json.dumps({"rows": rows, "across": across, "width": width}, default=vars)}
    compiler = typst.Compiler(TEMPLATES / "pictures.typ", sys_inputs=inputs, ignore_system_fonts=True)
    drawn = compiler.compile(format="png", ppi=_PPI)
    return list(zip([drawn] if isinstance(drawn, bytes) else drawn or [], rows, strict=True))


def _sizes(document: Document) -> Sequence[float]:
    if document.compact:
        return _COMPACT_SIZES
    return _COLUMN_SIZES if _in_columns(document) else _TYPE_SIZES


def _in_columns(document: Document) -> list[Group]:
    return [block for block in document.blocks if isinstance(block, Group) and block.role == "column-body"]


def _may_fit(document: Document, pages: int) -> Sequence[float]:
    """The sizes that are worth trying. A body in columns has pages of its own, so it can be measured alone."""
    sizes, body = _sizes(document), _in_columns(document)
    quoted = sum(
        len(node.text) for node in descendants(body) if isinstance(node, Span) and node.look == "sentence"
    )
    if quoted < _CROWDED * pages:
        return sizes
    full = pdf_pages(replace(document, blocks=body)) - 1
    return [points for points in sizes if full * (points / sizes[0]) ** _SHRINKING < pages] or sizes[-1:]


def _tree(document: Document) -> str:
    blocks = shown(document.blocks, "paper")
    bodies = [block for block in blocks if isinstance(block, Group) and block.role.endswith("body")]
    topics = [node for node in descendants(blocks) if isinstance(node, Part) and node.role == "topic"]
    tree = {
        "doc": vars(document) | {"blocks": blocks},
        "anchors": dict.fromkeys(_anchors(blocks)),
        "topics": [{"anchor": part.anchor, "level": part.level} for part in topics if part.level <= 2],
        "start": next(iter(_anchors(bodies)), None),
    }
    return json.dumps(tree, default=_record)


def _compiler(tree: str, points: float) -> typst.Compiler:
    inputs = {"tree": tree, "points": str(points)}
    return typst.Compiler(TEMPLATES / "document.typ", sys_inputs=inputs, ignore_system_fonts=True)


def _pages(compiler: typst.Compiler) -> int:
    return int(compiler.query("<pages>", field="value", one=True))


def _anchors(blocks: Sequence[Any]) -> list[str]:
    return [anchor for node in descendants(blocks) if (anchor := getattr(node, "anchor", None))]


def _record(node: Any) -> dict[str, Any]:
    layout = {"across": _across(node.charts)} if isinstance(node, Charts) else {}
    return {"type": type(node).__name__, **vars(node), **layout}


def _across(charts: Sequence[Chart]) -> int:
    names = (name for chart in charts if isinstance(chart, Grid) for name, _ in chart.rows)
    room = 3 if isinstance(charts[0], Bars) else 1 if any(len(name) > _LONG_NAME for name in names) else 2
    return min(room, len(charts))
