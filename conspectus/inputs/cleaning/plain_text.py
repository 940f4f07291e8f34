"""Turning text as it was scraped or exported into plain text."""

import html
import re

import polars as pl

from conspectus.annotate.wrapping import unwrapped
from conspectus.languages.language import Language

_BLOCKS = "article|aside|blockquote|body|dd|div|dl|dt|figure|footer|h[1-6]|head|header|hr|html|li|ol|p|pre"
_BLOCKS += "|section|table|tbody|thead|tr|ul|main|nav|form|center|title"
_INLINE = "a|abbr|b|big|cite|code|em|font|hlt|i|iframe|img|input|link|mark|meta|o:p|s|small|source|span"
_INLINE += "|strong|sub|sup|svg|time|u|video|wbr|button|picture|embed|ins|del|q|nobr"
# Only known tags go: angle brackets also hold tickers, addresses and comparisons.
_ATTRIBUTES = r"(?:\s[^<>=]{0,200}=[^<>]{0,2000})?\s?/?>"
_HIDDEN = re.compile(
    r"<(script|style|figcaption|noscript)\b[^<>]*>.*?(?:</\1\s*>|\Z)|<!--.*?(?:-->|\Z)", re.I | re.S
)
_BLOCK_TAG = re.compile(rf"(?:</?(?:{_BLOCKS}){_ATTRIBUTES}|<!doctype[^<>]*>)", re.I)
_INLINE_TAG = re.compile(rf"</?(?:{_INLINE}){_ATTRIBUTES}|<!\[CDATA\[|\]\]>", re.I)
_BREAK_TAG = re.compile(rf"</?br{_ATTRIBUTES}", re.I)
_CELL_TAG = re.compile(rf"</?t[dh]{_ATTRIBUTES}", re.I)
_ENTITY = re.compile(r"&(?:amp;)*(#\d{1,7};|#[xX][\da-fA-F]{1,6};|\w{2,10};)")
_MARKDOWN_LINK = re.compile(r"!?\[([^\[\]\n]{0,200})\]\(https?://[^\s()]*\)")
_URL = re.compile(
    r"(?:https?://|ftp://|www\.|pic\.twitter\.com/)(?:[\w/#%&=+~@$*.,;:?!-]|\(\w+\))*(?:[\w/=]|\(\w+\))", re.I
)
_EMPTIED = re.compile(r" ?(?:\( ?\0 ?\)|<(?:URL:)? ?\0 ?>|\[ ?\0 ?\]|\0(?=[.,;:!?]))|\0")
INVISIBLE = (
    "[\0-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u206f"
    "\ufeff\ufff9-\ufffb\ufffe\uffff]"
)
"""Control and direction characters, but for those that are white space. Python and Polars both read it."""
_INVISIBLE = re.compile(INVISIBLE)
_BREAKS = "[\t-\r\x1c-\x1f\x85\u2028\u2029]+"
_MOJIBAKE = re.compile("[ÂÃ][^\\w ]|â€|[\x80-\x9f]|Ã[ ªºµ¹²³¼½¾]")
_RULE = re.compile(r"[-=_*~#+^][-=_*~#+^]{3,}")
"""Python skips quickly to a pattern's first character, unless that is repeated."""


def plain_text(text: str, language: Language) -> str:
    """The text without tags, entities, URLs and control characters, unwrapped and with even spacing."""
    # First, while the lines still have the lengths that the margin gave them.
    text = unwrapped(text, language)
    if "&" in text:
        text = _ENTITY.sub(lambda entity: html.unescape(f"&{entity[1]}"), text)
    if not text.isascii() and _MOJIBAKE.search(text):
        from ftfy import fix_encoding

        text = fix_encoding(text)
    if not _is_printable(text):
        text = _INVISIBLE.sub("", text)
    if "<" in text:
        text = _BLOCK_TAG.sub("\n\n", _HIDDEN.sub(" ", text))
        text = _INLINE_TAG.sub("", _CELL_TAG.sub(" ", _BREAK_TAG.sub("\n", text)))
    if "://" in text or "www." in text or "pic.twitter" in text:
        text = _EMPTIED.sub("", _URL.sub("\0", _MARKDOWN_LINK.sub(r"\1", text)))
    return even_spacing(_RULE.sub(" ", text))


def visible(text: str) -> str:
    """A name, an address or a message on one line, without control and direction characters."""
    return re.sub(_BREAKS, " ", _INVISIBLE.sub("", text))


def visible_column(column: str) -> pl.Expr:
    return pl.col(column).str.replace_all(INVISIBLE, "").str.replace_all(_BREAKS, " ")


def even_spacing(text: str) -> str:
    """Single spaces, no space around a line, and at most one blank line in a row."""
    if not _is_printable(text) or "  " in text or " \n" in text or "\n " in text:
        text = "\n".join(" ".join(line.split()) for line in text.splitlines())
    return re.sub(r"\n\n\n+", "\n\n", text).strip()


def _is_printable(text: str) -> bool:
    """A quick test that it has no control or direction character, and no white space but spaces and line feeds."""
    return text.replace("\n", " ").isprintable()
