"""Runs of capitalized words, cut into the names that they may hold. No model is involved."""

import re
import zlib
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

import polars as pl

from conspectus.annotate.honorifics import ACADEMIC, COURTESY, RANKS, WORDLIKE_RANKS
from conspectus.annotate.mentions import cues
from conspectus.annotate.mentions.gazetteer import name_key, peoples, places
from conspectus.annotate.tables import MENTIONS
from conspectus.languages.english import ENGLISH
from conspectus.languages.language import any_of

MAX_WORDS = 8
_CONTEXT = 25
_UPPER = "[" + "".join(c for c in map(chr, range(0x250)) if c.isupper()) + "]"
_ABBREVIATION = any_of(*COURTESY, *ACADEMIC, *RANKS, *WORDLIKE_RANKS, "St") + r"\."
# Most words have no full stop, and the first condition spares them the list of abbreviations.
_WORD = (
    rf"(?:(?=\w++\.)(?:(?:[A-Z]\.)+(?:[A-Z]\b)?|{_ABBREVIATION})|(?:[ae]l-|[ei]|d['’]|){_UPPER}\w*"
    rf"(?:[&'’-]{_UPPER}\w*|['’](?!(?:s|t|d|m|ll|re|ve)\b)\w+|-(?:elect|general|[a-z]{{2,4}}(?<![ei]d))\b)*)"
)
_LINK = "|".join(["of the", "of", "for", "and the", "and", "&", *sorted(cues.PARTICLES)])
_RUN = re.compile(
    rf"(?<![\w@/\\.])(?:al )?{_WORD}(?: (?:(?:{_LINK}) ){{0,2}}{_WORD}){{0,20}}(?![\w@$?]\w|\w|['’]t\b)"
)
_CAPITAL = re.compile(_UPPER)
_LEAD_IN = len("al el-")
"""The most that a run has before its first capital."""
_PIECE = re.compile(r"\S+")
_OFFICE = re.compile(r"(?<=Secretary) of (?:State|Defen[sc]e)\b")
_JOINT = re.compile(r" (?:of the|of|for|and the|and) ")
_NEXT = re.compile(r"(?:['’]s)?(,?) (\w+)(,?)")
_ACRONYM_AFTER = re.compile(r" \(([A-Z]{3,8})\b")
_TRAILING = cues.LEGAL_FORMS | cues.GENERATIONS
_OPENERS = frozenset({"will", "first", "six"})
_CLOSERS = frozenset({"may", "one", "two", "front", "show"})


class Part(NamedTuple):
    """A name inside a run, with the cues that the run itself gave."""

    start: int
    end: int
    name: str
    key: str
    title: str | None
    incorporated: bool


def find_candidates(articles: Iterable[tuple[str, str]]) -> pl.DataFrame:
    """A row for each possible name in each (record, text)."""
    rows = [row for record, text in articles for row in _mentions(record, text)]
    return pl.DataFrame({name: [row[at] for row in rows] for at, name in enumerate(MENTIONS)}, MENTIONS)


def head_class(key: str) -> str | None:
    """What the noun that a name is built on says: organization, place or other."""
    return cues.HEADS.get(_JOINT.split(key)[0].rpartition(" ")[2])


def initials(key: str) -> tuple[str, str]:
    """A name's acronym with and without its linking words."""
    return "".join(word[0] for word in key.split()), "".join(word[0] for word in _JOINT.sub(" ", key).split())


def context_of(text: str, start: int, end: int) -> int:
    """A checksum of a name and the text around it, by which a site's repeated text shows."""
    return zlib.crc32(text[max(0, start - _CONTEXT) : end + _CONTEXT].encode())


def _mentions(record: str, text: str) -> Iterator[tuple[int | str | None, ...]]:
    for run in _runs(text):
        offset, acronym = run.start(), _ACRONYM_AFTER.match(text, run.end())
        for first, last, name, key, title, incorporated in _parts(run[0], acronym and acronym[1]):
            start, end = offset + first, offset + last
            before = _cue_before(text, start)
            after = "incorporated" if incorporated else _cue_after(text, end)
            yield record, start, end, name, key, title, before, after, context_of(text, start, end)


def _runs(text: str) -> Iterator[re.Match[str]]:
    """The pattern is slow to fail, so it is tried only from just before the next capital."""
    at = 0
    while (capital := _CAPITAL.search(text, at)) and (
        run := _RUN.search(text, max(at, capital.start() - _LEAD_IN))
    ):
        yield run
        at = run.end()


def _cue_before(text: str, start: int) -> str | None:
    window = text[max(0, start - 24) : start]
    if window.endswith("("):
        return "bracket"
    if window.endswith(("known as ", "known as the ", "acronym ", "acronym, ")):
        return "alias"
    window = window.rstrip(" ")
    if not window or not (window[-1].isalnum() or window[-1] in ",;"):
        return "start"
    return cues.BEFORE.get(window.rsplit(None, 1)[-1].lower())


