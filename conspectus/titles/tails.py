"""Where a clause can end early: before an adjunct that its claim does not need."""

import re
from collections.abc import Iterator
from itertools import takewhile

from spacy.tokens import Doc, Span, Token

from conspectus.titles.cut import DASHES, SUBJECTS, brackets, has_child, is_word
from conspectus.titles.meaning import REPORTING, forbids, is_negation, speaker_tags, widens_when_cut, word_set

ADJUNCTS = word_set("prep advcl relcl acl appos conj cc punct npadvmod advmod")
COMPLEMENTS = word_set("dobj attr acomp ccomp xcomp oprd")
# These add to an event and never restrict it, so they can go even after "not" or "the worst".
_BACKGROUND = re.compile(
    r"(?:amid|amidst|despite|although|though|in spite of|in what|in an? (?:\w+ )?(?:bid|effort|attempt|sign)) "
)
CIRCUMSTANCE = re.compile(
    rf"{_BACKGROUND.pattern}|"
    r"(?:(?:just |only |shortly )?(?:\w+ )?(?:hours?|days?|weeks?|months?|years?) )?after |"
    r"following (?!in |on |of |through)|(?:ahead of|prior to|during|because|while|whilst|due to|thanks to|"
    r"as part of|so that|in order to|in the (?:wake|face) of|in response to|"
    r"in an? (?:\w+ )?(?:move|statement|interview)) "
)
_INTRANSITIVE = word_set(
    """die resign quit retire collapse crash rise fall soar surge slump drop win lose retreat apologise
    apologize surrender explode erupt recover rally escape protest resume"""
)
_PASSIVE_ALONE = word_set(
    "kill injure wound arrest jail sack fire cancel postpone suspend evacuate rescue release delay detain"
)
_CONTENT_NOUNS = word_set(
    """accusation allegation belief call claim concern fear hope idea news plan proposal report rumour rumor
    sign speculation suggestion view warning way"""
)
_BARE_ADJECTIVE = 0.12
"""The risk of ending as in "said he was angry", without the cause."""
_PLACES = word_set("in at near outside across around throughout")
_DETAILS = {
    "in": 0.08,
    "at": 0.08,
    "with": 0.1,
    "before": 0.1,
    "through": 0.1,
    "for": 0.14,
    "over": 0.14,
    "on": 0.2,
}
"""The risk of cutting a phrase that follows a verb's object, by its preposition."""
_BOUND = {
    ("with", noun) for noun in word_set("agreement clash contact deal interview meeting merger row talk")
}
_NEEDS_DETAIL = word_set(
    """associate blame charge combine compare confuse credit exchange hand link merge mistake pay present
    provide replace swap value"""
)
_NEEDS_PLACE = word_set(
    """aim base change confidence cut decline drop express faith fall find fire growth have include increase
    interest invest involve keep lead leave locate look lose part place play point put rise role set share shoot show
    spend stake take throw"""
)


def tails(doc: Doc) -> Iterator[tuple[range, float]]:
    """Everything from an adjunct to the end of its clause, which is the sentence's end or a speaker's tag."""
    tags = speaker_tags(doc)
    ends = [max(t.i for t in doc[: tag.start] if is_word(t) or t.i == 0) + 1 for tag in tags if tag.start]
    bracketed = {at for span in brackets(doc) for at in span}
    heads = {token.i: token.head.i for token in doc if is_word(token)}
    for token in doc[2:]:
        end = min((at for at in ends if at >= token.i), default=len(doc))
        tail = range(token.i, end)
        if token.i in bracketed or (token.i in heads and not doc[token.i - 1].whitespace_):
            continue
        links = [doc[at] for at in tail if at in heads and heads[at] not in tail]
        needed = any(head in tail and (at == head or at not in tail) for at, head in heads.items())
        if not links or needed or any(link.dep_ not in ADJUNCTS for link in links):
            continue
        risk = _tail_risk(token, links)
        if risk is not None and all(_is_complete(link.head, token.i) for link in links):
            yield tail, risk + _BARE_ADJECTIVE * _ends_in_adjective(doc[: token.i])


def _ends_in_adjective(span: Span) -> bool:
    return any(last.pos_ == "ADJ" for last in [token for token in span if is_word(token)][-1:])


