"""Articles as a search sees them: cleaned as for a report, with a blank line between paragraphs."""

import re
from collections.abc import Callable, Iterator

import polars as pl

from conspectus.annotate.sentences import sentence_spans
from conspectus.annotate.wrapping import ends_sentence
from conspectus.inputs.cleaning.credits import strip_credits
from conspectus.inputs.cleaning.plain_text import INVISIBLE, plain_text
from conspectus.inputs.cleaning.site_notices import without_notices
from conspectus.languages.english import ENGLISH

_SCHEMA = pl.Schema(dict.fromkeys(("title", "subtitle", "text"), pl.String))
WHOLE = pl.concat_str(*_SCHEMA, separator="\n\n")

_HIDING = rf"<|&#?\w+;|[ÂÃ]|â€|{INVISIBLE}"
"""Signs of markup or damage, within which a word may be found only once they are gone."""
_OPAQUE = (
    r"<|&#?\w+;|\]\(http|Ã |\xad"
    "|[ẞĲĳǄ-ǌǱ-ǳ\u20a8\u2100-\u24ff\u2a74-\u2a76\u3200-\u33ff\ufb00-\ufb06\U0001f100-\U0001f1ff]"
)
"""Markup, a word cut at a line's end, or one character that stands for several letters."""
_LONGEST_SOUGHT = 12
_HTML = re.compile(r"<(?:p|br)\b[^<>]*>", re.I)
_SOURCE_BREAK = re.compile(r"(?<!\n)\n(?!\n)")
_LONGEST_PARAGRAPH, _USUAL_PARAGRAPH = 250, 35
"""Words."""


def searchable(articles: pl.DataFrame, may_hit: Callable[[pl.Expr], pl.Expr]) -> pl.DataFrame:
    """Title, subtitle and text. Cleaning is slow, so a row that `may_hit` rules out is left as it is."""
    texts = articles.select(pl.col(*_SCHEMA).cast(pl.String).fill_null(""))
    wanted = texts.select(WHOLE.str.contains(_HIDING) | may_hit(WHOLE)).to_series()
    rows = [_cleaned(*row) if clean else row for row, clean in zip(texts.iter_rows(), wanted, strict=True)]
    return pl.DataFrame(rows, _SCHEMA, orient="row")


def may_hold(letters: str) -> pl.Expr:
    """Whether these ASCII letters or digits could be in a row once it is cleaned and folded.

    Any other character may turn out to be one of them, as a damaged or an accented one does, or may vanish.
    """
    spelled = "[^ -~]*".join(f"[{c}{c.upper()}[^\\x00-\\x7f]]" for c in letters[:_LONGEST_SOUGHT])
    fields = pl.col(*_SCHEMA).cast(pl.String).fill_null("").str.replace_all("ß", "ss", literal=True)
    return pl.any_horizontal(fields.str.contains(f"{spelled}|{_OPAQUE}"))


def _cleaned(title: str, subtitle: str, text: str) -> tuple[str, str, str]:
    title, subtitle = (" ".join(plain_text(line, ENGLISH).split()) for line in (title, subtitle))
    text = without_notices(title, strip_credits(plain_text(_as_shown(text), ENGLISH)), ENGLISH)
    blocks = [paragraph for block in text.split("\n\n") for paragraph in _paragraphs(block)]
    if len(blocks) == 1 and len(text.split()) > _LONGEST_PARAGRAPH:
        blocks = list(_guessed(text))
    return title, subtitle, "\n\n".join(blocks)


def _as_shown(text: str) -> str:
    """In HTML only a tag breaks a line."""
    text = text.replace("\r\n", "\n")
    return _SOURCE_BREAK.sub(" ", text) if _HTML.search(text) else text


def _paragraphs(block: str) -> Iterator[str]:
    """Cleaning has joined wrapped lines. Any other break parts paragraphs, if it follows a sentence."""
    lines, start = block.split("\n"), 0
    for at, line in enumerate(lines, 1):
        if at == len(lines) or (ends_sentence(line) and not lines[at][:1].islower()):
            yield " ".join(lines[start:at])
            start = at


def _guessed(text: str) -> Iterator[str]:
    """A long text without any break has lost them, so runs of sentences stand in."""
    start = 0
    for _, end in sentence_spans(text, ENGLISH):
        if len(text[start:end].split()) >= _USUAL_PARAGRAPH:
            yield text[start:end].strip()
            start = end
    yield text[start:].strip()