def _cue_after(text: str, end: int) -> str | None:
    following = _NEXT.match(text, end)
    if not following:
        return "stop"
    comma, word, closed = following.groups()
    if comma:
        return "person" if word == "who" or (closed and word.isdigit() and len(word) == 2) else "stop"
    if text[end] != " ":
        return "possessive"
    return cues.AFTER.get(word.lower()) or ("stop" if word in ENGLISH.stop_words else None)


@lru_cache(maxsize=100_000)
def _parts(run: str, acronym: str | None) -> tuple[Part, ...]:
    """The names in a run. It is one name, whatever joins its words, if `acronym` has its initials."""
    if (
        acronym
        and len(whole := run.removeprefix("The ")) > 2
        and acronym.lower() in initials(name_key(whole))
    ):
        return (Part(len(run) - len(whole), len(run), whole, name_key(whole), None, False),)
    if not _JOINT.search(run):
        return tuple(_names(run, 0, len(run)))
    # The office is a title as a whole, though "of" would cut it in two.
    masked = _OFFICE.sub(lambda office: " " * len(office[0]), run)
    return tuple(part for start, end in _phrases(masked) for part in _names(masked, start, end))


def _phrases(run: str) -> Iterator[tuple[int, int]]:
    """Cut at "of", "for" and "and", except inside a name such as "Department of Trade and Industry"."""
    joints = list(_JOINT.finditer(run))
    start = 0
    for number, joint in enumerate(joints):
        end = joints[number + 1].start() if number + 1 < len(joints) else len(run)
        if not _joined(name_key(run[start : joint.start()]), joint[0], name_key(run[joint.end() : end])):
            yield start, joint.start()
            start = joint.end()
    yield start, len(run)


def _joined(left: str, joint: str, right: str) -> bool:
    left = left.removeprefix("the ")
    if f"{left}{joint}{right}" in places():
        return True
    if "and" not in joint:
        return not _JOINT.search(left) and left.rpartition(" ")[2] in cues.HEADS
    if joint != " and " or left in places() or right in places():
        return False
    if _JOINT.search(left):
        return " and " not in left and " " not in right
    return " " not in left and right.count(" ") == 1 and right.split()[1] in ("commission", "administration")


def _names(run: str, start: int, end: int) -> Iterator[Part]:
    """Cut "US President Ann Lee" at its titles: what follows them is a person."""
    words = list(_PIECE.finditer(run, start, end))
    keys = [word[0].lower().replace(".", "") for word in words]
    titles = [number for number, key in enumerate(keys) if key in cues.TITLES and words[number][0] != "MS"]
    # In "Mr King" and "Ann Bishop" the last word is a surname, and "General Motors" is no officer.
    if titles and titles[-1] == len(keys) - 1 and keys[-1] in ("king", "prince", "bishop", "pope", "lord"):
        titles.pop()
    if titles and keys[titles[-1]] in ("general", "justice", "executive") and head_class(" ".join(keys)):
        titles = []
    if not titles:
        yield from _trimmed(words, keys, None)
        return
    if words[0][0].isupper() or " ".join(keys[: titles[0]]) in places() or head_class(keys[titles[0] - 1]):
        yield from _trimmed(words[: titles[0]], keys[: titles[0]], None)
    rest = titles[-1] + 1
    yield from _trimmed(words[rest:], keys[rest:], cues.TITLES[keys[titles[-1]]])


def _trimmed(words: list[re.Match[str]], keys: list[str], title: str | None) -> Iterator[Part]:
    first, last = 0, len(words)
    while first < last and _is_filler(words[first][0], keys[first], leading=first + 1 < last):
        first += 1
    while first < last and (keys[last - 1] in _TRAILING or _is_filler(words[last - 1][0], keys[last - 1])):
        last -= 1
    if not 0 < last - first <= MAX_WORDS:
        return
    name = " ".join(word[0] for word in words[first:last])
    key = name_key(name)
    shouted = (
        name.isupper()
        and " " in name
        and any(word in ENGLISH.stop_words for word in keys[first:last] if word not in ("us", "of"))
    )
    if len(key) > 1 and not shouted and (title or not (key in cues.NO_NAMES or key in peoples())):
        incorporated = any(word in cues.LEGAL_FORMS for word in keys[last:])
        yield Part(words[first].start(), words[last - 1].end(), name, key, title, incorporated)


def _is_filler(word: str, key: str, *, leading: bool = False) -> bool:
    """Whether a word at the edge of a run is capitalized only for its place in the sentence."""
    if key in cues.TIMES or key == "&":
        return True
    if key not in ENGLISH.stop_words or (word.isupper() and len(word) > 1):
        return False
    # "Will Smith" and "First Group" begin with a stop word, and "Theresa May" ends with one.
    return key not in (_OPENERS if leading else _CLOSERS)
