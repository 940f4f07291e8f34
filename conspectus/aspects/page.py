"""aspects.html: the aspects by size, their breakdown and families, and each one's quotes and texts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from conspectus.aspects.breakdown import Breakdown
from conspectus.aspects.breakdown import Cell as Share
from conspectus.aspects.families import Family
from conspectus.aspects.records import Aspect
from conspectus.document.blocks import (
    Block,
    Cell,
    Document,
    Fold,
    Group,
    Heading,
    Item,
    Listing,
    Part,
    Run,
    Span,
    Table,
    Text,
    Title,
    cells,
    separated,
)
from conspectus.formats.html import fragment
from conspectus.formats.page import SEARCH, render_page, script
from conspectus.report.wording import counted, joined, number
from conspectus.settings.aspects import AspectSettings

_LOOSE_FIT = 0.35
_ARROWS = {"higher": "▲", "lower": "▼"}


@dataclass(frozen=True)
class Findings:
    aspects: Sequence[Aspect]
    families: Sequence[Family]
    breakdown: Breakdown | None
    quoted: bool
    """Whether the summaries are the texts' own words."""
    warnings: Sequence[str]


def aspects_page(document: Document) -> str:
    own = Path(__file__).with_name("aspects.html")
    scripts = script(*SEARCH, own.with_suffix(".js"))
    return render_page(own, title=document.title, script=scripts, content=fragment(document.blocks))


def aspects_document(found: Findings, table: pl.DataFrame, settings: AspectSettings) -> Document:
    """`table` has a row for each text that was read."""
    files = table["file"].unique()
    source = f"{files[0]} is" if len(files) == 1 else f"{counted(len(files), 'file')} are"
    title = settings.page.title or f"What {source} about"
    distinct = (
        table.drop_nulls("aspect")
        .group_by("place")
        .agg(pl.col("aspect", "id", "text", "fit").first(), copies=pl.len())
        .sort(["aspect", "copies", "fit", "place"], descending=[False, True, True, False])
        .partition_by("aspect")
    )
    parts = [
        Part(
            aspect["title"],
            [*_about(found, aspect), _texts(aspect, texts, settings.page.texts)],
            _place(aspect),
        )
        for aspect, texts in zip(found.aspects, distinct, strict=True)
    ]
    opening = [Title(title, ["Aspects"]), *_opening(found, table)]
    return Document(
        title, [*opening, _ranking(found), _breakdown(found), _families(found), Group(parts, name="aspects")]
    )


def _opening(found: Findings, table: pl.DataFrame) -> Iterator[Block]:
    reasons = table["reason"].drop_nulls().str.split(":").list.first().value_counts().sort("reason")
    left_out = ", ".join(
        f"{count:,} {'with ' * (reason == 'no words')}{reason}" for reason, count in reasons.rows()
    )
    assigned = sum(aspect["size"] for aspect in found.aspects)
    named = sum("heading_kind" in aspect for aspect in found.aspects)
    account = [
        f"{counted(assigned, 'text')} in {counted(len(found.aspects), 'aspect')}. ",
        left_out and f"Left out: {left_out}. ",
        "Summaries quote the texts word for word. "
        if found.quoted
        else "A model wrote the summaries: check them against the quotes. ",
        f"A language model wrote {counted(named, 'heading')}. " if named else "",
    ]
    yield Text([*account, "Every row is in ", Span("aspects.csv", file="aspects.csv"), "."], "meta")
    yield from (Text([f"{warning[0].upper()}{warning[1:]}."], "notice") for warning in found.warnings)
    below = [
        Span(f"by {found.breakdown['column']}", to="breakdown") if found.breakdown else None,
        Span("families of aspects", to="families") if found.families else None,
    ]
    if any(below):
        yield Text(["Below the ranking: ", *separated(" · ", below)], "help")


def _ranking(found: Findings) -> Group:
    largest = max(aspect["size"] for aspect in found.aspects)
    rows = [
        [
            Cell(
                [Span(own["title"], "italic" if own["other"] else "plain", _place(own))],
                own["size"] / largest,
            ),
            *cells(number(own["size"]), _percent(own["share"])),
        ]
        for own in found.aspects
    ]
    return Group([Table(cells("Aspect", "Texts", "Share"), rows, numeric=[1, 2])], name="overview")