def _tail_risk(first: Token, links: list[Token]) -> float | None:
    """None where the tail is no adjunct, or restricts a claim that would be wider without it."""
    doc, link = first.doc, links[0]
    before = doc[first.i - 1]
    awaited = _awaits_content(before) and first.lower_ not in ("as", "after", "amid")
    if awaited or (_compares(doc[: first.i]) and _completes_comparison(doc[first.i :])):
        return None
    if any(_is_awaited(token) for token in (first, *links) if token == first or token.dep_ == "cc"):
        return None
    if any(other.lower_ in ("or", "nor") for other in links):
        return None
    if not is_dash(first) and any(
        other.dep_ == "conj" and other.pos_ not in ("VERB", "AUX") for other in links
    ):
        return None  # part of a list
    if first.text in (",", ";") or is_dash(first):
        return None if before.pos_ == "ADJ" and link.dep_ == "conj" else 0.0
    if first.lower_ in ("and", "but"):
        finite = any(has_child(other, ("aux", "auxpass")) for other in links)
        paired = before.pos_ == "VERB" or not (finite or link.head.dep_ in ("ROOT", "ccomp", "conj"))
        return None if paired or link != first else 0.03
    if (
        before.pos_ == "VERB"
        and before.lemma_ in REPORTING
        and link.dep_ == "prep"
        and link == first
        and before == link.head
    ):
        return (
            0.0 if first.lower_ in ("in", "at", "on", "during", "after", "following", "from", "via") else None
        )
    if before.is_punct and not before.is_quote and before.text not in ("%", ")"):
        return None
    if _BACKGROUND.match(doc[first.i : first.i + 5].text) or not _is_limited(first):
        return _adjunct_risk(first, link)
    return None


def _is_limited(first: Token) -> bool:
    """Whether the tail may limit what precedes it. A circumstance limits a negation or the nearest noun."""
    earlier = list(first.doc[: first.i])
    if first.lower_ in ("as", "after", "following", "before") and not any(map(is_negation, earlier)):
        earlier = list(takewhile(lambda token: token.pos_ not in ("ADP", "VERB"), reversed(earlier)))
    return any(map(widens_when_cut, earlier))


def _is_awaited(first: Token) -> bool:
    """Whether the clause leads up to the tail: "may be old, but", "as fast as", "will stay while"."""
    earlier = {token.lower_ for token in first.doc[: first.i]}
    opener = first.nbor().lower_ if first.is_punct and first.i + 1 < len(first.doc) else first.lower_
    if opener in ("but", "yet"):
        return not earlier.isdisjoint({"may", "might", "only"})
    if opener == "as":
        return not earlier.isdisjoint({"as", "so", "same", "such"})
    return opener in ("while", "whilst") and not earlier.isdisjoint(
        {"will", "would", "can", "must", "should"}
    )


def _awaits_content(last: Token) -> bool:
    """Whether a headline that ended here, as in "has dismissed fears", would leave out its point."""
    return last.pos_ == "NOUN" and last.lemma_ in _CONTENT_NOUNS and not has_child(last, ("compound",))


def _compares(span: Span) -> bool:
    return any(token.tag_ in ("JJR", "RBR") for token in span) and not any(
        token.lower_ == "than" for token in span
    )


def _completes_comparison(span: Span) -> bool:
    return any(token.lower_ in ("than", "compared") for token in span)


def _adjunct_risk(first: Token, link: Token) -> float | None:
    doc, head = first.doc, link.head
    before = doc[first.i - 1]
    if link.left_edge.i < first.i or before.pos_ in ("ADP", "CCONJ", "DET", "PART", "SCONJ", "AUX"):
        return None
    if CIRCUMSTANCE.match(doc[first.i : first.i + 7].text):
        measured = first.lower_ in ("after", "ahead", "prior", "because") and (
            before.lemma_ in ("minute", "hour", "day", "week", "month", "year") or before.pos_ == "ADV"
        )
        return None if measured or head.lemma_ in ("come", "name", "look", "go") else 0.01
    if first.lower_ in ("as", "when", "before") and link.dep_ == "advcl" and has_child(link, SUBJECTS):
        conditional = first.lower_ != "as" and link.tag_ not in ("VBD", "VBN")
        return None if conditional or head.lemma_ in ("come", "be") or before.pos_ == "ADV" else 0.02
    if any(map(forbids, doc[: first.i])):
        return None
    if first.lower_ == "by" and link == first and has_child(first, ("pcomp",)) and head.pos_ != "NOUN":
        return 0.07
    if doc[first.i : first.i + 4].text == "for the first time":
        return 0.08
    return _detail_risk(first, link) if before.pos_ in ("NOUN", "PROPN", "NUM") or before.is_quote else None


