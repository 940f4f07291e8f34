"""Choosing a story's headline from its publishers' own titles."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from conspectus.analysis.headlines.dtatg import Headline, Sentence
from conspectus.analysis.headlines.evidence import is_title_of
from conspectus.analysis.headlines.wording import roots, stated_event
from conspectus.annotate.words import WORD
from conspectus.languages.english import ENGLISH
from conspectus.languages.language import Language

if TYPE_CHECKING:
    from spacy.language import Language as Spacy

_AGREEMENT = 0.4
"""The share of a title's words that the story's first sentence must bear out."""
_TAGGED = 3


@dataclass(frozen=True)
class Titled:
    """An article of a story."""

    title: str
    lead: Sentence
    opening: str
    """The first lines of its text."""
    outlet: str = ""


def title_headlines(
    stories: Mapping[str, tuple[Sequence[Titled], Sequence[Sentence]]], nlp: Spacy | None, language: Language
) -> dict[str, list[Headline]]:
    """For each story, given as its articles and its sentences, the titles that pass, best first. There may be none."""
    ranked = {story: _candidates(*material, language=language) for story, material in stories.items()}
    if nlp is None:  # the test for a verb is for English
        return {story: [headline for headline, _ in own] for story, own in ranked.items()}
    # The tagger takes many a headline's verb for a noun, so the article's own verbs are asked first.
    unsure = {
        headline.text: _plain(headline.text, text)
        for own in ranked.values()
        for headline, text in own
        if not _echoes_verb(headline.text, text)
    }
    docs = nlp.pipe(unsure.values(), disable=("parser", "attribute_ruler", "lemmatizer"))
    tags = {title: [token.tag_ for token in doc] for title, doc in zip(unsure, docs, strict=True)}
    verbless = {title for title in unsure if not _has_verb(tags[title])}
    # Headlines leave out "is", as in "Lund out of cup final". Those come after the ones with a verb.
    labels = {title for title in verbless if not {"IN", "RP", ":"} & set(tags[title][1:])}
    return {
        story: sorted((h for h, _ in own if h.text not in labels), key=lambda h: h.text in verbless)
        for story, own in ranked.items()
    }


def _candidates(
    articles: Sequence[Titled], sentences: Sequence[Sentence], language: Language
) -> list[tuple[Headline, str]]:
    """The titles that the story's first sentence bears out, each with its article's opening.

    Those that it bears out most come first, and among equals the articles keep their order.
    """
    first, ranked = roots(sentences[0].text, language), []
    for article in articles:
        title = stated_event(article.title, article.opening, language, article.outlet)
        words, own = roots(title, language), article.lead == sentences[0]
        # A lead and its own title tell one event, even in other words.
        enough = 1 if own else max(2, _AGREEMENT * len(words))
        if len(words & first) >= enough and is_title_of(title, article.title):
            score = round((len(words & first) + own) / (len(words) + 2), 1)
            ranked.append((Headline(title, article.lead, score, True, "title"), article.opening))
    return sorted(ranked, key=lambda pair: -pair[0].score)[:_TAGGED]


def _echoes_verb(title: str, opening: str) -> bool:
    inflected = roots(" ".join(re.findall(r"\b[a-z]{2,}ed\b", opening)), ENGLISH)
    return bool(roots(title.partition(" ")[2], ENGLISH) & inflected)


def _plain(title: str, opening: str) -> str:
    """The title with capitals only where its article has them."""
    names = set(re.findall(r"(?<=[a-z,] )[A-Z]\w+", opening))
    return WORD.sub(lambda word: word[0] if word[0] in names or not word.start() else word[0].lower(), title)


def _has_verb(tags: Sequence[str]) -> bool:
    """A plural noun between other words is most often a verb in the present, as in "Dollar gains on speech"."""
    return any(tag.startswith(("VB", "MD")) for tag in tags[1:]) or "NNS" in tags[1:-1]
