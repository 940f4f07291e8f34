"""Stripping what a publisher puts around an article: bylines, datelines and copyright footers."""

import re

from conspectus.readers.paragraphs import COPYRIGHT

# Credits are looked for this far from either end, which also bounds the work of the patterns.
_EDGE = 600

_WORD = r"[A-ZÀ-Þ][\w'’.&-]{0,30}"
_NAME = rf"{_WORD}(?: (?:(?:de|van|von|der|al|el|da|di|bin|la|le) ){{0,2}}{_WORD}){{1,3}}"
_NAMES = rf"{_NAME}(?:(?:, | and | AND | & |, and ){_NAME}){{0,5}}"
_ROLE = (
    r"(?:staff|writers?|reporters?|correspondents?|editor|contributor|columnist|special|senior|chief"
    r"|[a-z]+(?= (?:writer|reporter|correspondent|editor))|and|for|of|in|at|to|the)"
)
_CREDIT = rf"(?:(?:,? | ?[|/–—-] ?)\(?(?:{_WORD}|{_ROLE}\b|[\w.]*@[\w.-]+)\)?){{0,12}}+"
_NOT_A_TIME = (
    r"(?!(?:(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day|January|February|March|July|August|September|October"
    r"|November|December|Christmas|Easter|New Year|Election)\b)"
)
_BY = rf"(?:(?:Written|Story|Reported|Analysis) by|By|BY|by|Byline:|BYLINE:|Authors?:) (?:By )?{_NOT_A_TIME}"
_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}\.?"
_DAY = rf"(?:{_MONTH} \d\d?|\d\d? {_MONTH})(?:,? \d{{4}})?"
_PLACE = rf"{_WORD}(?:(?:,? |/)(?:{_WORD}|de|of|the)){{0,6}}"
_CAPITALS = rf"[A-Z][A-Z.'’-]{{2,20}}(?:[ /][A-Z.'’-]{{2,20}}){{0,3}}(?:, {_WORD}(?: {_WORD}){{0,2}})?"
_AGENCY = r"\((?:[A-Z][\w.&'’-]{0,20}|dpa)(?: [A-Z][\w.&'’-]{0,20}){0,3}\)"
_WIRE = r"\((?:CNN\w{0,9}|AP|AFP|Reuters|REUTERS|UPI|Xinhua|Bloomberg|dpa)\)"
_DASH = r" ?(?:--|[–—―]|-(?= )|_(?= ))+ ?"
_DATELINE = (
    rf"(?:{_PLACE})?(?:,? ?{_DAY})?(?: ?(?:{_AGENCY}{_DASH}|{_WIRE}:? ?)|\.? /[\w ]{{2,20}}/(?:\.|{_DASH}))"
    rf"|{_CAPITALS}(?:, {_DAY})?(?: ?(?:--|[–—―]) ?| - )(?=[\"“'‘]?(?:A |[A-Z]\w*[a-z]|U\.))"
)
_OPENINGS = [
    re.compile(pattern, re.M)
    for pattern in (
        rf"^{_BY}(?:{_NAMES}|Reuters|AFP|AP|Staff){_CREDIT}\.?\n",
        rf"\A{_BY}{_NAMES}(?:, {_WORD}(?: (?:{_WORD}|{_ROLE})){{0,5}})?(?: [|–—-] |: |\.? (?={_CAPITALS}(?: {_AGENCY})?{_DASH}|{_WIRE}))",
        rf"\A{_BY}{_NAMES}(?:, {_WORD}(?: (?:{_WORD}|{_ROLE})){{0,5}}?)?(?<=[a-z]{{3}})\. (?=[A-Z\"“])",
        rf"\A(?:{_WORD} ){{0,5}}(?:Staff Writer|Staff Reporter|Correspondent)s?\n",
        r"^(?:Last [Uu]pdated|Updated|Published|Posted|UPDATED|PUBLISHED)\b[^\n\d]{0,25}\d[\w :,./|-]{4,40}(?<!\.)\n",
        rf"\A(?:{_DATELINE})",
    )
]

_SENTENCE_START = r"(?:^|(?<=[.!?\"”’)] )|(?<=[.!?] \"\?))"
_CLOSINGS = [
    re.compile(pattern, re.M)
    for pattern in (
        rf"{_SENTENCE_START}{COPYRIGHT}(?s:.{{0,350}})\Z",
        r"^\((?:END|MORE TO FOLLOW)\)(?s:.{0,200})\Z",
        r"\((?:Additional r|R)eporting by [^()]{3,400}\)|\((?:Writing|Editing|Compiled|Edited) by [^()]{3,200}\)",
        rf"{_SENTENCE_START}(?:[^.!?\n]|(?<=\b[A-Z])\.|(?<=\b[JSM][rt])\.){{5,300}} contributed(?: reporting)? to this (?:report|story|article)\b[^.\n]{{0,60}}\.?",
        rf"{_SENTENCE_START}Sources?:[ -]?[A-Z][\w ,/&-]{{1,50}}\Z",
        rf"{_SENTENCE_START}(?:[a-z/]{{2,12}} )?\((?:(?:AP|AFP|Reuters|dpa|DPA|EFE|UPI|KNA|epd|SID)[,/]? ?)+\)[ -]*\Z",
        rf"{_SENTENCE_START}(?:Write to {_NAMES} at |E-?mail: ?|Contact the (?:writer|author)s? at )?[\w.-]+@[\w.-]+\Z",
        rf"^(?:[-–—] ?)?By {_NAMES}{_CREDIT}\.?\Z",
        r"^(?:-30-|-0-|ENDS?)\Z",
    )
]


def strip_credits(text: str) -> str:
    """The text without its opening and closing credits. It expects the spacing of `plain_text`."""
    head, rest = text[:_EDGE], text[_EDGE:]
    for pattern in _OPENINGS:
        head = _without(pattern, head).lstrip()
    text = head + rest
    start = max(0, len(text) - _EDGE)
    for pattern in _CLOSINGS:
        text = _without(pattern, text, start).rstrip()
    return text


def _without(pattern: re.Pattern[str], text: str, start: int = 0) -> str:
    found = pattern.search(text, start)
    if not found:
        return text
    before, after = text[: found.start()], text[found.end() :]
    return before + (after.lstrip() if before[-1:].isspace() else after)