def _detail_risk(first: Token, link: Token) -> float | None:
    """Of a place, means, purpose or description after a noun, whose loss can leave a headline vague."""
    head, before = link.head, first.nbor(-1)
    if link.dep_ == "relcl" and first.tag_ in ("WDT", "WP"):
        described = has_child(head, ("amod", "compound")) and head.dep_ in ("dobj", "pobj")
        definite = any(child.lower_ == "the" for child in head.lefts)
        return 0.16 if described and not definite and head == before else None
    verb = next((token for token in (head, *head.ancestors) if token.pos_ in ("VERB", "AUX")), head)
    completed = any(
        child.i < first.i and child.dep_ in ("dobj", "attr", "prep", "oprd") for child in verb.rights
    )
    # The parser may hang the phrase on the object or on the verb, so the first after such a verb stays.
    needy = _NEEDS_PLACE if first.lower_ in ("in", "to") else _NEEDS_DETAIL | _NEEDS_PLACE
    bound = verb.lemma_ in needy and (
        head == verb or not any(token.pos_ == "ADP" for token in first.doc[verb.i : first.i])
    )
    whole = completed and not bound
    if link == first and link.dep_ == "acl" and link.tag_ in ("VBG", "VBN") and link.n_rights:
        definite = any(child.lower_ == "the" for child in head.lefts)
        single = head == before and head.tag_ != "NNS" and first.lower_ != "following"
        return 0.12 if completed and single and not definite else None
    if head.lemma_ in _NEEDS_PLACE or before.lemma_ in _NEEDS_PLACE:
        return None
    if first.lower_ == "to" and link.dep_ == "advcl" and head == verb and whole:
        return 0.14
    if link != first or link.dep_ != "prep" or not has_child(link, ("pobj", "pcomp")):
        return None
    if before.tag_ == "NN" and before.dep_ == "pobj" and not any(before.lefts):
        return None  # "with victory in Rome"
    if is_place(first) and (completed or verb.pos_ != "AUX"):
        return 0.04
    if first.lower_ == "in" and before.like_num:
        return None  # "$5m in damages"
    if (first.lower_, before.lemma_) in _BOUND or (first.lower_ == "for" and verb.pos_ == "AUX"):
        return None
    if not whole or any(_is_amount(noun) for noun in link.rights if first.lower_ in ("in", "at", "on")):
        return None
    return _DETAILS[first.lower_] + 0.05 * (head != verb) if first.lower_ in _DETAILS else None


def is_place(preposition: Token) -> bool:
    """Whether it opens a phrase that only says where."""
    named = preposition.lower_ == "across" or any(
        noun.pos_ == "PROPN" or noun.lemma_ in ("town", "city", "village", "state", "province")
        for noun in preposition.rights
    )
    return preposition.lower_ in _PLACES and named and preposition.head.lemma_ not in _NEEDS_PLACE


def _is_amount(noun: Token) -> bool:
    """As in "valued the firm at $5bn", or in the idiom "at risk"."""
    return noun.like_num or noun.lower_ in ("%", "percent", "cent") or not any(noun.lefts)


def _is_complete(head: Token, cut_at: int) -> bool:
    """Whether a verb still has something after it, or needs nothing."""
    if head.pos_ not in ("VERB", "AUX") or head.i > cut_at:
        return True
    before = [child for child in head.rights if child.i < cut_at]
    if any(child.dep_ in COMPLEMENTS | {"prep", "agent"} or has_child(child, ("prep",)) for child in before):
        return True
    return stands_bare(head) or any(head.i in tag for tag in speaker_tags(head.doc))


def stands_bare(verb: Token) -> bool:
    return verb.lemma_ in (_PASSIVE_ALONE if has_child(verb, ("auxpass",)) else _INTRANSITIVE)


def is_dash(token: Token) -> bool:
    spaced = bool(token.whitespace_) and token.i > 0 and bool(token.nbor(-1).whitespace_)
    ranged = 0 < token.i < len(token.doc) - 1 and token.nbor(-1).like_num and token.nbor(1).like_num
    return token.text in DASHES and (spaced or token.text in ("--", "—")) and not ranged
