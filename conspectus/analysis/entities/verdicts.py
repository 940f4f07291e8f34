"""What a spaCy pipeline says of a name, from a few words around it."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from conspectus.annotate.mentions.tagged import LABELS

if TYPE_CHECKING:
    from spacy.language import Language as Spacy
    from spacy.tokens import Doc, Span

TAGGER = ("tok2vec", "transformer", "tagger", "morphologizer", "attribute_ruler")
_LEFT, _RIGHT = re.compile(r"(?:(?<!\S)\S+ ){0,5}\S*$"), re.compile(r"\S*(?: \S+){0,4}")


class Snippet(NamedTuple):
    """The name runs from `start` to `end` of the text."""

    text: str
    start: int
    end: int


Judge = Callable[[Sequence[Snippet]], list[str]]
"""Gives a verdict on each snippet, as one of the functions below does."""


def snippet(text: str, start: int, end: int) -> Snippet:
    left = _LEFT.search(text[max(0, start - 60) : start])
    right = _RIGHT.match(text[end : end + 60])
    lead, tail = left[0] if left else "", right[0] if right else ""
    return Snippet(lead + text[start:end] + tail, len(lead), len(lead) + end - start)


def recognized_kinds(nlp: "Spacy", snippets: Sequence[Snippet]) -> list[str]:
    """NER's verdicts: person, organization, place or other."""
    labels = (
        next((span.label_ for span in doc.ents if span.start_char < end and span.end_char > start), "")
        for doc, start, end in _read(nlp, snippets)
    )
    return [LABELS.get(label, "other") for label in labels]


def word_classes(nlp: "Spacy", snippets: Sequence[Snippet]) -> list[str]:
    """The `TAGGER`'s verdicts: ordinary or proper."""
    spans = (doc.char_span(start, end, alignment_mode="expand") for doc, start, end in _read(nlp, snippets))
    return ["ordinary" if words and _is_ordinary(words) else "proper" for words in spans]


def _read(nlp: "Spacy", snippets: Sequence[Snippet]) -> Iterator[tuple["Doc", int, int]]:
    for doc, one in zip(nlp.pipe((one.text for one in snippets), batch_size=256), snippets, strict=True):
        yield doc, one.start, one.end


def _is_ordinary(words: "Span") -> bool:
    """The tagger takes many a name for a noun, but a real noun has an article or an adjective, or is a plural."""
    before = words.doc[max(words.start - 1, 0)]
    determined = before.pos_ in ("DET", "ADJ", "NUM") or (before.pos_ == "ADP" and bool(before.morph))
    bare = words[-1].pos_ == "NOUN" and not determined and "Plur" not in words[-1].morph.get("Number", [])
    return not (bare or any(word.pos_ in ("PROPN", "X", "") for word in words))
