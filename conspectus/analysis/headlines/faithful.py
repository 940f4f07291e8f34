"""Trimming that keeps a sentence grammatical and true.

A part goes only where the parse and the punctuation agree that it is an aside, so a wrong parse costs a longer
headline and not a broken one. The main clause is never touched.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from conspectus.analysis.headlines.cut import SUBJECTS, Cut, brackets, has_child, quotations, root_of
from conspectus.analysis.headlines.meaning import NARROWS, NEGATION, QUALIFIES, REPORTING, speaker_tags
from conspectus.analysis.headlines.rake import Keyword
from conspectus.languages.english import MONTHS, WEEKDAYS

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span, Token

_BACKGROUND = frozenset({"after", "amid", "following", "despite", "as", "ahead"})
_EMPTY_VERBS = frozenset({"be", "come", "follow", "happen", "name", "look", "remain"})
_DATES = (*WEEKDAYS, *MONTHS)
_UNITS = frozenset({"hour", "day", "week", "month", "year"})
_HARM = re.compile(r"(?i)\b(?:kill\w*|injur\w+|wound\w*|dead|died|shot|shooting)\b")
_SHORTEST = 5
_NEWS = 0.5
"""The share of a sentence's keywords that a cut must keep."""


def faithful_cut(doc: Doc, keywords: Sequence[Keyword], max_words: int) -> Cut:
    """The sentence less its fillers, then less its asides and its tail for as long as it is too long."""
    quoted = {at for span in quotations(doc) for at in span[1:]}
    root = root_of(doc)
    # Brackets may hold an editor's words for the subject, the verb or the object.
    core = {token.i for token in (root, *root.children) if token.dep_ in {"ROOT", "dobj", *SUBJECTS}}
    fillers = (span for span in _fillers(doc) if span[0] not in quoted and core.isdisjoint(span))
    cut = Cut(doc, frozenset(range(len(doc))).difference(*fillers))
    if root.pos_ not in ("VERB", "AUX") or not has_child(root, SUBJECTS) or doc[0].lower_ == "it":
        return cut  # in "It was Lund, who ...", the tail is the news
    key = {word for keyword in keywords for word in keyword.words}
    news = {token.lower_ for token in doc} & key
    for span in (*_asides(doc, root), *_tails(doc, root)):
        if len(cut.words) <= 2 * max_words // 3:
            break
        shorter = Cut(doc, cut.kept - set(range(span.start, span.end)))
        whole = span.start not in quoted and span.end not in quoted and not _qualifies(span)
        toll = _HARM.search(span.text) and not _HARM.search(shorter.text)
        kept = {word.lower_ for word in shorter.words}
        if whole and not toll and len(shorter.words) >= _SHORTEST and len(news & kept) >= _NEWS * len(news):
            cut = shorter
    return cut


def _qualifies(span: Span) -> bool:
    return bool(QUALIFIES.search(span.text) or NEGATION.search(span.text))


def _fillers(doc: Doc) -> Iterator[range]:
    """Brackets, and a weekday, which means nothing away from its article's date."""
    for span in brackets(doc):
        if not _qualifies(doc[span.start : span.stop]) and all(
            doc[at].lemma_ not in REPORTING for at in span
        ):
            yield span
    if NEGATION.search(doc.text) or len(doc) < _SHORTEST + 3:
        return
    for token in doc[1:-1]:
        before, after = token.nbor(-1), token.nbor()
        goes_on = after.is_title or (after.text == "," and doc[token.i + 2 : token.i + 3].text in _DATES)
        if token.text not in WEEKDAYS or after.tag_ in ("POS", "NN", "CD", "CC", "HYPH") or goes_on:
            continue
        in_name = token.text == "Sunday" and doc[token.i - 2].is_title  # as of many a newspaper
        if before.text == "on" and before.head.pos_ == "VERB" and before.head.dep_ != "acl" and not in_name:
            yield range(before.i, token.i + 1)
        elif token.dep_ == "npadvmod" and before.lemma_ in REPORTING:
            yield range(token.i, token.i + 1)


def _asides(doc: Doc, root: Token) -> Iterator[Span]:
    """What stands between two commas and describes a name before the verb."""
    commas = [token.i for token in doc[: root.i] if token.text == ","]
    for start, end in pairwise(commas):
        inside = doc[start + 1 : end]
        if not inside or not start or doc[start - 1].pos_ != "PROPN":
            continue
        head = inside.root
        closed = head.left_edge.i >= start and head.right_edge.i <= end and head.head.dep_ in SUBJECTS
        if closed and head.dep_ in ("appos", "relcl", "acl") and doc[end + 1].pos_ in ("VERB", "AUX"):
            yield doc[start : end + 1]


def _tails(doc: Doc, root: Token) -> Iterator[Span]:
    """The background that ends a sentence, the shortest first. A speaker's tag after it stays."""
    end = min((tag.start - 1 for tag in speaker_tags(doc)), default=len(doc))
    clauses = [child for child in root.lefts if child.dep_ == "ccomp"]
    main = clauses[0] if clauses and end < len(doc) else root
    for token in reversed(list(doc[main.i + 1 : max(end - 1, 0)])):
        before, following = doc[: token.i], token.nbor()
        if token.text == ",":
            relative = following.lower_ in ("which", "who", "where") or following.lower_ in _BACKGROUND
            participle = following.tag_ == "VBG" and following.dep_ == "advcl" and _ends_whole(before)
            opens = (relative and following.dep_ != "det") or participle
        else:
            clause = token.dep_ == "mark" or (token.dep_ in ("prep", "advmod") and token.lower_ != "as")
            limited = NARROWS.search(before.text) or NEGATION.search(before.text)
            opens = token.lower_ in _BACKGROUND and clause and not limited and _ends_whole(before)
        # Whatever follows must all hang on the tail, or the sentence goes on after it.
        rest = doc[token.i : end]
        resumes = sum(not t.is_punct and not rest.start <= t.head.i < rest.end for t in rest) > 1
        if opens and not resumes and not (end < root.i and main == root):
            yield rest


def _ends_whole(before: Span) -> bool:
    """Whether these words end well, unlike "The move came", "was freed hours" and "a post that he abolished"."""
    verbs = [token for token in before if token.pos_ in ("VERB", "AUX")]
    last = before[-1]
    if not verbs or verbs[-1].lemma_ in _EMPTY_VERBS or last.dep_ == "npadvmod":
        return False
    described = verbs[-1].dep_ in ("acl", "relcl")
    return last.pos_ in ("NOUN", "PROPN", "NUM", "VERB") and last.lemma_ not in _UNITS and not described
