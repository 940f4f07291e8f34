"""Cutting text into sentences, in linear time."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import pairwise

import polars as pl

from conspectus.annotate.boundaries import Usage, stands_before_name
from conspectus.annotate.honorifics import (
    ACADEMIC,
    COURTESY,
    RANKS,
    RARE_RANKS,
    RARE_WORDLIKE_RANKS,
    WORDLIKE_RANKS,
)
from conspectus.annotate.marks import plain_marks
from conspectus.annotate.tables import SENTENCES
from conspectus.annotate.wrapping import goes_on, line_mark, plainly_goes_on, soft_ends
from conspectus.languages.english import PRESS_MONTHS
from conspectus.languages.language import Language, any_of

Span = tuple[int, int]

LONGEST = 150
"""Words. A longer run has lost its punctuation, and is cut into pieces of 30 words."""

FULL_STOPS = str.maketrans("।։۔؟", "...?")
"""The marks that end a sentence in other scripts."""

_PIECE = re.compile(r"\S{1,60}(?:\s++\S{1,60}){0,29}")
_PARAGRAPH_BREAK = re.compile(r"\n[^\S\n]*\n\s*|\u2029")
# Python skips quickly to a pattern's first character, unless that is repeated, optional or after a condition.
_STOP = re.compile(
    r"""([.!?…][.!?…]*+)((?:['"”’)\]]| (?:”|''|"(?=\s|$))){0,4}+)"""
    r"""((?:[-?\ufffd](?=[\sA-Z"]))?\s*+)"""  # a bad conversion leaves these for a no-break space
)
_LOST_STOP = re.compile(r" (?<=[a-z\d]{2} )(?=(?:The|He|She|They|It|This|But) (?!of |and |in )[a-z]{2})")
_LAST_WORD = re.compile(r"[^\s(<\[\"“‘`/—–-]*$")
_NEXT_WORD = re.compile(r"""[(\["'“‘`]{0,3}(\w+)(\.?)""")
_ATTRIBUTION = re.compile(r"(?:[A-Z][\w.-]* ){1,3}(?:said|says|asked|asks|wrote|shouted|tweeted|replied)[.,]")

# These stand before a name, so they never end a sentence.
_TITLE = re.compile(
    rf"(?i:{any_of(*COURTESY, *ACADEMIC, *RANKS, *RARE_RANKS)}|mt|ft|vs?|e\.g|i\.e|cf|viz)"
    rf"|{any_of(*WORDLIKE_RANKS, *map(str.upper, WORDLIKE_RANKS), *RARE_WORDLIKE_RANKS)}"
)
_BEFORE_NUMBER = re.compile(r"(?i:vol|pp?|fig|ch|sec|op|tel|ext|rs|est|ca?)|Nos?|NO|Art|Mar|Sat|Sun")
# These may end one, which only the next word can tell.
_ABBREVIATION = re.compile(
    r"(?i:(?:[a-z]{1,2}\.)+[a-z]|inc|corp|co|cos|ltd|bros|jr|sr|st|ave|blvd|rd|dept|univ|assn|etc|al|approx"
    rf"|{any_of(*PRESS_MONTHS)}|apr|jun|jul)|[A-Z]|Ala|Ariz|Ark|Calif|Colo|Conn|Del|Fla|Ga|Ill|Ind|Kan"
    r"|Ky|La|Md|Mass|Mich|Minn|Miss|Mo|Mont|Neb|Nev|Okla|Ore|Pa|Tenn|Tex|Va|Vt|Wash|Wis|Wyo|W\.Va"
)
_OPENER = re.compile(
    r"(?i:an?|the|this|that|these|those|there|he|she|it|they|we|i|you|his|her|its|their|our|my|but|and|yet|so"
    r"|however|meanwhile|instead|still|also|now|then|in|on|at|as|if|for|with|by|after|before|when|while|since"
    r"|although|though|because|despite|according|under|during|some|many|most|both|one|other|others|what|why"
    rf"|how|who|last|earlier|later|even|all|no|not|{any_of(*COURTESY)})"
)
# Some wires put a capital after every full stop: "the U.S. And Japan". Such a phrase has no clause of its own.
_CARRIED_ON = re.compile(
    r"(?:And|Not)\b(?! (?:he|she|it|they|we|I|that|all|only)\b)"
    r"|(?:In|On|At|For|With|By|Last|As)\b(?!(?:[^.,]|\.\S)*(?:, (?!and |but |[\w ]+ said\.)|\b(?:he|she|they|we)\b))"
)
# Names with no verb make no sentence, so the stop in "led by Alex. Brown and Sons Inc." ends none.
_ONLY_NAMES = re.compile(r"[A-Z][a-z]+(?:,? (?:[A-Z<(][^\s.,]*+|and|of|&)){2,}+\.(?:\s*$|\s+[A-Z\"“])")
_CONSONANTS = re.compile(r"[b-df-hj-np-tv-xz]{2,4}")


def sentence_spans(text: str, language: Language) -> list[Span]:
    """The start and end of each sentence, in order. Only white space lies between and around them."""
    if not language.has_plain_marks:
        text = plain_marks(text, language).translate(FULL_STOPS)
    text = _without_wraps(text, language)
    usage = Usage(text)
    starts = [0, *(gap.end() for gap in _PARAGRAPH_BREAK.finditer(text)), len(text)]
    cuts = set(starts)
    for start, end in pairwise(starts):
        paragraph = text[start:end]
        for cut in _stops(paragraph, usage, language):
            cuts.add(start + cut)
        if "\n" in (lines := paragraph.rstrip()):
            cuts.update(start + cut for cut in _line_breaks(lines, language))
    if language.boundary_model:
        cuts.update(gap.end() for gap in _LOST_STOP.finditer(text))
    return [span for start, end in pairwise(sorted(cuts)) for span in _trimmed(text, start, end)]


def sentence_table(records: Iterable[str], spans: Iterable[Sequence[Span]]) -> pl.DataFrame:
    rows = [
        (record, [start for start, _ in own], [end for _, end in own])
        for record, own in zip(records, spans, strict=True)
    ]
    return pl.DataFrame(rows, SENTENCES, orient="row")


def sentences_within(text: str, spans: Sequence[Span], start: int, end: int) -> list[Span]:
    """What lies between two offsets of each of the text's sentences."""
    found = []
    for at in range(bisect_right(spans, start, key=lambda span: span[1]), len(spans)):
        if spans[at][0] >= end:
            break
        found += _trimmed(text, max(start, spans[at][0]), min(end, spans[at][1]))
    return found


def _without_wraps(text: str, language: Language) -> str:
    """The text with spaces for the line ends that a margin made. No offset moves."""
    lines = text.split("\n")
    if not any(softs := soft_ends(lines, language)):
        return text
    ends = [" " if soft else "\n" for soft in softs]
    return "".join(line + end for line, end in zip(lines, [*ends, ""], strict=True))


def _trimmed(text: str, start: int, end: int) -> list[Span]:
    run = text[start:end]
    if len(run) > 2 * LONGEST and (len(run.split()) > LONGEST or len(run.strip()) > 12 * LONGEST):
        return [(start + piece.start(), start + piece.end()) for piece in _PIECE.finditer(run)]
    start, end = end - len(run.lstrip()), start + len(run.rstrip())
    return [(start, end)] if start < end else []


def _stops(paragraph: str, usage: Usage, language: Language) -> Iterator[int]:
    ends_sentence = _ends_sentence if language.boundary_model else partial(_ends_by_shape, language=language)
    for stop in _STOP.finditer(paragraph):
        before = paragraph[max(0, stop.start() - 24) : stop.start()]
        after = paragraph[stop.end() : stop.end() + 120]
        mark, closers, space = stop.groups()
        if not space:
            if closers.endswith('"') and before[-1:].isalnum() and _is_glued(before, mark, after):
                # The quotation mark closes this sentence if one is open, and else opens the next.
                near = paragraph[max(0, stop.start() - 400) : stop.start()]
                opened = re.search(r'(?:^|\s)"[^"]*$', near) or len(closers) > 1
                yield stop.end() - (not opened or closers == '""')
            elif _is_glued(before, mark, after):
                yield stop.end()
        elif ends_sentence(before, mark, closers, after, usage):
            yield stop.end()


def _is_glued(before: str, mark: str, after: str) -> bool:
    """Whether two sentences meet with no space, as where markup was stripped."""
    word = _last_word(before)
    return bool(
        mark == "."
        and re.match(r"[A-Z][a-z]+\b(?![.@(_]\w)|[AI] |[A-Z]{2,} [a-z]", after)
        and re.fullmatch(r"[\w'’%£$,)]+[\w%)]|[£$]?\d[\d.,]*\w{0,2}%?", word)
        and not (_TITLE.fullmatch(word) or _ABBREVIATION.fullmatch(word) or word == "www")
    )


def _ends_sentence(before: str, mark: str, closers: str, after: str, usage: Usage) -> bool:
    following = _NEXT_WORD.match(after)
    if not following:
        return mark == "." and after[:1] not in ".,;:" and not _ABBREVIATION.fullmatch(_last_word(before))
    word, first = _last_word(before), following[1]
    if mark != ".":
        lost_character = mark[0] == "?" and not before[-1:].strip()
        named = word in ("Yahoo", "Jeopardy") and not _OPENER.fullmatch(first)
        return not (first.islower() or lost_character or named or (closers and _ATTRIBUTION.match(after)))
    if first.islower():
        return len(word) > 3 and word.isalpha() and word.islower() and not (closers or _is_short_form(word))
    if closers.strip(")]") or (word.islower() and first[0].isalpha() and not _is_short_form(word)):
        return True
    if _TITLE.fullmatch(word) or (first[0].isdigit() and _BEFORE_NUMBER.fullmatch(word)):
        return False
    if _ABBREVIATION.fullmatch(word) or (_is_short_name(word) and usage.abbreviates(word)):
        opens = _OPENER.fullmatch(first) and (len(first) > 1 or not following[2])
        capital = first.istitle() or first.upper() == "THE"
        return bool(after[0] in '"“`' or (opens and capital and not _CARRIED_ON.match(after)))
    if _is_short_name(word) and not _OPENER.fullmatch(first):
        return not (_ONLY_NAMES.match(after) or stands_before_name(before, word, after, usage))
    return not (word.isdigit() and len(word) < 3 and before.rsplit("\n")[-1].strip() == word)


def _ends_by_shape(
    before: str, mark: str, closers: str, after: str, usage: Usage, language: Language
) -> bool:
    """An abbreviation is known by its shape, and a new sentence by a small word with a capital."""
    following = re.match(r"""[-–—(\["'“‘¿¡ ]{0,4}(\w+)(\.?)""", after)
    if not following:
        return after[:1] not in ".,;:"
    word, first = _last_word(before), following[1]
    if first[0].islower():
        return False
    if mark != "." or closers.strip(")]"):
        return True
    lower = word.lower()
    if lower in language.abbreviations or (word.istitle() and _CONSONANTS.fullmatch(lower)):
        return False
    ordinal = language.ordinal_dot and re.fullmatch(r"\d{1,3}(?:\.000)*|[IVX]+", word)
    initials = re.fullmatch(r"(?:[^\W\d]{1,2}\.)+[^\W\d]{1,2}|[^\W\d]", word)
    if ordinal or initials or (_is_short_name(word) and usage.abbreviates(word)):
        return first.istitle() and first.lower() in language.stop_words and not following[2]
    return True


def _is_short_name(word: str) -> bool:
    return len(word) < 7 and word.istitle()


@lru_cache(maxsize=20_000)
def _is_short_form(word: str) -> bool:
    return bool(_TITLE.fullmatch(word) or _ABBREVIATION.fullmatch(word))


def _last_word(text: str) -> str:
    found = _LAST_WORD.search(text, text.rfind(" ") + 1)
    return found[0].lstrip("'") if found else ""


def _line_breaks(paragraph: str, language: Language) -> Iterator[int]:
    """The line ends that part headings, list items and quoted mail."""
    at = 0
    for line, following in pairwise(paragraph.split("\n")):
        at += len(line) + 1
        mark, next_mark = line_mark(line), line_mark(following)
        if mark[:1] in (">", "|"):
            if mark != next_mark or not goes_on(line.lstrip(">| "), following.lstrip(">| "), language):
                yield at
        elif next_mark or not plainly_goes_on(line, following):
            yield at
