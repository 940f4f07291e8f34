"""A document as a tree of blocks. It holds every word and the order; a format only decides how a block looks.

Strings are text, never markup. Wherever a list is wanted, None and empty content may stand, and are left out.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, is_dataclass, replace
from typing import Any, Literal, get_args

from conspectus.document.charts import Chart

Medium = Literal["screen", "text", "paper", "mail"]
"""HTML, Markdown, the PDF and Word, and e-mail."""
Look = Literal[
    "plain",
    "strong",
    "italic",
    "quiet",
    "code",
    "marked",
    "flag",  # a word that draws the eye, such as "New"
    "label",  # a word that introduces its line
    "name",  # of a section or a storyline
    "title",  # of an article
    "sentence",  # of an article
    "quotation",  # a speaker's words, which the format puts in quotation marks
    "verbatim",  # other text from the input, whose direction of writing must not spread
    "earlier",  # a link to an earlier edition
]


@dataclass(frozen=True)
class Span:
    """Words that may lead `to` an anchor of the document, to a `url` on the web or to a `file` beside it."""

    text: str
    look: Look = "plain"
    to: str | None = None
    url: str | None = None
    file: str | None = None
    find: str | None = None
    """Here and below, the articles that it opens on a screen: see `wording.finding`."""
    hint: str | None = None


@dataclass(frozen=True)
class Count:
    """Plain words that open their articles on a screen, or lead `to` an anchor where no script runs."""

    text: str
    find: str | None
    to: str = "top"


@dataclass(frozen=True)
class Citation:
    """The number of the item whose anchor is `ref-NUMBER`, and the passage that is cited from it."""

    number: int
    text: str = ""
    before: str = ""
    after: str = ""
    outlet: str | None = None
    """Set where it ends an article's own words, so that a format may name the outlet there."""
    url: str | None = None


@dataclass(frozen=True)
class Spark:
    """A chart as high as a word, with bars from 0 to 1."""

    heights: Sequence[float]
    description: str
    find: str | None = None


@dataclass(frozen=True)
class Run:
    """Parts of a line that are set quietly, or that a link can lead to."""

    parts: "Line"
    quiet: bool = True
    anchor: str | None = None


@dataclass(frozen=True)
class Only:
    """Blocks, or parts of a line, that some media go without."""

    media: Sequence[Medium]
    content: Sequence[Any]


Inline = str | Span | Count | Citation | Spark | Run | Only
Line = Sequence[Inline | None]


@dataclass(frozen=True)
class Title:
    text: str
    above: Line = ()
    links: Line = ()


@dataclass(frozen=True)
class Heading:
    """One that the contents do not list. A `kicker` heads a piece of the opening, and a `label` a group."""

    text: str
    role: Literal["subheading", "kicker", "label"] = "subheading"


@dataclass(frozen=True)
class Text:
    """A paragraph. `prose` and `summary` are quoted, a `note` is not, and a `byline` stays with what follows it."""

    parts: Line
    role: Literal[
        "plain", "prose", "summary", "dek", "lead", "facts", "meta", "byline", "notice", "help", "note"
    ] = "plain"


@dataclass(frozen=True)
class Entry:
    """A headline with its sentences. Its facts follow them, or stand on a line `apart`."""

    anchor: str
    headline: str | None
    citation: Citation | None = None
    prose: Line = ()
    facts: Line = ()
    when: str | None = None
    flag: Span | None = None
    apart: bool = False


@dataclass(frozen=True)
class Quotation:
    parts: Line
    aside: Line = ()
    margin: str | None = None
    """A day or a speaker, set before it."""


@dataclass(frozen=True)
class Item:
    head: Line
    aside: Line = ()
    lines: Sequence[Line] = ()
    margin: str | None = None
    """A day or an id, or in `references` the number."""
    anchor: str | None = None


@dataclass(frozen=True)
class Listing:
    """`ranked`, `headlines`, `news` and `points` are in order of importance; `spread` has asides at the right."""

    items: Sequence[Item]
    role: Literal[
        "bullets",
        "notice",
        "quotes",
        "texts",
        "articles",
        "references",
        "spread",
        "ranked",
        "headlines",
        "news",
        "points",
    ] = "bullets"
    name: str | None = None
    """Here and below, its id in the HTML."""

    @property
    def numbered(self) -> bool:
        return self.role in ("references", "ranked", "headlines", "news", "points")


@dataclass(frozen=True)
class Cell:
    parts: Line
    bar: float | None = None
    """From 0 to 1, drawn behind it."""
    hint: str | None = None
    role: Literal["head", "higher", "lower"] | None = None


