"""The words on which a sentence's truth hangs: attribution, negation, conditions and scope."""

from spacy.tokens import Doc, Token

from conspectus.titles.cut import SUBJECTS, has_child, is_word


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


REPORTING = word_set(
    """acknowledge add admit allege announce argue assert believe caution claim concede conclude confirm
    contend declare deny disclose estimate explain fear feel find forecast hear hint indicate insist learn
    maintain note predict promise reckon recommend report reveal rule say show signal state stress suggest
    suspect tell testify think tweet understand urge vow warn write"""
)
_NEGATIONS = word_set("not n't n’t no never none nobody nothing neither nor nowhere cannot hardly barely")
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


def is_negation(token: Token) -> bool:
    return token.lower_ in _NEGATIONS


def is_condition(token: Token) -> bool:
    if token.lower_ in ("should", "had", "were", "once"):  # as in "should talks fail"
        return token.head.dep_ == "advcl" and token.head.left_edge == token
    phrase = token.doc[token.i : token.i + 3].text.lower()
    return token.lower_ in _CONDITIONS or phrase.startswith(
        ("as long as", "so long as", "subject to", "in the event", "in case", "on condition", "in return")
    )


def is_hedge(token: Token) -> bool:
    return token.lower_ in _HEDGES


def widens_when_cut(token: Token) -> bool:
    """Whether cutting what follows would claim more: "not in June", "the worst since May", "a ban in pubs"."""
    return (
        is_negation(token)
        or token.tag_ in ("JJS", "RBS")
        or (token.lower_ in _NARROWING and not _is_date_word(token))
        or token.lemma_.lower() in _NEGATIVE_VERBS
    )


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
