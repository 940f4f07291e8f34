"""The branches of a parse that can go while the sentence stays grammatical and true.

The parser is often wrong about what a phrase attaches to, so a branch is only cut where the surface agrees:
at a comma, at a word that opens an adjunct, or before a name.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from spacy.tokens import Doc, Token

from conspectus.titles.cut import SUBJECTS, brackets, has_child, is_word, quotations, root_of
from conspectus.titles.meaning import (
    REPORTING,
    ROLES,
    attribution,
    is_condition,
    is_hedge,
    is_negation,
    speaker_tags,
    widens_when_cut,
    word_set,
)
from conspectus.titles.tails import (
    ADJUNCTS,
    CIRCUMSTANCE,
    COMPLEMENTS,
    is_dash,
    stands_bare,
    tails,
)

_CONNECTIVES = word_set(
    "but and so yet however meanwhile moreover also furthermore nevertheless indeed instead well anyway"
)
_ORNAMENTS = word_set(
    """ambitious angrily beleaguered controversial embattled formally huge landmark legendary massive
    officially openly publicly strongly troubled veteran"""
)
_WEEKDAY = r"(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day"
_RELATIVE_DATE = re.compile(
    rf"\b(?:(?:late|early|earlier|later) )?(?:(?:[Oo]n |last |this )?{_WEEKDAY}|[Yy]esterday|[Tt]oday|[Tt]onight|"
    r"overnight|last night|this (?:morning|afternoon|evening|week|weekend))"
    r"(?: (?:morning|afternoon|evening|night))?\b(?!['’-]|,? [A-Z]\w+\.? \d)"
)


@dataclass(frozen=True)
class Branch:
    """Tokens that can go together, and how much their loss risks an odd or vague headline."""

    tokens: frozenset[int]
    risk: float = 0.0
    filler: bool = False
    """Whether it says nothing in a headline, and so always goes."""


def branches(doc: Doc) -> list[Branch]:
    """The branches that can go, alone or together."""
    found = [
        *_fillers(doc),
        *_opening(doc),
        *_asides(doc),
        *_descriptors(doc),
        *_introductions(doc),
        *_ornaments(doc),
    ]
    found += [Branch(frozenset(tail), risk) for tail, risk in tails(doc)]
    speakers, quoted = attribution(doc), quotations(doc)
    safe = []
    for branch in found:
        tokens = set(branch.tokens)
        for quotation in quoted:
            words = {at for at in quotation if is_word(doc[at])}
            if words & tokens and not words <= tokens:
                break
            marks = {quotation[0], quotation[-1]}
            tokens = tokens | marks if words <= tokens else tokens - marks
        else:
            if not tokens & speakers and not _holds_qualifier(doc, tokens):
                safe.append(Branch(frozenset(tokens), branch.risk, branch.filler))
    return safe


def _holds_qualifier(doc: Doc, tokens: set[int]) -> bool:
    words = [doc[at] for at in sorted(tokens) if is_word(doc[at])]
    if words and words[0].lemma_ in REPORTING and words[0].tag_ == "VBG":
        return False  # ", saying that ... if ..." is a claim of its own
    if any(map(is_hedge, words)):
        return True
    # A condition deep in the branch can only be the main clause's if that is about the future.
    to_come = any(
        t.tag_ in ("MD", "TO", "VBZ", "VBP") and t.lemma_ != "have" for t in doc if t.i < min(tokens)
    )
    own_clause = next((word.i for word in words if word.tag_ in ("VBD", "VBZ", "VBP", "MD")), len(doc))
    opens = min(tokens) == 0
    return any(is_condition(word) and (to_come or opens or word.i < own_clause) for word in words)


def _fillers(doc: Doc) -> Iterator[Branch]:
    for span in brackets(doc):
        inside_word = span.start > 0 and not doc[span.start - 1].whitespace_
        if doc[span.start].text == "(" and not inside_word and not any(is_negation(doc[at]) for at in span):
            yield Branch(frozenset(span), filler=True)
    for token in doc:
        if token.lower_ in _CONNECTIVES and (token.i == 0 or token.lower_ in ("however", "meanwhile")):
            if token.dep_ in ("cc", "advmod", "intj") and token.head.pos_ in ("VERB", "AUX"):
                yield Branch(_with_commas(doc, token.i, token.i + 1), filler=True)
        elif token.lower_ == "also" and not any(other.lower_ == "but" for other in doc[: token.i]):
            yield Branch(frozenset({token.i}), filler=True)
    for date in _RELATIVE_DATE.finditer(doc.text):
        when = doc.char_span(*date.span())
        if when and _is_loose_date(when.root, when.start, when.end):
            yield Branch(_with_commas(doc, when.start, when.end), filler=True)


def _is_loose_date(head: Token, start: int, end: int) -> bool:
    doc = head.doc
    if head.dep_ not in ("prep", "npadvmod", "advmod") or head.right_edge.i >= end:
        return False
    if start and doc[start - 1].lower_ in ("next", "every", "from", "to", "and", "or", "until", "by", "of"):
        return False
    verb = head.head
    if start and doc[start - 1].pos_ == "PROPN" and any(token.lower_ == "according" for token in doc[:start]):
        return False  # it may be part of a newspaper's name
    if verb.lemma_ in REPORTING:
        return True
    complete = has_child(verb, COMPLEMENTS) or sum(child.dep_ == "prep" for child in verb.children) > (
        head.dep_ == "prep"
    )
    stands = verb.pos_ != "AUX" and (complete or stands_bare(verb) or verb.pos_ != "VERB")
    return (
        stands and not any(is_negation(token) for token in doc[:start]) and doc[start - 1].lower_ != "place"
    )


def _with_commas(doc: Doc, start: int, end: int) -> frozenset[int]:
    """The span, and the commas that set it off. The one before a speaker's tag stays."""
    before = start > 0 and doc[start - 1].text == ","
    after = end < len(doc) and doc[end].text == "," and (before or start == 0)
    tagged = any(tag.start in (end + 1, end + 2) for tag in speaker_tags(doc))
    return frozenset(range(start - (before and after), end + (after and not tagged)))


