"""DTATG as published: central clauses, cleaning, trimming by a list of what stays, and the title test."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from conspectus.analysis.headlines.cut import SUBJECTS, Cut, brackets, has_child, root_of
from conspectus.analysis.headlines.meaning import attribution, is_negation
from conspectus.analysis.headlines.rake import Keyword, tokens
from conspectus.annotate.words import PRINTED_WORD

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

_SHORTEST_CLAUSE = 4
_CLOCK = re.compile(r"\b\d{1,2}(?::\d\d(?: ?[ap]\.?m\b\.?)?|(?:\.\d\d)? ?[ap]\.?m\b\.?)(?: [A-Z]{1,3}T\b)?")
_KEPT = SUBJECTS | {"ROOT", "dobj", "dative", "attr", "acomp", "oprd", "pobj", "pcomp", "prep", "agent"}
_ATTACHED = frozenset({"prt", "auxpass", "neg", "case", "quantmod"})
_TRAILING = frozenset({"ADP", "AUX", "CCONJ", "DET", "PART", "SCONJ"})


def centrality(text: str, keywords: Sequence[Keyword]) -> float:
    """Σ 2^weight over the keywords that the text holds exactly once."""
    words = tokens(text)

    def times(phrase: tuple[str, ...]) -> int:
        return sum(tuple(words[at : at + len(phrase)]) == phrase for at in range(len(words)))

    return sum(2**keyword.weight for keyword in keywords if times(keyword.words) == 1)


def clauses(doc: Doc) -> list[Cut]:
    """The sentence, split at each comma that leaves a subject and its verb on both sides."""

    def is_clause(start: int, end: int) -> bool:
        return any(token.dep_ in SUBJECTS and start <= token.head.i < end for token in doc[start:end])

    # A claim split from its speaker would be asserted.
    splits = [] if attribution(doc) else [token.i for token in doc if token.text == ","]
    bounds = [0]
    for at in splits:
        if is_clause(bounds[-1], at) and is_clause(at, len(doc)):
            bounds.append(at)
    parts = (Cut(doc, frozenset(range(start, end))) for start, end in pairwise([*bounds, len(doc)]))
    return [part for part in parts if len(part.words) >= _SHORTEST_CLAUSE]


def clean(clause: Cut) -> Cut:
    """Without bracketed text, quotation marks, clock times and an opening conjunction."""
    doc = clause.doc
    dropped = {at for span in brackets(doc) for at in span}
    dropped |= {token.i for token in doc if token.is_quote and token.tag_ != "POS"}
    for time in _CLOCK.finditer(doc.text):
        if span := doc.char_span(*time.span(), alignment_mode="expand"):
            governed = span.start > 0 and doc[span.start - 1].pos_ == "ADP"
            dropped.update(range(span.start - governed, span.end))
    dropped |= {token.i for token in clause.words[:1] if token.pos_ == "CCONJ"}
    return Cut(doc, clause.kept - dropped)


def trim(clause: Cut, keywords: Sequence[Keyword]) -> Cut:
    """Keep the root, subjects, objects, prepositions, numbers, negations and keywords, and what they need."""
    doc, key = clause.doc, {word for keyword in keywords for word in keyword.words}
    speakers = attribution(doc)
    allowed = set(clause.kept)
    for token in clause.tokens:
        branch = {member.i for member in token.subtree}
        aside = token.dep_ in ("appos", "relcl") and not any(doc[at].lower_ in key for at in branch)
        if (aside or _opens_as_adverbial(token, clause)) and not branch & speakers:
            allowed -= branch
    kept = {
        at
        for token in doc
        if token.i in allowed
        and (token.dep_ in _KEPT or token.like_num or is_negation(token) or token.lower_ in key)
        for at in (token.i, *(ancestor.i for ancestor in token.ancestors))
    } | speakers
    for _ in range(2):  # the second round reaches the far end of a long name
        kept |= {token.i for token in doc if token.head.i in kept and _belongs_to_head(token, kept)}
    return Cut(doc, frozenset(_whole_words(doc, kept) & allowed))


def passes_title_test(title: Cut, keywords: Sequence[Keyword], max_words: int = 15) -> bool:
    """Concise, fluent and relevant."""
    words = title.words
    if not 3 <= len(title.text.split()) <= max_words:
        return False
    subordinate = any(word.dep_ in ("advcl", "relcl") for word in words)
    has_clause = any(word.dep_ in SUBJECTS and word.head.i in title.kept for word in words)
    root = root_of(title.doc)
    fluent = has_clause or (root.i in title.kept and root.pos_ in ("NOUN", "PROPN"))
    dangling = words[0].pos_ == "PRON" or words[-1].pos_ in _TRAILING
    return fluent and not subordinate and not dangling and centrality(title.text, keywords) > 0


def _opens_as_adverbial(token: Token, clause: Cut) -> bool:
    if token.dep_ not in ("advmod", "advcl", "npadvmod", "prep") or not has_child(token.head, SUBJECTS):
        return False
    return token.i < token.head.i and token.left_edge.i <= clause.words[0].i


def _belongs_to_head(token: Token, kept: set[int]) -> bool:
    in_name = token.dep_ == "compound" and (token.pos_ == "PROPN" or token.like_num)
    joins = token.dep_ == "cc" and any(other.i in kept for other in token.head.conjuncts)
    return token.dep_ in _ATTACHED or token.is_currency or in_name or joins


def _whole_words(doc: Doc, kept: set[int]) -> set[int]:
    """The tokenizer splits "won't" and "anti-war": all of such a word stays if any of it does."""
    whole = set(kept)
    for word in PRINTED_WORD.finditer(doc.text):
        span = doc.char_span(*word.span(), alignment_mode="expand")
        if span and any(token.i in kept for token in span):
            whole.update(range(span.start, span.end))
    return whole