@dataclass(frozen=True)
class Table:
    """`shares` has a name with its bar first and its share last; `pairs` has names and values."""

    head: Sequence[Cell]
    rows: Sequence[Sequence[Cell]]
    numeric: Sequence[int] = ()
    """The columns that are aligned to the right."""
    role: Literal["plain", "shares", "pairs", "headlines", "wide"] = "plain"
    caption: Line = ()


@dataclass(frozen=True)
class Charts:
    """Charts of one kind, side by side. Where no script runs, their links lead `to` an anchor."""

    charts: Sequence[Chart]
    to: str = "top"


@dataclass(frozen=True)
class Fold:
    """Closed until it is opened, in a medium that can do so. A printed page opens one that is `continued`."""

    summary: str
    blocks: "Blocks"
    role: Literal["plain", "continued", "compared"] = "plain"


@dataclass(frozen=True)
class Group:
    """Blocks that are laid out together."""

    blocks: "Blocks"
    role: Literal[
        "plain",
        "header",
        "panel",  # a box
        "group",  # under a rule
        "names",  # the same, with its items run on
        "small",  # the same, in small type
        "rest",  # a closing line, under a rule
        "quotes",
        "beside",  # two groups side by side
        "sidebar",  # the same, with a narrow second
        "body",  # what a PDF's limit of pages counts
        "paged-body",  # the same, from a new page
        "column-body",  # the same, in two columns
    ] = "plain"
    name: str | None = None


@dataclass(frozen=True)
class Part:
    """A titled piece that the contents list. A `topic` has a `size` there, and a `minor` one is set as a bullet."""

    title: str
    blocks: "Blocks"
    anchor: str | None = None
    level: int = 1
    role: Literal["plain", "topic", "minor"] = "plain"
    after_title: Line = ()
    size: Count | None = None


@dataclass(frozen=True)
class Contents:
    """Where a paged format lists the parts. A screen has them at its side."""

    title: str


Block = (
    Title
    | Heading
    | Text
    | Entry
    | Quotation
    | Listing
    | Table
    | Charts
    | Fold
    | Group
    | Part
    | Contents
    | Only
)
Blocks = Sequence[Block | None]


@dataclass(frozen=True)
class Document:
    title: str
    blocks: Blocks
    language: str = "en"
    when: str | None = None
    """Follows the title in a browser's tab and in a mail's subject."""
    dated: str | None = None
    """An ISO 8601 date for the file's properties, which never go by the clock."""
    feed: Span | None = None
    compact: bool = False
    """Whether it is set tightly, for a page or two."""

    @property
    def subject(self) -> str:
        return f"{self.title}, {self.when}" if self.when else self.title


def only(media: Medium | tuple[Medium, ...], *content: Block | Inline | None) -> Only:
    return Only((media,) if isinstance(media, str) else media, content)


def unless(media: Medium | tuple[Medium, ...], *content: Block | Inline | None) -> Only:
    without = only(media).media
    return Only([medium for medium in get_args(Medium) if medium not in without], content)


def cells(*contents: Inline | None) -> list[Cell]:
    return [Cell([content]) for content in contents]


def separated(separator: str, parts: Line) -> list[Inline]:
    present = [part for part in parts if part]
    return [piece for part in present for piece in (separator, part)][1:]


def shown(content: Sequence[Any], medium: Medium) -> list[Any]:
    """What `medium` has of some blocks, with no `Only`, no None and nothing empty left among them."""
    kept: list[Any] = []
    for node in content:
        if isinstance(node, Only):
            kept += shown(node.content, medium) if medium in node.media else []
        elif isinstance(node, list | tuple):
            kept.append(shown(node, medium))
        elif isinstance(node, _CONTAINERS):
            lists: dict[str, Any] = {
                name: shown(value, medium)
                for name, value in vars(node).items()
                if isinstance(value, list | tuple)
            }
            node = replace(node, **lists)
            kept += [] if _is_empty(node) else [node]
        elif node not in (None, "") and not _is_empty(node):
            kept.append(node)
    return kept


def descendants(node: Any) -> Iterator[Any]:
    """Every record at or under `node`, in reading order."""
    waiting = [node]
    while waiting:
        node = waiting.pop()
        if node is None or isinstance(node, str | int):
            continue
        if isinstance(node, list | tuple):
            waiting += reversed(node)
        elif is_dataclass(node):
            yield node
            if not isinstance(node, Chart):
                waiting += reversed(vars(node).values())


_CONTAINERS = (Run, Title, Text, Entry, Quotation, Item, Listing, Cell, Table, Fold, Group, Part)


def _is_empty(node: Any) -> bool:
    match node:
        case Span(text=content) | Count(text=content) | Spark(heights=content) | Run(parts=content):
            return not content
        case Text(parts=content) | Listing(items=content) | Table(rows=content) | Charts(charts=content):
            return not content
    return isinstance(node, Fold | Group) and not node.blocks
