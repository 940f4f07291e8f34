"""Taking out the paywall, cookie and robot notices that a site shows in an article's place, or around it.

A notice speaks to the reader, is about the site, and has nothing to do with the headline. A linear model over
words gives each sentence's odds; `training/notices/fit.py` fits it.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate, compress, count, groupby, pairwise
from pathlib import Path
from typing import NamedTuple

from conspectus.annotate.sentences import Span, sentence_spans
from conspectus.languages.english import ENGLISH
from conspectus.languages.german import GERMAN
from conspectus.languages.language import Language

WEIGHTS = Path(__file__).with_name("notices.tsv")
BIAS, UNKNOWN, ADDRESSED = "<bias>", "<unknown>", "<addressed>"

_LETTERS = 6
"""A word is known by this many letters, which serves as its stem in either language."""
# Naming a-z spares most letters a Unicode look-up, and taking the space before a word spares a failed match.
_TOKEN = re.compile(r" ?([a-z]++(?![^\W\d_])|[^\W\d_]+|\d+|[\"?$£€])")
_WORD_START = re.compile(rf" ?([a-z\w]{{1,{_LETTERS}}}+)[a-z\w]*+")
_QUOTED = re.compile(
    r"""[“„«»"‘'](?:(?<=[“„«»])[^“”„«»\n]{1,600}[”“»«]"""
    r"""|(?<!\w.)(?:(?<=")[^"\n]{1,600}"|(?<=[‘']).{1,400}?[’'](?!\w)))"""
)
_MARKS = re.compile('""+')
_ADDRESS = re.compile(
    r"(?i:\b(?:your?|we|our|please|du|d[ei]ch|dein\w*|wir|unser\w*|bitte)\b"
    r"|\b(?:this|dies\w+) (?:\w+ )?(?:article|story|content|post|page|(?:web)?s(?:e?ite)|artikel|beitrag|inhalt|text)"
    r"|^(?:subscribe|(?:sign|log) ?(?:in|up)|register|join|become|get|start|try|unlock|upgrade|read|continue|keep"
    r"|click|accept|enable|verify|confirm|create|support|choose|already|jetzt|hier|weiterlesen)\b)"
    r"|\w,? (?:Sie|Ihnen|Ihr(?:e[mnrs]?)?)\b"
)
_WRITER = re.compile(r"(?i)\b(?:i|my|me|ich|mi(?:r|ch)|meine?[mnrs]?)\b")
_ELLIPSIS = re.compile(r"(?:…|\.\.\.)\]?$")

# All in log odds.
_SUREST = 5.0
_BORDER = 2.5
"""What it costs to pass from article to notice or back."""
_LEAST = 3.0
_LEANING = 0.1
"""Enough to go with a notice next to it, and too little to make one."""
_SHARED, _UNRELATED = 3.0, 2.0
"""For each word that a sentence has from the headline, and for a short text that has none."""

_FEWEST_WORDS = 4
_LINK_WORDS = 6
"""A line this short may be a link or a button."""
_CLOSE, _SPARSEST = 15, 10
"""Words between two site words: at most, and on average in a notice within a long text."""
_FEWEST_SITE_WORDS = 3
"""In a notice within a long text."""
_SHORT = 12
"""Sentences."""


class _Model(NamedTuple):
    weights: dict[str, float]
    site_words: frozenset[str]
    """Those that are common in notices and rare in news."""


def without_notices(title: str, text: str, language: Language) -> str:
    """The text less its notices: empty if it is nothing else."""
    if not _is_suspect(text):
        return text
    spans, sentences = own_sentences(text, language)
    if len(sentences) > _SHORT and not _has_dense_run(sentences):
        return text
    runs = list(_notices(title, sentences))
    if not runs:
        return text
    bounds = [0, *(bound for run in runs for bound in run), len(spans)]
    parts = [_passage(text, spans[first:last]) for first, last in zip(bounds[::2], bounds[1::2], strict=True)]
    rest = "\n\n".join(filter(None, parts))
    return rest if len(rest.split()) >= _FEWEST_WORDS else ""


def own_sentences(text: str, language: Language) -> tuple[list[Span], list[str]]:
    """The sentences, with quotation marks in place of what they quote: an article may quote a notice."""
    spans = sentence_spans(text, language)
    own = _QUOTED.sub(lambda quoted: '"' * len(quoted[0]), text)
    return spans, [_MARKS.sub('"', own[start:end]) for start, end in spans]


def tokens(sentence: str) -> list[str]:
    words = _words(sentence)
    return [*words, ADDRESSED] if _ADDRESS.search(sentence) else words


def pairs(words: Sequence[str]) -> list[str]:
    return list(map(" ".join, pairwise(["^", *words])))


def _words(sentence: str) -> list[str]:
    return ["0" if word.isdigit() else word[:_LETTERS] for word in _TOKEN.findall(sentence.lower())]


def _is_suspect(text: str) -> bool:
    """Whether two site words stand close together, or one in a short text. This spares most articles the model."""
    site, words = _model().site_words, _WORD_START.findall(text.lower())
    places = list(compress(count(), map(site.__contains__, words)))
    if len(words) <= 3 * _CLOSE:
        return bool(places)
    return any(b - a <= _CLOSE and words[a] != words[b] for a, b in pairwise(places))


