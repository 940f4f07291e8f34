"""Headline grammar: a sentence without the articles, possessives and auxiliaries that a reader supplies."""

import re

from spacy.tokens import Token

from conspectus.titles.cut import SUBJECTS, Cut, has_child, quotations
from conspectus.titles.meaning import is_negation, speaker_tags, widens_when_cut, word_set

_NEEDS_A = word_set(
    """few little number lot couple third quarter fifth tenth half hundred thousand million billion dozen total
    majority series host pair string range variety group bit spot step while whole row further"""
)
_PERIODS = word_set("minute hour day week fortnight month year decade century")
_NEEDS_THE = word_set("more most least less same only other former latter rest way")
_PARTITIVES = {f"{word} of" for word in word_set("one two some many most all none each half several")}
_PAST_AS_PARTICIPLE = word_set(
    """bought brought built caught cut dealt felt fought found got had heard held hit hurt kept laid led left
    lent lost made meant met paid put quit said sent set shot shut sold sought spent split stood struck swept
    taught told upheld won"""
)
_UNTIL_NOW = re.compile(
    r"\b(?:since|so far|ha(?:s|ve) (?:always|long|now|yet)|for (?:\w+ ){0,3}(?:decade|year|month|week|day)s?)\b"
)
_CONVERSATIONAL = word_set("i me my we our you your ?")


def headlinese(cut: Cut) -> Cut:
    """ "Mayor jailed for fraud" from "The mayor has been jailed for fraud". Quotations stay as they are."""
    quoted = {at for span in quotations(cut.doc) for at in span}
    own = [token for token in cut.tokens if token.i not in quoted]
    if any(token.lower_ in _CONVERSATIONAL for token in own):
        return cut
    spare = {token.i for token in own if is_spare_article(token) or _is_spare_possessive(token)}
    for verb in own:
        if verb.tag_ in ("VBN", "VBG", "VB"):
            spare.update(auxiliary.i for auxiliary in _spare_auxiliaries(verb, cut))
    return Cut(cut.doc, cut.kept - (spare - quoted))


def is_spare_article(token: Token) -> bool:
    if token.lower_ not in ("the", "a", "an") or token.dep_ != "det":
        return False
    if not token.whitespace_ or token.head.i < token.i or (token.i and not token.is_lower):
        return False
    following, noun = token.nbor(), token.head
    if noun.dep_ == "npadvmod" or noun.pos_ not in ("NOUN", "PROPN") or following.is_punct:
        return False  # as in "$5 a barrel" and "the rich"
    if token.lower_ == "the":
        in_title = token.i == 0 and following == noun and noun.is_title and not noun.n_rights
        partitive = token.doc[max(0, token.i - 2) : token.i].text.lower() in _PARTITIVES
        return following.lower_ not in _NEEDS_THE and not in_title and not partitive
    if following == noun and (noun.dep_ == "attr" or noun.lower_ in _PERIODS):
        return False  # "is a hit", "for a week"
    return following.lower_ not in _NEEDS_A and noun.lower_ not in _NEEDS_A


def _is_spare_possessive(token: Token) -> bool:
    """As in "defended her record", unlike "its first factory" and "on his own"."""
    if token.lower_ not in ("his", "her", "its", "their") or token.dep_ != "poss":
        return False
    noun = token.head
    phrase = token.doc[token.i + 1 : noun.i + 1]
    counted = any(word.like_num or word.lower_ in ("own", "way") or widens_when_cut(word) for word in phrase)
    acted_on = noun.dep_ == "dobj" and noun.head.dep_ in ("ROOT", "xcomp")
    explained = noun.dep_ == "pobj" and has_child(noun, ("prep",))
    return (acted_on or explained) and noun.pos_ == "NOUN" and not counted


def _spare_auxiliaries(verb: Token, cut: Cut) -> list[Token]:
    auxiliaries = [child for child in verb.lefts if child.dep_ in ("aux", "auxpass")]
    form = " ".join(auxiliary.lemma_ for auxiliary in auxiliaries)
    if any(is_negation(child) for child in verb.children):
        return []
    if form == "have" and auxiliaries[0].lower_ in ("has", "have"):
        return auxiliaries if _reads_as_past(verb, cut) else []
    # Without a finite verb a clause can only stand alone: not under "said", nor beside another.
    root = verb.head if form == "to" else verb
    tagged = {at for tag in speaker_tags(cut.doc) for at in tag}
    finite = [t for t in cut.tokens if t.tag_ in ("VBD", "VBP", "VBZ", "MD") and t.i not in tagged]
    if not _is_main(root) or len(finite) != 1 or finite[0].text[0] in "'’":
        return []
    if form == "to" and finite == [root] and root.lower_ in ("is", "are") and root.i + 2 == verb.i:
        named = all(child.pos_ == "PROPN" for child in root.children if child.dep_ in SUBJECTS)
        return finite if named else []  # and not "the aim is to"
    if verb.tag_ == "VBN" and form in ("have be", "be") and has_child(verb, ("nsubjpass",)):
        # With an object or nothing after it, the participle would read as an active verb.
        following = [token for token in cut.tokens if token.i > verb.i][:1]
        governed = any(token.pos_ in ("ADP", "SCONJ") for token in following)
        is_news = auxiliaries[0].lower_ in ("has", "have", "was", "were")
        return auxiliaries if is_news and (governed or verb.lemma_ in ("name", "elect", "appoint")) else []
    return []


def _is_main(verb: Token) -> bool:
    return verb.dep_ == "ROOT" or (verb.dep_ == "ccomp" and verb.i < verb.head.i)


def _reads_as_past(verb: Token, cut: Cut) -> bool:
    """Whether "has closed" can be "closed": the form is the same, and nothing says that it lasts until now."""
    same_form = verb.lower_.endswith("ed") or verb.lower_ in _PAST_AS_PARTICIPLE
    lasting = _UNTIL_NOW.search(cut.text)
    paired = any(
        other.i in cut.kept and other.tag_ == "VBN" and not other.lower_.endswith("ed")
        for other in verb.conjuncts
    )
    return _is_main(verb) and same_form and not lasting and not paired
