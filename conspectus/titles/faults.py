"""The title test for faithful headlines: fluent and able to stand alone."""

import re

from spacy.tokens import Token

from conspectus.summarize.flaws import flaw
from conspectus.titles.cut import SUBJECTS, Cut, has_child, quotations, root_of
from conspectus.titles.meaning import REPORTING, word_set

COSTS = {
    "question": 0.3,
    "personal": 0.45,
    "vague": 0.3,
    "dangling": 0.7,
    "fragment": 0.75,
    "garbled": 1.2,
}
"""What each fault takes from a headline's score, so that the test relaxes from the mildest fault up."""

_PERSONAL = word_set("i me my we us our you your 'm")
_REFERRING = word_set("he him his she her it its they them their")
_POINTING = word_set("this these those such another")
_TIMES = word_set("year month week weekend season summer winter spring autumn morning evening century")
_PLACEHOLDERS = word_set(
    """announcement attack case change comment company couple deal decision development event figure film firm
    group idea incident issue man measure meeting move news pair plan problem project proposal question remark
    report result scheme show situation statement study survey team thing victim woman"""
)
_FLAWS = {"chatter": "personal", "question": "question", "unattributed quotation": "dangling"}


def surface_faults(text: str) -> set[str]:
    """The faults that show without a parse."""
    text = " ".join(text.split())
    found = flaw(text if text.rstrip("\"”'’").endswith((".", "?", "!")) else f"{text}.")
    faults = {_FLAWS.get(found, "garbled")} if found else set()
    if found == "question" and (other := flaw(text.replace("?", "."))):
        faults.add(_FLAWS.get(other, "garbled"))
    if len(text.split()) < 3:
        faults.add("fragment")
    if re.match(r"\W*(?:He|She|They|His|Her|Their|Its|This|That|These|Those|Such|Both|Then)\b", text):
        faults.add("dangling")
    return faults


def faults(title: Cut, *, opens_article: bool = False) -> set[str]:
    """Why a cut fails the title test; empty if it passes."""
    text, words = title.text, title.words
    found = surface_faults(text)
    if not words:
        return found
    if not _is_sentence(title):
        found.add("fragment")
    if _runs_on(title):
        found.add("garbled")
    quoted = {at for span in quotations(title.doc) for at in span}
    if all(word.i in quoted for word in words) or any(_dangles(word, words) for word in words):
        found.add("dangling")
    if any(word.lower_ in _PERSONAL and word.pos_ == "PRON" and word.text != "US" for word in words):
        found.add("personal")
    if any(_presupposes(word, title, opens_article) for word in words):
        found.add("vague")
    return found


def _is_sentence(title: Cut) -> bool:
    root, last = root_of(title.doc), title.words[-1]
    finite = any(token.tag_ in ("VBD", "VBP", "VBZ", "MD") for token in (root, *root.lefts))
    subordinate = has_child(root, ("mark",)) or title.words[0].lower_ in ("which", "because", "or", "nor")
    cut_short = last.pos_ in ("CCONJ", "DET", "SCONJ") or last.tag_ in ("TO", "POS") or last.dep_ == "prep"
    unplaced = any(word.dep_ == "dep" for word in title.words)
    complete = finite and has_child(root, SUBJECTS) and not title.doc.text.endswith(":")
    return complete and not subordinate and not cut_short and not unplaced


def _runs_on(title: Cut) -> bool:
    """Whether two clauses meet with nothing between them, as where a standfirst was joined to the lead."""
    clauses = [
        word for word in title.words if word.tag_ in ("VBD", "VBZ", "VBP") and has_child(word, SUBJECTS)
    ]
    for subject in title.words:
        start = subject.left_edge
        if subject.dep_ != "nsubj" or not start.is_title or not clauses or start.i <= clauses[0].i:
            continue
        introduced = has_child(subject.head, ("mark",)) or not start.nbor(-1).is_alpha
        if subject.head.dep_ == "ROOT" and not introduced and subject.head.lemma_ not in REPORTING:
            return True
    return False


def _dangles(word: Token, words: list[Token]) -> bool:
    """Whether the word points to something outside the headline."""
    earlier = [other for other in words if other.i < word.i]
    if word.lower_ in _REFERRING and word.pos_ == "PRON":
        if word.lower_ in ("he", "him", "his", "she", "her"):
            return not any(other.pos_ == "PROPN" or other.dep_ in SUBJECTS for other in earlier)
        return not any(other.pos_ in ("NOUN", "PROPN") for other in earlier)
    if word.lower_ in _POINTING and word.pos_ in ("DET", "PRON", "ADJ"):
        explained = has_child(word, ("prep", "relcl", "acl")) or word.head.lower_ == "as"
        return not explained and word.head.lower_ not in _TIMES and (word.lower_ != "another" or not earlier)
    if word.lower_ == "that":
        return word.tag_ == "DT"
    return word.lower_ in ("latter", "here") and word.dep_ != "compound"


def _presupposes(word: Token, title: Cut, opens_article: bool) -> bool:
    """Whether the word is a bare "the deal", which the reader of a headline has not met."""
    if word.pos_ != "NOUN" or not any(child.lower_ == "the" for child in word.lefts):
        return False
    modifiers = [c for c in word.children if c.i in title.kept and c.dep_ not in ("det", "punct", "case")]
    if modifiers:
        return not opens_article and word.dep_ in SUBJECTS and _is_unnamed(word)
    if opens_article:
        return word.lemma_ in _PLACEHOLDERS and word.dep_ in SUBJECTS and word.i < 2
    return word.lemma_ in _PLACEHOLDERS or word.dep_ in SUBJECTS


def _is_unnamed(noun: Token) -> bool:
    return not any(token.pos_ == "PROPN" for token in noun.subtree)