def _has_dense_run(sentences: Sequence[str]) -> bool:
    """Whether any run of them has enough site words for `_is_plain`. This spares most long suspects the model."""
    site, worded = _model().site_words, list(map(_words, sentences))
    found = list(accumulate((sum(map(site.__contains__, words)) for words in worded), initial=0))
    lengths = accumulate(map(len, worded), initial=0)
    # A run is dense enough if this is no lower at its end than at its start.
    surplus = [_SPARSEST * own - length for own, length in zip(found, lengths, strict=True)]
    lowest = list(accumulate(surplus, min))
    latest_starts = (bisect_right(found, own - _FEWEST_SITE_WORDS) - 1 for own in found)
    return any(start >= 0 and surplus[end] >= lowest[start] for end, start in enumerate(latest_starts))


def _passage(text: str, spans: Sequence[Span]) -> str:
    """A paywall often cuts a sentence short, which then goes too unless it is the only one."""
    if len(spans) > 1 and _ELLIPSIS.search(text, *spans[-1]):
        spans = spans[:-1]
    return text[spans[0][0] : spans[-1][1]] if spans else ""


def _notices(title: str, sentences: Sequence[str]) -> Iterator[tuple[int, int]]:
    """The first sentence of each notice, and the one after its last."""
    topic, worded = _topic(title), list(map(tokens, sentences))
    shared = [topic.intersection(words) for words in worded]
    told = set[str]().union(*shared)
    about_sites = 3 * len(told) >= len(topic) and not told.isdisjoint(_model().site_words)
    short = len(sentences) <= _SHORT
    unrelated = short and len(topic) > 1 and not told
    scores = []
    for words, own in zip(worded, shared, strict=True):
        odds = _odds(words) + _UNRELATED * unrelated - _SHARED * len(own)
        if about_sites and ADDRESSED not in words:
            odds = min(odds, -_BORDER)
        elif ADDRESSED in words and short and not (own or _model().site_words.isdisjoint(words)):
            odds = max(odds, _LEANING)
        scores.append(max(-2 * _SUREST, min(odds, _SUREST)))
    for first, last in _runs(worded, scores):
        # Advice on cookies speaks to the reader too, but does so from its start.
        is_advice = about_sites and (not first or any(ADDRESSED in words for words in worded[:first]))
        sure = sum(scores[first:last]) >= _LEAST and not is_advice
        if sure and _is_plain(sentences[first:last], len(sentences), bool(title)):
            yield first, last


def _topic(title: str) -> set[str]:
    """The headline's words; none if it is the notice's own, as "Subscribe to read" is."""
    words = _TOKEN.findall(title.lower())
    if len(words) <= 5 and _odds(tokens(title)) > 0:
        return set()
    telling = set(words) - ENGLISH.stop_words - GERMAN.stop_words
    return {word[:_LETTERS] for word in telling if len(word) > 2}


def _odds(words: Sequence[str]) -> float:
    weights = _model().weights
    single = sum(weights.get(word, weights[UNKNOWN]) for word in sorted(set(words)))
    return weights[BIAS] + single + sum(weights.get(pair, 0) for pair in sorted(set(pairs(words))))


def _runs(worded: Sequence[Sequence[str]], scores: Sequence[float]) -> Iterator[tuple[int, int]]:
    """Where a notice meets the article, the article has the benefit of the doubt."""

    def may_be_news(words: Sequence[str]) -> bool:
        is_aside = len(words) <= _LINK_WORDS or (ADDRESSED in words and len(worded) <= _SHORT)
        return not is_aside and _model().site_words.isdisjoint(words)

    end = 0
    for is_notice, run in groupby(_likeliest(scores)):
        first = end
        last = end = first + len(list(run))
        if is_notice:
            while 0 < first < last and may_be_news(worded[first]):
                first += 1
            while first < last < len(worded) and may_be_news(worded[last - 1]):
                last -= 1
            yield first, last


def _is_plain(run: Sequence[str], among: int, titled: bool) -> bool:
    """Whether it speaks to the reader about the site. The more text there is around it, the more that takes."""
    words = [word for sentence in run for word in tokens(sentence)]
    site = [word for word in words if word in _model().site_words]
    is_complaint = 2 * sum(bool(_WRITER.search(sentence)) for sentence in run) >= len(run)
    if is_complaint or ADDRESSED not in words:
        return False
    if among > _SHORT:
        return len(set(site)) >= _FEWEST_SITE_WORDS and _SPARSEST * len(site) >= len(words)
    return len(set(site)) >= (1 if titled and len(run) == among else 2)


def _likeliest(scores: Sequence[float]) -> list[bool]:
    """Viterbi's path, so that a short line such as "Learn more" goes with its neighbours."""
    leads, lead = [], 0.0
    for score in scores:
        lead = score + max(-_BORDER, min(lead, _BORDER))
        leads.append(lead)
    path = [lead > 0]
    for lead in reversed(leads[:-1]):
        path.append(lead > (-_BORDER if path[-1] else _BORDER))
    return path[::-1]


@cache
def _model() -> _Model:
    rows = [line.split("\t") for line in WEIGHTS.read_text("utf-8").splitlines()]
    site_words = frozenset(word for word, _, *mark in rows if mark)
    return _Model({word: float(weight) for word, weight, *_ in rows}, site_words)
