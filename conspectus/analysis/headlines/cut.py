"""A cut: the tokens of a parsed sentence that stay, and how they read."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from conspectus.models.spacy_pipelines import one_sentence

if TYPE_CHECKING:
    from spacy.language import Language as Spacy
    from spacy.tokens import Doc, Token

SUBJECTS = frozenset({"nsubj", "nsubjpass", "csubj", "csubjpass", "expl"})
_ALPHANUMERIC = re.compile(r"[^\W_]")
_CLOSERS = {'"': '"', "“": "”", "‘": "’", "'": "'", "``": "''"}


@dataclass(frozen=True)
class Cut:
    """Some tokens of a sentence, by index."""

    doc: Doc
    kept: frozenset[int]

    @cached_property
    def tokens(self) -> list[Token]:
        return [token for token in self.doc if token.i in self.kept]

    @cached_property
    def words(self) -> list[Token]:
        return [token for token in self.tokens if is_word(token)]

    @cached_property
    def text(self) -> str:
        tokens = self.tokens
        pieces = []
        for token, following in zip(tokens, [*tokens[1:], None], strict=False):
            joined = following is not None and not self.doc[following.i - 1].whitespace_
            closes = following is not None and following.is_punct and not following.is_left_punct
            tight = (joined and closes) or (joined and not token.whitespace_ and token.i + 1 in self.kept)
            pieces.append(token.text + ("" if tight else " "))
        text = re.sub(r" ?,(?: ?,)+", ",", " ".join("".join(pieces).split()))
        text = re.sub(r"(?:[\s,;:–—-]|(?<!\.[A-Za-z])\.)+([\"”’']*)$", r"\1", text).lstrip(" ,;:–—-")
        # A name such as eBay keeps its own spelling.
        return re.sub(r"^(\W*)([a-z])(?![A-Z])", lambda m: m[1] + m[2].upper(), text)


def parse(nlp: Spacy, sentences: Iterable[str]) -> Iterator[Doc]:
    """Parse each text as exactly one sentence."""
    return iter(nlp.pipe((one_sentence(nlp, text) for text in sentences), batch_size=64))


def is_word(token: Token) -> bool:
    return token.is_alpha or _ALPHANUMERIC.search(token.text) is not None


def root_of(doc: Doc) -> Token:
    return next(token for token in doc if token.head == token)


def has_child(token: Token, relations: Iterable[str]) -> bool:
    return any(child.dep_ in relations for child in token.children)


def brackets(doc: Doc) -> list[range]:
    """The spans in round or square brackets, the brackets included."""
    spans, opened = [], []
    for token in doc:
        if token.text in ("(", "["):
            opened.append(token.i)
        elif token.text in (")", "]") and opened:
            spans.append(range(opened.pop(), token.i + 1))
    return spans


def quotations(doc: Doc) -> list[range]:
    """The spans in quotation marks, the marks included."""
    spans, opened = [], None
    for token in doc:
        after_space = token.i == 0 or bool(doc[token.i - 1].whitespace_)
        if opened is not None and token.text == _CLOSERS[opened.text] and not after_space:
            spans.append(range(opened.i, token.i + 1))
            opened = None
        elif opened is None and token.text in _CLOSERS and after_space:
            opened = token
    return spans
