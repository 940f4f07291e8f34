"""Shorter ways to name someone: "Jo Bloggs" or "Bloggs" for "Prime Minister Jo Bloggs"."""

import re
from collections.abc import Collection, Iterator, Sequence

from spacy.tokens import Doc, Token

from conspectus.titles.cut import Branch, root_of
from conspectus.titles.meaning import ROLES, word_set

_HONORIFICS = ROLES | word_set("mp mep taoiseach")
_NOT_FORENAMES = word_set("north south east west northern southern eastern western new great united saint")
_ALONE = re.compile(
    r"(?:\b(?!the\b)[a-z]+,?|\bM(?:rs?|s)\.?|[.\"”]) ([A-Z][a-z]+(?:-[A-Z][a-z]+)?)\b(?! [A-Z])"
)
_FULL_NAME = re.compile(r"(?=\b([A-Z][a-z]+) ([A-Z][a-z]+(?:-[A-Z][a-z]+)?)\b(?! [A-Z][a-z]))")
_NEEDLESS_ROLE = -0.12
"""Before a full name a role is better gone, even if a title has one of its words."""


def known_by_surname(text: str, titles: Sequence[str]) -> set[str]:
    """The full names in a story's text whose last word stands alone both there and in its titles."""
    alone, titled = set(_ALONE.findall(text)), set(re.findall(r"\w+", " ".join(titles)))
    return {
        f"{first} {last}"
        for first, last in _FULL_NAME.findall(text)
        if last in alone and last.split("-")[0] in titled and first not in titled
        if first.lower() not in _NOT_FORENAMES | _HONORIFICS
    }


def name_branches(doc: Doc, surnamed: Collection[str]) -> list[Branch]:
    return [*_descriptors(doc), *_introductions(doc), *_forenames(doc, surnamed)]


def _forenames(doc: Doc, surnamed: Collection[str]) -> Iterator[Branch]:
    for token in doc[:-1]:
        name = " ".join(re.split(r"[^\w-]+", doc[token.i : token.i + 4].text)[:2])
        if name not in surnamed or token.pos_ != "PROPN":
            continue
        start = token.i - (token.i > 0 and token.nbor(-1).text == "Sir")
        before = doc[max(0, start - 1) : start]
        # "The White House" is no person, and "Anna Maria Lund" is not "Anna Lund".
        if not any(word.pos_ == "DET" or _is_name_part(word) for word in before):
            yield Branch(frozenset(range(start, token.i + 1)), needs=frozenset({token.i + 1}))


def _descriptors(doc: Doc) -> Iterator[Branch]:
    """What stands before the name in a phrase such as "software maker Acme" or "Prime Minister Jo Bloggs"."""
    for noun in doc:
        if noun.dep_ not in ("nsubj", "nsubjpass", "dobj", "dative", "pobj", "poss"):
            continue
        # "Actor and singer Jo Bloggs has" is one person, unlike "Acme and rival Bloggs have".
        if noun.conjuncts and not (noun.dep_ == "nsubj" and _is_singular(noun.head)):
            continue
        start, end = noun.left_edge.i, noun.right_edge.i + 1
        if noun.dep_ == "nsubj" and noun.head.dep_ == "ROOT":  # the parser may split a long description
            while start and doc[start - 1].pos_ in ("NOUN", "PROPN", "ADJ"):
                start = doc[start - 1].left_edge.i
            start = min(start, *(other.left_edge.i for other in noun.head.children if other.dep_ == "nsubj"))
        end = next((t.i for t in doc[noun.i : end] if t.text in (",", "(") or t.tag_ == "IN"), end)
        end -= doc[end - 1].tag_ == "POS"
        name = end
        while name > start and _is_name_part(doc[name - 1]):
            name -= 1
        words = len(doc[name:end].text.split())
        if not 1 <= words <= 3 or name == start or not doc[name - 1].whitespace_ or noun.i >= end:
            continue
        role = doc[name - 1]
        titled = role.lower_ in _HONORIFICS and (words > 1 or role.lower_ == "president")
        described = role.is_lower and role.pos_ == "NOUN" and (role.dep_ != "pobj" or role == noun)
        # "The memory of singer Jo Bloggs" is not Jo Bloggs.
        longer = any(t.pos_ in ("VERB", "ADP") and t.dep_ != "amod" for t in doc[start:name])
        if not (titled or described) or longer or (noun.conjuncts and start):
            continue
        description, called = frozenset(range(start, name)), frozenset(range(name, end))
        yield Branch(description, _NEEDLESS_ROLE if words > 1 else 0.0)
        if titled and noun.dep_ != "poss" and any(word.pos_ == "PROPN" for word in doc[start : name - 1]):
            yield Branch(called, 0.2, needs=description)


def _is_singular(verb: Token) -> bool:
    next_word = verb.doc[verb.i + 1 : verb.i + 2].text
    return any(token.tag_ == "VBZ" for token in (verb, *verb.lefts)) or next_word in ("he", "she")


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
    if token.text in ("-", "de", "van", "von", "bin"):
        return token.text != "-" or not token.whitespace_
    return token.pos_ == "PROPN" and token.text[0].isupper() and token.lower_ not in _HONORIFICS
