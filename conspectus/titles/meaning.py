"""The words on which a sentence's truth hangs: attribution, negation, conditions and scope."""

import re
from collections.abc import Collection
from functools import lru_cache

from spacy.tokens import Doc, Token

from conspectus.text.words import stems
from conspectus.titles.cut import SUBJECTS, Cut, has_child, is_word, root_of


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


REPORTING = word_set(
    """acknowledge add admit allege announce argue assert believe caution claim concede conclude confirm
    contend declare deny disclose estimate explain fear feel find forecast hear hint indicate insist learn
    maintain note predict promise reckon recommend report reveal rule say show signal state stress suggest
    suspect tell testify think tweet understand urge vow warn write"""
)
ROLES = word_set(
    """president minister secretary chancellor senator sen. governor gov. premier spokesman spokeswoman
    spokesperson chairman chief director leader general ambassador commissioner mayor speaker"""
)
NEGATION = re.compile(
    r"(?i)\b(?:not?|never|none|nobody|nothing|neither|nor|nowhere|cannot|hardly|barely)\b|n['’]t\b"
)
DOUBT = re.compile(r"\b(?:may|might|could)\b")
DISPUTED = re.compile(r"(?i)\b(?:claim|alleg|accus|den[iy]|reportedly|suspect|rumou?r|according)")
_CONDITIONS = word_set("if unless until till provided providing assuming whether pending except depending")
_HEDGES = word_set(
    "allegedly reportedly apparently supposedly purportedly possibly probably perhaps according"
)
_NARROWING = word_set(
    """first second third fourth fifth last only sole record most least few any every all without unable
    unlikely illegal impossible too enough"""
)
_NEGATIVE_VERBS = word_set(
    """avoid ban bar block cancel cease clear decline deny dismiss end exclude fail forbid halt oppose outlaw
    prevent prohibit refuse reject restrict rule stop suspend"""
)


def roots(text: str) -> set[str]:
    """Stems cut short, so that a title's "Japan" meets a sentence's "Japanese"."""
    return {stem[:5] for stem in stems(text)}


def is_negation(token: Token) -> bool:
    return bool(NEGATION.fullmatch(token.text))


def is_condition(token: Token) -> bool:
    if token.lower_ in ("should", "had", "were", "once"):  # as in "should talks fail"
        return token.head.dep_ == "advcl" and token.head.left_edge == token
    phrase = token.doc[token.i : token.i + 3].text.lower()
    if token.lower_ == "under":  # as in "would rise under the plan"
        return any(other.lower_ in ("would", "could", "might") for other in token.doc)
    return token.lower_ in _CONDITIONS or phrase.startswith(
        ("as long as", "so long as", "subject to", "in the event", "in case", "on condition", "in return")
    )


def is_hedge(token: Token) -> bool:
    return token.lower_ in _HEDGES


def widens_when_cut(token: Token) -> bool:
    """Whether cutting what follows would claim more, as of "not before June" or "the worst since May"."""
    narrows = token.lower_ in _NARROWING and not _is_date_word(token)
    return is_negation(token) or ((narrows or token.tag_ in ("JJS", "RBS")) and not _is_idle(token))


def forbids(token: Token) -> bool:
    """Whether a place or a kind that follows limits it, as in "bans smoking in pubs"."""
    suffered = has_child(token, ("auxpass",)) and has_child(token, ("dobj",))  # "was denied a goal"
    return token.lemma_.lower() in _NEGATIVE_VERBS and not suffered


def _is_idle(token: Token) -> bool:
    """In a name or in "at least", or done with before the verb, as in "the largest bank has"."""
    if token.pos_ == "PROPN" or token.doc[max(0, token.i - 1) : token.i + 1].text.lower() == "at least":
        return True
    return (
        token.tag_ == "JJS"
        and token.dep_ == "amod"
        and token.head.dep_ in SUBJECTS
        and token.lower_ != "most"
    )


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


def main_event(cut: Cut) -> tuple[set[str], set[str]]:
    """The stems that say who acted and what they did, past any "said that"."""
    verb = root_of(cut.doc)
    while verb.lemma_ in REPORTING and (claims := [c for c in verb.children if c.dep_ == "ccomp"]):
        if any(child.dep_ in SUBJECTS and child.pos_ == "PRON" for child in claims[0].children):
            return _stems_of(verb, SUBJECTS), _deeds(claims[0])
        verb = claims[0]
    return _stems_of(verb, SUBJECTS), _deeds(verb)


def _deeds(verb: Token) -> set[str]:
    completing = {"xcomp", "attr", "acomp"} if verb.pos_ == "AUX" else {"xcomp"}
    return {*stems(f"{verb.text} {verb.lemma_}"), *_stems_of(verb, completing)}


def _stems_of(head: Token, relations: Collection[str]) -> set[str]:
    return {stem for child in head.children if child.dep_ in relations for stem in stems(child.text)}


def _is_pause(token: Token) -> bool:
    return token.text != "-" or bool(token.whitespace_)


def _is_date_word(token: Token) -> bool:
    following = token.doc[token.i + 1 : token.i + 2].text.lower()
    return token.lower_ == "last" and following in ("night", "week", "weekend", "month", "year")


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
