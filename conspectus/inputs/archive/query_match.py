"""Which articles a query finds, and how far each is about it."""

import re
import unicodedata

import polars as pl

from conspectus.inputs.archive.query_text import WHOLE, may_hold, searchable
from conspectus.query.syntax import Node, parse

_WILDCARD = re.compile(r"(\*|(?<=\w)!|(?<=\w)\$\d*|\?)")
_WORD = r"(?: [^ ¶]+ )"
_BREAK = "(?: ¶ )?"
_OPENING_WORDS = 80


def judged(articles: pl.DataFrame, query: str) -> pl.DataFrame:
    """`hit` and `relevance` (0 to 1) for each row of title, subtitle and text."""
    root, body = parse(query), pl.col("body")
    phrases = "|".join(sorted({_phrase(phrase).split("  ")[0] for phrase in _phrases(root)}))
    two = r"^[^¶]*(?:¶[^¶]*)?"
    fields = (
        searchable(articles, lambda text: _words(text).str.contains(phrases))
        .select(
            title=_words(pl.col("title")), subtitle=_words(pl.col("subtitle")), body=_words(pl.col("text"))
        )
        .with_columns(
            opening=body.str.extract(rf"^({_WORD}{{0,{_OPENING_WORDS}}})"),
            lead=body.str.extract(two, 0),
            rest=body.str.replace(two, ""),
        )
        .with_columns(
            top=pl.concat_str("title", "subtitle", "lead", separator=" ¶ "),
            whole=pl.concat_str("title", "subtitle", "body", separator=" ¶ "),
        )
    )
    return fields.select(
        hit=_holds(root, "whole"), relevance=pl.coalesce(_relevance(root, "whole"), 1.0).round(3)
    )


def may_match(query: str) -> pl.Expr:
    """True for every row that `judged` would find, and for few others. It reads the text as it is, so it is quick."""
    return _possible(parse(query))


def matches(articles: pl.DataFrame, match: str) -> pl.Series:
    """Whether each row has all the words and quoted phrases of `--match`."""
    terms = [(a or b).split() for a, b in re.findall(r'["“„]([^"”“]+)["”“]|([^\s,"“”„]+)', match)]
    spelled = [r"\s+".join(map(pl.escape_regex, words)) for words in terms if words]
    if not spelled:
        return pl.repeat(True, articles.height, eager=True)

    def has_all(text: pl.Expr) -> pl.Expr:
        return pl.all_horizontal(text.str.contains(rf"(?i)(?:^|\W){words}(?:\W|$)") for words in spelled)

    return searchable(articles, has_all).select(has_all(WHOLE)).to_series()


def _possible(node: Node) -> pl.Expr:
    if node.kind == "phrase":
        literals = " ".join(_WILDCARD.split(_folded(node.text))[::2])
        return may_hold(max(re.findall("[a-z0-9]+", literals), key=len, default=""))
    if node.kind == "without" or (node.kind == "atleast" and not node.number):
        return pl.repeat(True, pl.len())
    return (pl.any_horizontal if node.kind == "either" else pl.all_horizontal)(map(_possible, node.parts))


def _phrases(node: Node) -> list[str]:
    return [node.text] if node.kind == "phrase" else [text for part in node.parts for text in _phrases(part)]


def _words(text: pl.Expr) -> pl.Expr:
    """Each word between spaces of its own, so that patterns need no look-around. ¶ parts paragraphs."""
    folded = text.fill_null("").str.to_lowercase().str.normalize("NFKD").str.replace_all(r"[\p{M}\xad¶]", "")
    folded = folded.str.replace_all("ß", "ss", literal=True)
    spaced = (
        folded.str.strip_chars().str.replace_all(r"\n\s*\n", " ¶ ").str.replace_all(r"[^\p{L}\p{N}¶]+", "  ")
    )
    return " " + spaced.str.strip_chars(" ") + " "


def _holds(node: Node, field: str) -> pl.Expr:
    if node.kind == "both":
        return pl.all_horizontal(_holds(part, field) for part in node.parts)
    if node.kind == "either":
        return pl.any_horizontal(_holds(part, field) for part in node.parts)
    if node.kind == "without":
        return ~_holds(node.parts[0], field)
    if node.kind == "field":
        return _holds(node.parts[0], node.text)
    if node.kind == "atleast":
        return pl.col(field).str.count_matches(_pattern(node.parts[0])) >= node.number
    return pl.col(field).str.contains(_pattern(node))


def _relevance(node: Node, field: str) -> pl.Expr:
    """A word in the title counts in full; else by the opening and by how often it comes. Null for what is excluded."""
    if node.kind == "without":
        return pl.when(pl.col(field).is_null()).then(0.0)
    if node.kind in ("both", "either"):
        combine = pl.mean_horizontal if node.kind == "both" else pl.max_horizontal
        return combine(_relevance(part, field) for part in node.parts)
    if node.kind in ("field", "atleast"):
        return _relevance(node.parts[0], node.text or field)
    pattern = _pattern(node)
    times = pl.col(field).str.count_matches(pattern)
    prominence = pl.col("title").str.contains(pattern).cast(pl.Float64) + 0.5 * pl.col(
        "opening"
    ).str.contains(pattern)
    return (prominence * (times > 0) + times / (times + 4)).clip(0, 1)


def _pattern(node: Node) -> str:
    if node.kind == "phrase":
        return _phrase(node.text)
    parts = [_pattern(part) for part in node.parts]
    if node.kind == "either":
        return f"(?:{'|'.join(parts)})"
    between = "[^¶]*" if node.kind == "same" else f"(?:{_BREAK}{_WORD}){{0,{node.number - 1}}}{_BREAK}"
    orders = [parts] if node.kind == "before" else [parts, parts[::-1]]
    return f"(?:{'|'.join(between.join(order) for order in orders)})"


def _folded(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.lower().replace("ß", "ss"))
    return "".join(c for c in letters if not unicodedata.category(c).startswith("M"))


def _phrase(text: str) -> str:
    pattern = ""
    for at, piece in enumerate(_WILDCARD.split(_folded(text))):
        if at % 2 == 0:
            pattern += re.sub(r"[\W_]+", "\0", piece)
        else:
            pattern += "[^ ]" + ("" if piece == "?" else f"{{0,{piece[1:3]}}}" if piece[1:] else "*")
    return " " + pattern.strip("\0").replace("\0", "  ") + " "