def _breakdown(found: Findings) -> Group | None:
    if not found.breakdown:
        return None
    groups = found.breakdown["groups"]
    note = (
        "The share of each group's texts. ▲ and ▼ mark one that is higher or lower than in the other groups, "
        f"beyond chance and allowing for the {len(found.aspects) * len(groups):,} comparisons."
    )
    head = [Cell([group["value"], Run([f" {counted(group['size'], 'text')}"])]) for group in groups]
    rows = [
        [Cell([_link(found, own["id"])], role="head"), *map(_cell, own["breakdown"])] for own in found.aspects
    ]
    table = Table([Cell(["Aspect"]), *head], rows, [*range(1, len(groups) + 1)], "wide")
    return Group([Heading(f"By {found.breakdown['column']}"), Text([note], "meta"), table], name="breakdown")


def _cell(share: Share) -> Cell:
    size, way = counted(share["size"], "text"), share["differs"]
    if not way:
        return Cell([_percent(share["share"])], hint=size)
    marked = f"{_ARROWS[way]}\u00a0{_percent(share['share'])}"
    return Cell([marked], hint=f"{size}, {way}", role="higher" if way == "higher" else "lower")


def _families(found: Findings) -> Group | None:
    rows = [
        [
            Cell([family["title"]], role="head"),
            Cell([_percent(family["share"])]),
            Cell(separated(" · ", [_link(found, key) for key in family["aspects"]])),
        ]
        for family in found.families
    ]
    table = Table(cells("Family", "Share", "Aspects"), rows, numeric=[1])
    return Group([Heading("Families of aspects"), table], name="families") if rows else None


def _about(found: Findings, aspect: Aspect) -> Iterator[Block]:
    facts = joined(counted(aspect["size"], "text"), _percent(aspect["share"]), ", ".join(aspect["keywords"]))
    yield Text([facts], "meta")
    for way in _ARROWS:
        shares = [
            Run([Span(share["value"], "strong"), f" ({_percent(share['share'])})"], quiet=False)
            for share in aspect.get("breakdown", [])
            if share["differs"] == way
        ]
        if shares and found.breakdown:
            where = f"{way.capitalize()} where {found.breakdown['column']} is "
            yield Text([where, *separated(", ", shares), "."], "meta")
    if aspect["other"]:
        yield Text(["These texts are far from every aspect, and need have nothing in common."])
    elif not found.quoted:
        yield Text([aspect["summary"]], "prose")
    if claims := [Span(claim, "marked") for claim in aspect["unsupported"]]:
        yield Text(["In the summary, but in none of these texts: ", *separated(", ", claims)], "notice")
    several = len(aspect["quotes"]) > 1
    quotes = [
        Item(
            [Span(quote["text"], "sentence" if found.quoted else "plain", hint=f"id {quote['member']}")],
            [f"nearest to {quote['nearest']:,} texts" if several and quote["nearest"] > 1 else None],
        )
        for quote in aspect["quotes"]
    ]
    yield Listing(quotes, "quotes")
    related = [_link(found, key) for key in aspect["related"]]
    links = separated(" · ", [*related, Span("All aspects", to="top")])
    yield Text(["Related: " if related else None, *links], "meta")


def _texts(aspect: Aspect, texts: pl.DataFrame, room: int) -> Fold:
    items = [
        Item(
            separated(" ", [Span(text, "verbatim"), Span(f"× {copies:,}", "strong") if copies > 1 else None]),
            margin=joined(
                "loose fit" if fit < _LOOSE_FIT else None, f"{'first id' if copies > 1 else 'id'} {key}"
            ),
        )
        for key, text, fit, copies in texts.head(room).select("id", "text", "fit", "copies").rows()
    ]
    unlisted, several = int(texts["copies"].slice(room).sum()), aspect["size"] > 1
    blocks = [
        Text(["The most typical come first."], "help") if several else None,
        Listing(items, "texts"),
        Text([f"{unlisted:,} more in aspects.csv."], "meta") if unlisted else None,
    ]
    return Fold("Read the texts" if several else "Read the text", blocks)


def _link(found: Findings, key: str) -> Span:
    aspect = found.aspects[int(key) - 1]
    return Span(aspect["title"], to=_place(aspect))


def _place(aspect: Aspect) -> str:
    return f"aspect-{aspect['id']}"


def _percent(share: float) -> str:
    if not share:
        return "0%"
    return f"{share:.1%}" if share >= 0.0005 else "<0.1%"
