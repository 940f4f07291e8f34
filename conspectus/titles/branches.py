"""The branches of a parse that can go while the sentence stays grammatical and true.

The parser is often wrong about what a phrase attaches to, so a branch is only cut where the surface agrees:
at a comma, at a word that opens an adjunct, or before a name.
"""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace

from spacy.tokens import Doc, Token

from conspectus.titles.cut import SUBJECTS, Branch, brackets, has_child, is_word, quotations, root_of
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
from conspectus.titles.names import name_branches
from conspectus.titles.tails import (
    ADJUNCTS,
    CIRCUMSTANCE,
    COMPLEMENTS,
    is_dash,
    is_place,
    stands_bare,
    tails,
)

_CONNECTIVES = word_set(
    "but and so yet however meanwhile moreover also furthermore nevertheless indeed instead well anyway"
)
_ORNAMENTS = word_set(
    """ambitious angrily beleaguered controversial embattled formally huge landmark legendary massive
    officially openly publicly strongly troubled veteran already comfortably dramatic dramatically easily
    famed famous finally historic iconic prestigious remarkable sensational sensationally stunning
    successfully vigorously"""
)
_WEEKDAY = r"(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day"
_RELATIVE_DATE = re.compile(
    rf"\b(?:(?:late|early|earlier|later) )?(?:(?:[Oo]n |last |this )?{_WEEKDAY}|[Yy]esterday|[Tt]oday|[Tt]onight|"
    r"overnight|last night|this (?:morning|afternoon|evening|week|weekend))"
    r"(?: (?:morning|afternoon|evening|night))?\b(?!['’-]|,? [A-Z]\w+\.? \d)"
)
_ON_DATE = re.compile(r"On (?:[A-Z][a-z]+\.? \d\d?|\d\d? [A-Z][a-z]+),")
_DATE_OF = re.compile(rf"\b(?:{_WEEKDAY}|(?:last|next|this) (?:week|weekend|month|year))['’]s")


def branches(doc: Doc, surnamed: Collection[str] = ()) -> list[Branch]:
    """The branches that can go, alone or together."""
    found = [
        *_fillers(doc),
        *_opening(doc),
        *_asides(doc),
        *name_branches(doc, surnamed),
        *_margins(doc),
        *_ornaments(doc),
        *_dates(doc),
        *_subject_details(doc),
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
                safe.append(replace(branch, tokens=frozenset(tokens)))
    return safe


def _holds_qualifier(doc: Doc, tokens: set[int]) -> bool:
    words = [doc[at] for at in sorted(tokens) if is_word(doc[at])]
    if words and words[0].lemma_ in REPORTING and words[0].tag_ == "VBG":
        return False  # ", saying that ... if ..." is a claim of its own
    if any(is_hedge(word) and (word.lower_ == "according" or word.head.i not in tokens) for word in words):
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
    elif CIRCUMSTANCE.match(doc.text.lower()) or _ON_DATE.fullmatch(doc[:start].text):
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
    for token in doc[:-1]:
        before = doc[max(0, token.i - 1) : token.i]
        spaced = all(word.whitespace_ and is_word(word) for word in (*before, token))
        alone = spaced and not any(token.children) and token.pos_ != "PROPN"
        ornate = (token.text if before else token.lower_) in _ORNAMENTS and token.dep_ in ("amod", "advmod")
        leaning = before.text.lower() in ("and", "or", "more", "most", "as", "so")
        if ornate and alone and not leaning and not any(map(widens_when_cut, doc[: token.i])):
            yield Branch(frozenset({token.i}), filler=True)


def _dates(doc: Doc) -> Iterator[Branch]:
    """As in "last year's sale"."""
    for date in _DATE_OF.finditer(doc.text):
        if (when := doc.char_span(*date.span())) and not any(map(widens_when_cut, doc[: when.start])):
            yield Branch(frozenset(range(when.start, when.end)), 0.02)


def _margins(doc: Doc) -> Iterator[Branch]:
    """As in "postponed by a week the vote"."""
    for token in doc[1:]:
        after_verb = token.dep_ == "prep" and token.head == token.nbor(-1)
        if token.lower_ == "by" and after_verb and has_child(token.head, ("dobj",)):
            yield Branch(frozenset(range(token.i, token.right_edge.i + 1)), 0.02)


def _subject_details(doc: Doc) -> Iterator[Branch]:
    """What stands between a subject and its verb: "officials in Ohio said", "a new drug that ... has"."""
    for subject in doc:
        if subject.dep_ not in ("nsubj", "nsubjpass") or subject.conjuncts or subject.head.i < subject.i:
            continue
        verb = next((t for t in subject.head.lefts if t.dep_ in ("aux", "auxpass")), subject.head)
        between = doc[subject.i + 1 : verb.i]
        if len(between) < 2 or between[0].text == "," or between[-1].is_punct:
            continue
        if any(map(widens_when_cut, doc[: between.start])) or any(map(is_negation, doc[between.start :])):
            continue
        # In "a driver who drinks will be banned" the clause says whom the rule is for.
        particular = verb.lemma_ == "have" or verb.tag_ == "VBD" or verb.lower_ == "could"
        described = has_child(subject, ("amod", "compound")) and subject.left_edge.lower_ != "the"
        clause = between[0].tag_ in ("WDT", "WP", "VBG") and described and particular
        if clause or (is_place(between[0]) and not any(t.pos_ == "VERB" for t in between)):
            yield Branch(frozenset(range(between.start, between.end)), 0.1)
