"""The branches of a parse that can go while the sentence stays grammatical and true.

The parser is often wrong about what a phrase attaches to, so a branch is only cut where the surface agrees:
at a comma, at a word that opens an adjunct, or before a name.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from spacy.tokens import Doc, Token

from conspectus.titles.cut import DASHES, SUBJECTS, brackets, has_child, is_word, quotations, root_of
from conspectus.titles.meaning import (
    REPORTING,
    attribution,
    is_condition,
    is_hedge,
    is_negation,
    speaker_tags,
    widens_when_cut,
    word_set,
)

_ADJUNCTS = word_set("prep advcl relcl acl appos conj cc punct npadvmod advmod")
_COMPLEMENTS = word_set("dobj attr acomp ccomp xcomp oprd")
_CONNECTIVES = word_set(
    "but and so yet however meanwhile moreover also furthermore nevertheless indeed instead well anyway"
)
# These add to an event and never restrict it, so they can go even after "not" or "the worst".
_BACKGROUND = re.compile(
    r"(?:amid|amidst|despite|although|though|in spite of|in what|in an? (?:\w+ )?(?:bid|effort|attempt|sign)) "
)
_CIRCUMSTANCE = re.compile(
    rf"{_BACKGROUND.pattern}|(?:(?:just |only |shortly )?(?:\w+ )?(?:hours?|days?|weeks?|months?|years?) )?after |"
    r"following (?!in |on |of |through)|(?:ahead of|prior to|during|because|while|whilst|due to|thanks to|"
    r"as part of|so that|in order to|in the wake of|in response to|in an? (?:\w+ )?(?:move|statement|interview)) "
)
_WEEKDAY = r"(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day"
_RELATIVE_DATE = re.compile(
    rf"\b(?:(?:late|early|earlier|later) )?(?:(?:on |last |this )?{_WEEKDAY}|[Yy]esterday|[Tt]oday|[Tt]onight|"
    r"overnight|last night|this (?:morning|afternoon|evening|week|weekend))"
    r"(?: (?:morning|afternoon|evening|night))?\b(?!['’-]|,? [A-Z]\w+\.? \d)"
)
_ROLES = word_set(
    """president minister secretary chancellor senator sen. governor gov. premier spokesman spokeswoman
    spokesperson chairman chief director leader general ambassador commissioner mayor speaker"""
)
_INTRANSITIVE = word_set(
    """die resign quit retire collapse crash rise fall soar surge slump drop win lose retreat apologise
    apologize surrender explode erupt recover rally escape protest"""
)
_PASSIVE_ALONE = word_set(
    "kill injure wound arrest jail sack fire cancel postpone suspend evacuate rescue release delay detain"
)
_CONTESTS = word_set("win beat defeat overcome edge capture claim clinch seal secure crush thrash")
_PLACES = word_set("in at near outside across")
_NEEDS_PLACE = word_set(
    """put place keep leave base locate involve include invest set find have be take play show express lose
    role interest stake rise fall increase drop cut change decline growth confidence faith part place lead"""
)


@dataclass(frozen=True)
class Branch:
    """Tokens that can go together, and how much their loss risks an odd or vague headline."""

    tokens: frozenset[int]
    risk: float = 0.0
    filler: bool = False
    """Whether it says nothing in a headline, and so always goes."""


def branches(doc: Doc) -> list[Branch]:
    """Each can be cut whichever others are."""
    found = [*_fillers(doc), *_opening(doc), *_asides(doc), *_tails(doc), *_descriptors(doc)]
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
    return any(is_condition(word) or is_hedge(word) for word in words)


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
        span = doc.char_span(*date.span())
        if span and _is_loose_date(span.root, span.start, span.end):
            yield Branch(_with_commas(doc, span.start, span.end), filler=True)


def _is_loose_date(head: Token, start: int, end: int) -> bool:
    doc = head.doc
    if head.dep_ not in ("prep", "npadvmod", "advmod") or head.right_edge.i >= end:
        return False
    if start and doc[start - 1].lower_ in ("next", "every", "from", "to", "and", "or", "until", "by", "of"):
        return False
    verb = head.head
    if start and doc[start - 1].pos_ == "PROPN" and not any(t.pos_ == "VERB" for t in doc[end : end + 2]):
        if any(token.lower_ == "according" for token in doc[:start]):
            return False  # it may be part of a newspaper's name
    if verb.lemma_ in REPORTING:
        return True
    complete = has_child(verb, _COMPLEMENTS) or sum(child.dep_ == "prep" for child in verb.children) > (
        head.dep_ == "prep"
    )
    stands = verb.pos_ != "AUX" and (complete or _stands_bare(verb) or verb.pos_ != "VERB")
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
    if all(child.dep_ in _ADJUNCTS for child in opening) and not frames and not dates:
        yield Branch(frozenset(range(start)), 0.02)
    elif _CIRCUMSTANCE.match(doc.text.lower()):
        yield Branch(frozenset(range(start)))


def _asides(doc: Doc) -> Iterator[Branch]:
    """Appositives and relative clauses between two commas or two dashes."""
    pauses = [token for token in doc if token.text == "," or _is_dash(token)]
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
            if listed or not _is_closed(doc, inside):
                continue
            if first.text == ",":
                yield Branch(_with_commas(doc, first.i + 1, last.i), 0.01)
            else:
                yield Branch(frozenset(inside), 0.01)
            break


def _tails(doc: Doc) -> Iterator[Branch]:
    """Everything from an adjunct to the end of its clause, which is the sentence's end or a speaker's tag."""
    tags = speaker_tags(doc)
    ends = [max(t.i for t in doc[: tag.start] if is_word(t) or t.i == 0) + 1 for tag in tags if tag.start]
    bracketed = {at for span in brackets(doc) for at in span}
    for token in doc[2:]:
        end = min((at for at in ends if at >= token.i), default=len(doc))
        tail = range(token.i, end)
        if token.i in bracketed or (is_word(token) and not doc[token.i - 1].whitespace_):
            continue
        links = [doc[at] for at in tail if doc[at].head.i not in tail and is_word(doc[at])]
        if not links or not _is_closed(doc, tail) or any(link.dep_ not in _ADJUNCTS for link in links):
            continue
        risk = _tail_risk(token, links)
        if risk is not None and all(_is_complete(link.head, token.i) for link in links):
            yield Branch(frozenset(tail), risk)


def _tail_risk(first: Token, links: list[Token]) -> float | None:
    """None where the tail is no adjunct, or restricts a claim that would be wider without it."""
    doc, link = first.doc, links[0]
    before = doc[first.i - 1]
    if any(other.lower_ in ("or", "nor") for other in links):
        return None
    if any(other.dep_ == "conj" and other.pos_ not in ("VERB", "AUX") for other in links):
        return None  # part of a list
    if first.text in (",", ";") or _is_dash(first):
        return None if before.pos_ == "ADJ" and link.dep_ == "conj" else 0.0
    if first.lower_ in ("and", "but"):
        paired = before.pos_ == "VERB" or link.head.dep_ not in ("ROOT", "ccomp")
        return None if paired or link != first else 0.03
    if link.head.lemma_ in REPORTING and link.dep_ == "prep" and link == first and before == link.head:
        return 0.0 if first.lower_ in ("in", "at", "on", "during", "after", "from", "via") else None
    if before.is_punct and not before.is_quote and before.text not in ("%", ")"):
        return None
    background = _BACKGROUND.match(doc[first.i : first.i + 5].text)
    if not background and any(widens_when_cut(token) for token in doc[: first.i]):
        return None
    return _adjunct_risk(first, link)


def _adjunct_risk(first: Token, link: Token) -> float | None:
    doc, head = first.doc, link.head
    before = doc[first.i - 1]
    if link.left_edge.i < first.i or before.pos_ in ("ADP", "CCONJ", "DET", "PART", "SCONJ", "AUX"):
        return None
    if _CIRCUMSTANCE.match(doc[first.i : first.i + 7].text):
        measured = first.lower_ in ("after", "ahead", "prior", "because") and (
            before.lemma_ in ("minute", "hour", "day", "week", "month", "year") or before.pos_ == "ADV"
        )
        return None if measured or head.lemma_ in ("come", "be", "name", "look", "go") else 0.01
    if first.lower_ in ("as", "when") and link.dep_ == "advcl" and has_child(link, SUBJECTS):
        conditional = first.lower_ == "when" and link.tag_ != "VBD"
        return None if conditional or head.lemma_ in ("come", "be") or before.pos_ == "ADV" else 0.02
    return _detail_risk(first, link) if before.pos_ in ("NOUN", "PROPN", "NUM") else None


def _detail_risk(first: Token, link: Token) -> float | None:
    """Of a place, means, purpose or description after a noun, whose loss can leave a headline vague."""
    head, before = link.head, first.nbor(-1)
    acts = head.pos_ == "VERB" and has_child(head, ("dobj",))
    if link.dep_ == "relcl" and first.lower_ in ("that", "which", "who"):
        described = has_child(head, ("amod", "compound")) and head.dep_ in ("dobj", "pobj")
        definite = any(child.lower_ == "the" for child in head.lefts)
        return 0.1 if described and not definite and head == before else None
    if head.lemma_ in _NEEDS_PLACE or before.lemma_ in _NEEDS_PLACE:
        return None
    if first.lower_ == "to" and link.dep_ == "advcl" and acts:
        return 0.08 if head.lemma_ in _CONTESTS else None
    objects = [child for child in link.children if child.dep_ in ("pobj", "pcomp")]
    if link != first or link.dep_ != "prep" or not objects:
        return None
    if first.lower_ in _PLACES and objects[0].pos_ == "PROPN":
        return 0.07
    means = (first.lower_ == "by" and objects[0].tag_ == "VBG") or (
        first.lower_ == "with" and head.lemma_ in _CONTESTS
    )
    return 0.08 if acts and (means or first.lower_ in ("in", "at")) else None


def _is_complete(head: Token, cut_at: int) -> bool:
    """Whether a verb still has something after it, or needs nothing."""
    if head.pos_ not in ("VERB", "AUX") or head.i > cut_at:
        return True
    if any(child.i < cut_at and child.dep_ in _COMPLEMENTS | {"prep", "agent"} for child in head.rights):
        return True
    return _stands_bare(head) or any(head.i in tag for tag in speaker_tags(head.doc))


def _stands_bare(verb: Token) -> bool:
    return verb.lemma_ in (_PASSIVE_ALONE if has_child(verb, ("auxpass",)) else _INTRANSITIVE)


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
        titled = role.lower_ in _ROLES and (end - name > 1 or role.lower_ == "president")
        described = role.is_lower and role.tag_ == "NN" and role.dep_ != "pobj"
        if (titled or described) and not any(t.pos_ in ("VERB", "ADP") for t in doc[start:name]):
            yield Branch(frozenset(range(start, name)), 0.05)


def _is_name_part(token: Token) -> bool:
    return token.pos_ == "PROPN" and token.text[0].isupper() and token.lower_ not in _ROLES


def _is_dash(token: Token) -> bool:
    spaced = bool(token.whitespace_) and token.i > 0 and bool(token.nbor(-1).whitespace_)
    ranged = 0 < token.i < len(token.doc) - 1 and token.nbor(-1).like_num and token.nbor(1).like_num
    return token.text in DASHES and (spaced or token.text in ("--", "—")) and not ranged


def _is_closed(doc: Doc, span: range) -> bool:
    """Whether no word outside the span depends on one inside, nor is the root inside."""
    return root_of(doc).i not in span and not any(
        token.i not in span and token.head.i in span and is_word(token) for token in doc
    )
