"""Cleaning articles and deciding whether each can be reported on."""

import re
from dataclasses import dataclass

import polars as pl

from conspectus.annotate.words import content_words
from conspectus.inputs.cleaning.credits import parted_from, strip_credits
from conspectus.inputs.cleaning.interviews import is_interview
from conspectus.inputs.cleaning.plain_text import plain_text, visible
from conspectus.inputs.cleaning.reasons import NOTICE
from conspectus.inputs.cleaning.site_notices import without_notices
from conspectus.languages.detection import foreign_language
from conspectus.languages.language import Language
from conspectus.settings.cleaning import Filter

_SCHEMA = dict.fromkeys(["record", "title", "subtitle", "text", "url", "reason"], pl.String)
_HEADING_LIMIT = 1000
_RUN_LIMIT = 1000
# Mail and Usenet attachments: uuencode or base64.
_ENCODED_LENGTH = 60
_ENCODED_LINE = re.compile(r"^(?:M[!-`]{60}|[A-Za-z\d+/]{60,76})$", re.M)


@dataclass(frozen=True, slots=True)
class Cleaned:
    title: str
    subtitle: str
    text: str
    reason: str | None
    """Why it is set aside: a fixed phrase, then any details after a colon. None if it passes."""


def clean_shard(shard: pl.DataFrame, settings: Filter, language: Language) -> pl.DataFrame:
    """Each row of record, title, subtitle, text, url and defect, cleaned, with any `reason` to set it aside."""
    rows = []
    for record, title, subtitle, text, url, defect in shard.iter_rows():
        cleaned = clean(title, subtitle, text, settings, language)
        reason = f"unreadable: {visible(defect)}" if defect else cleaned.reason
        rows.append((record, cleaned.title, cleaned.subtitle, cleaned.text, url and visible(url), reason))
    return pl.DataFrame(rows, schema=_SCHEMA, orient="row")


def clean(title: str, subtitle: str, text: str, settings: Filter, language: Language) -> Cleaned:
    title, subtitle = (
        " ".join(plain_text(line[:_HEADING_LIMIT], language).split()) for line in (title, subtitle)
    )
    if len(text) > settings.max_characters:
        reason = f"too long: {len(text):,} characters; filter.max_characters is {settings.max_characters:,}"
        return Cleaned(title, subtitle, plain_text(text[:_HEADING_LIMIT], language), reason)
    body = strip_credits(parted_from((title, subtitle), plain_text(text, language), language))
    if not body:
        reason = "empty: nothing but markup, links or credits" if text.strip() else "empty"
        return Cleaned(title, subtitle, body, reason)
    if not (own := without_notices(title, body, language)):
        return Cleaned(title, subtitle, body, NOTICE)
    return Cleaned(title, subtitle, own, _objection(title, own, settings, language))


def _objection(title: str, text: str, settings: Filter, language: Language) -> str | None:
    words = text.split()
    sample = "".join(words)[:: 1 + len(text) // 300]
    if sum(map(str.isalnum, sample)) < 0.4 * len(sample):
        return "not prose: mostly symbols"
    run = max(map(len, words))
    if run >= _ENCODED_LENGTH and "\n" in text and 120 * len(_ENCODED_LINE.findall(text)) > len(text):
        return "not prose: an encoded attachment"
    if settings.english_only is not False and (other := foreign_language(title, text, language)):
        return f"not {language.name}: {other}"
    if run > _RUN_LIMIT:
        return f"not prose: {run:,} characters without a space"
    if len(words) < settings.min_words:
        return f"too short: under {settings.min_words} words"
    if not (content_words(text[:100], language) or content_words(text, language)):
        return "no content words"
    if settings.drop_interviews and is_interview(text):
        return "interview"
    return None
