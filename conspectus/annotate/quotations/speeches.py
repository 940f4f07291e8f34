"""What stands between quotation marks, where it is an utterance and not a title or a borrowed phrase."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from conspectus.annotate.sentences import Span

_BREAK = r"|\n[^\S\n]*\n"
# Python skips quickly to the next mark only if every alternative opens with one plain character.
_DOUBLE = re.compile(r""""|“|”|``|''""" + _BREAK)
# A single mark is mostly an apostrophe, so it counts only before a capital or beside punctuation.
_OPENS, _CLOSES = r"(?<!\S.)(?=[A-Z])", r"(?:(?<=[,.?!…].)(?!\w)|(?<=\w.)(?=[,.]))"
_SINGLE = re.compile(f"‘{_OPENS}|’{_CLOSES}|'(?:{_OPENS}|{_CLOSES})" + _BREAK)
_OPENING = re.compile(r"[\[(.… ]{0,5}(\w)")
_LEAST_WORDS, _MOST_WORDS = 3, 150
_STOPS = (".", "?", "!", "…")


class Speech(NamedTuple):
    """`start` and `end` take in the marks. `parts` leave them out, and are one for each paragraph."""

    start: int
    end: int
    parts: list[Span]
    closing: str
    """The punctuation at the closing mark, on either side of it."""


class Quotation(NamedTuple):
    start: int
    end: int
    speaker: str
    """The fullest form that the article gives."""


def speeches(text: str) -> list[Speech]:
    """In order. Single marks count only in an article that has no utterance in double ones."""
    return list(_utterances(text, _DOUBLE)) or list(_utterances(text, _SINGLE))


def spoken_by(speaker: str, speech: Speech, text: str) -> Iterator[Quotation]:
    """The parts of a speech that are neither too short nor too long to quote."""
    for start, end in speech.parts:
        words = text[start:end]
        if _LEAST_WORDS <= len(words.split()) <= _MOST_WORDS:
            yield Quotation(end - len(words.lstrip()), start + len(words.rstrip(", \t\n")), speaker)


def _utterances(text: str, marks: re.Pattern[str]) -> Iterator[Speech]:
    for start, end, parts in _enclosed(text, marks):
        first, last = _OPENING.match(text, parts[0][0]), text[slice(*parts[-1])].rstrip(" '’")[-1:]
        if last not in (",", *_STOPS):
            last, end = text[end : end + 1], end + 1
        if first and not first[1].islower() and last in (",", *_STOPS):
            yield Speech(start, end, parts, last)


def _enclosed(text: str, marks: re.Pattern[str]) -> Iterator[tuple[int, int, list[Span]]]:
    """Marks that do not pair up yield nothing, and do not upset those that follow."""
    start, inside = 0, None
    parts: list[Span] = []
    for mark in marks.finditer(text):
        if mark[0].isspace():
            if not marks.match(text, mark.end()):
                inside = None
        elif _opens(text, mark):
            # A speech of several paragraphs opens each of them, and closes only the last.
            if inside is not None and text[inside : mark.start()].rstrip().endswith(_STOPS):
                parts.append((inside, mark.start()))
            else:
                start, parts = mark.start(), []
            inside = mark.end()
        elif inside is not None:
            yield start, mark.end(), [*parts, (inside, mark.start())]
            inside = None


def _opens(text: str, mark: re.Match[str]) -> bool:
    if mark[0] not in ('"', "'"):
        return mark[0] in ("“", "‘", "``")
    before, after = text[max(mark.start() - 1, 0) : mark.start()], text[mark.end() : mark.end() + 1]
    return bool(after.strip()) and (not before.strip() or before in "([:")