def _opening(doc: Doc) -> Iterator[Branch]:
    """An adverbial before the subject, up to its comma."""
    root = root_of(doc)
    subject = next((child for child in root.lefts if child.dep_ in SUBJECTS), None)
    start = subject.left_edge.i if subject else 0
    if start < 2 or doc[start - 1].text != ",":
        return
    opening = [child for child in root.lefts if child.i < start]
    frames = doc[0].lower_ in ("under", "for", "without", "to", "among", "by", "in", "at", "when", "on")
    dates = any(token.lower_ in ("ago", "last") or token.shape_ == "dddd" for token in doc[:start])
    if all(child.dep_ in ADJUNCTS for child in opening) and not frames and not dates:
        yield Branch(frozenset(range(start)), 0.02)
    elif CIRCUMSTANCE.match(doc.text.lower()):
        yield Branch(frozenset(range(start)))


def _asides(doc: Doc) -> Iterator[Branch]:
    """Appositives and relative clauses between two commas or two dashes."""
    pauses = [token for token in doc if token.text == "," or is_dash(token)]
    for first in pauses:
        for last in pauses:
            if last.i <= first.i + 1 or (first.text == ",") != (last.text == ","):
                continue
            inside = range(first.i, last.i + 1)
            heads = [doc[at] for at in inside if doc[at].head.i not in inside and is_word(doc[at])]
            if len(heads) != 1 or heads[0].dep_ not in ("appos", "relcl", "acl", "amod", "prep", "advcl"):
                continue
            if heads[0].head.i > first.i and heads[0].dep_ != "advcl":
                continue
            listed = doc[last.i + 1 : last.i + 2].text in ("and", "or") or heads[0].head.conjuncts
            abuts = any(
                t.pos_ in ("DET", "NOUN", "PROPN", "PRON", "ADJ") for t in doc[last.i + 1 : last.i + 2]
            )
            if listed or abuts or not _is_closed(doc, inside):
                continue
            if first.text == ",":
                yield Branch(_with_commas(doc, first.i + 1, last.i), 0.01)
            else:
                yield Branch(frozenset(inside), 0.01)
            break


def _is_closed(doc: Doc, span: range) -> bool:
    """Whether no word outside the span depends on one inside."""
    return not any(token.i not in span and token.head.i in span and is_word(token) for token in doc)


def _ornaments(doc: Doc) -> Iterator[Branch]:
    for token in doc[1:-1]:
        alone = (
            token.whitespace_
            and token.nbor(-1).whitespace_
            and is_word(token.nbor(-1))
            and not any(token.children)
        )
        ornate = token.text in _ORNAMENTS and token.dep_ in ("amod", "advmod")
        # "a" or "an" might not suit the next word.
        leaning = token.nbor(-1).lower_ in ("a", "an", "and", "or", "more", "most", "as", "so")
        if ornate and alone and not leaning and not any(map(widens_when_cut, doc[: token.i])):
            yield Branch(frozenset({token.i}))


def _descriptors(doc: Doc) -> Iterator[Branch]:
    """What stands before the name in a phrase such as "software maker Acme" or "Prime Minister Jo Bloggs"."""
    for subject in doc:
        if subject.dep_ not in ("nsubj", "nsubjpass", "dobj", "pobj") or subject.conjuncts:
            continue
        start, end = subject.left_edge.i, subject.right_edge.i + 1
        end = next((token.i for token in doc[start:end] if token.text in (",", "(")), end)
        name = end
        while name > start and _is_name_part(doc[name - 1]):
            name -= 1
        if subject.i < name and subject.dep_ in ("dobj", "pobj"):
            continue
        if not 1 <= end - name <= 3 or name == start or not doc[name - 1].whitespace_:
            continue
        role = doc[name - 1]
        titled = role.lower_ in ROLES and (end - name > 1 or role.lower_ == "president")
        described = role.is_lower and role.pos_ == "NOUN" and role.dep_ != "pobj"
        if (titled or described) and not any(t.pos_ in ("VERB", "ADP") for t in doc[start:name]):
            yield Branch(frozenset(range(start, name)), 0.04)


def _introductions(doc: Doc) -> Iterator[Branch]:
    """The description in "The envoy to the region, Jo Bloggs, has", which leaves the name as the subject."""
    subject = next((child for child in root_of(doc).lefts if child.dep_ in ("nsubj", "nsubjpass")), None)
    if subject is None or subject.conjuncts or subject.tag_ == "NNS":
        return
    start, end = subject.left_edge.i, subject.right_edge.i + 1
    commas = [token.i for token in doc[start : end + 1] if token.text == ","]
    if len(commas) == 2 and commas[1] >= end - 1 and subject.i < commas[0]:
        name = doc[commas[0] + 1 : commas[1]]
        described = subject.pos_ == "NOUN" or subject.lower_ in ROLES
        if described and 2 <= len(name) <= 3 and all(map(_is_name_part, name)) and name.root.head == subject:
            yield Branch(frozenset({*range(start, name.start), commas[1]}), 0.05)


def _is_name_part(token: Token) -> bool:
    return token.pos_ == "PROPN" and token.text[0].isupper() and token.lower_ not in ROLES
