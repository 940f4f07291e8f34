"""The words on which a sentence's truth hangs: attribution, negation, conditions and scope."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import TYPE_CHECKING

from conspectus.analysis.headlines.cut import SUBJECTS, has_child, is_word

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

REPORTING = frozenset(
    """acknowledge add admit allege announce argue assert believe caution claim concede conclude confirm
    contend declare deny disclose estimate explain fear feel find forecast hear hint indicate insist learn
    maintain note predict promise reckon recommend report reveal rule say show signal state stress suggest
    suspect tell testify think tweet understand urge vow warn write""".split()  # noqa: SIM905
)
NEGATION = re.compile(
    r"(?i)\b(?:not?|never|none|nobody|nothing|neither|nor|nowhere|cannot|hardly|barely)\b|n['’]t\b"
)
QUALIFIES = re.compile(
    r"(?i)\b(?:if|unless|until|provided|assuming|whether|pending|except|depending|as long as|subject to|in case"
    r"|in return|in exchange|but|than|alleged|allegedly|reportedly|apparently|supposedly|possibly|according"
    r"|judging|claimed|den(?:y|ying|ies|ied)|should|under (?:\w+ ){0,2}(?:plans?|proposals?|bill))\b"
)
"""A condition, a hedge or a contrast: what stands beside it is not true without it."""
NARROWS = re.compile(
    r"(?i)\b(?:first|only|record|most|least|\w{3,}est|as \w+ as|without|ban(?:s|ned)?|den(?:y|ies|ied)|refus\w+"
    r"|declin\w+|fail\w*|will|would|could|may|might|must|should)\b"
)
"""A limit or a prospect, which would claim more if what follows it were cut."""


def is_negation(token: Token) -> bool:
    return bool(NEGATION.fullmatch(token.text))


@lru_cache(maxsize=1)  # asked many times of each sentence in turn
def speaker_tags(doc: Doc) -> list[range]:
    """The tags that make the rest of the sentence someone's claim: ", police said", ", according to a poll"."""
    tags = []
    for token in doc:
        if token.lower_ == "according":
            source = next((t for t in token.subtree if t.dep_ == "pobj"), token)
            tags.append(range(token.i, source.i + 1))
        elif _reports_what_precedes(token):
            subject = next((child for child in token.children if child.dep_ in SUBJECTS), token)
            pauses = [t.i for t in doc[: min(subject.i, token.i)] if t.text in (",", "-", "–", "—", "--")]
            start = next((at for at in reversed(pauses) if _is_pause(doc[at])), None)
            if start is not None:
                tags.append(range(start + 1, max(subject.i, token.i) + 1))
    return tags


def attribution(doc: Doc) -> set[int]:
    """The reporting verb and the speaker of each tag."""
    return {
        at
        for tag in speaker_tags(doc)
        for at in tag
        if doc[at].lower_ in ("according", "to")
        or doc[at].lemma_.lower() in REPORTING
        or (at == tag[-1] and is_word(doc[at]))
        or doc[at].dep_ in SUBJECTS
    }


def _is_pause(token: Token) -> bool:
    return token.text != "-" or bool(token.whitespace_)


def _reports_what_precedes(token: Token) -> bool:
    """A reporting verb with no claim after it. The last word is one whatever the tagger took it for."""
    if token.i < 3:
        return False
    if not any(is_word(later) for later in token.doc[token.i + 1 :]):
        return token.lemma_.lower() in REPORTING or token.lower_.removesuffix("s") in REPORTING
    if token.lemma_ not in REPORTING or token.pos_ != "VERB" or token.tag_ == "VBG":
        return False
    if token.dep_ in ("relcl", "acl", "amod", "xcomp") or has_child(token, ("mark",)):
        return False
    claims = [child for child in token.children if child.dep_ in ("ccomp", "xcomp")]
    if claims:
        return any(claim.i < token.i for claim in claims)
    return token.lemma_ in ("say", "tell") or not has_child(token, ("dobj",))
