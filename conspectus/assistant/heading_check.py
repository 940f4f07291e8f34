"""Whether a proposed heading is plain words, with no name or figure that its articles lack.

A name may be written in lower case, so every word counts as one unless the corpus shows it to be ordinary.
"""

import re
from collections import Counter
from collections.abc import Container, Iterable, Sequence
from itertools import groupby

from conspectus.annotate.words import LETTERS
from conspectus.assistant.questions import LONGEST_HEADING
from conspectus.languages.language import Language

_MOST_WORDS = 10
_TERM = re.compile(rf"[$£€¥]?\d+(?:[.,:/]\d+)*%?|{LETTERS.pattern}")
_BETWEEN = re.compile(r"[ ,:&'’.–-]*")
_ADDRESS = re.compile(r"\.[^\W\d_]{2}")
_NUMBER_WORDS = {
    "en": re.compile(
        r"(?:zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|first|second|third|fifth|eighth"
        r"|ninth|twelfth|(?:thir|four|fif|six|seven|eigh|nine)teen|(?:twen|thir|for|fif|six|seven|eigh|nine)t(?:y|ie)"
        r"|hundred|thousand|[mb]illion|trillion|dozen|half|quarter|twice|(?:doubl|tripl|halv)(?:e|ed|ing)"
        r"|percent|bn|m|k)(?:th)?s?"
    )
}
"""In any other language a figure could pass for an ordinary word, so none counts as ordinary."""


def ordinary_stems(texts: Iterable[str], language: Language) -> set[str]:
    """Those of the words that these texts mostly write in lower case."""
    if language.code not in _NUMBER_WORDS:
        return set()
    lead: Counter[str] = Counter()
    for word, count in Counter(word for text in texts for word in LETTERS.findall(text)).items():
        lead[language.stem(word.lower())] += count if word.islower() else -count
    return {stem for stem, count in lead.items() if count > 0}


def is_sound(heading: str, texts: Sequence[str], ordinary: Container[str], language: Language) -> bool:
    """One of the `texts` must have all the words of a name, and a figure's in their order."""
    terms = _terms(heading)
    if not (
        0 < len(terms) <= _MOST_WORDS
        and len(heading) <= LONGEST_HEADING
        and _TERM.match(heading)
        and _BETWEEN.fullmatch(_TERM.sub("", heading))
        and not _ADDRESS.search(heading)
    ):
        return False
    if _has_foreign_capital(heading, texts, language):
        return False
    numbers = _NUMBER_WORDS.get(language.code)

    def kind(term: str) -> str | None:
        if not LETTERS.fullmatch(term) or (numbers and numbers.fullmatch(term)):
            return "figure"
        return None if language.stem(term) in ordinary else "name"

    articles = [f" {' '.join(_terms(text))} " for text in texts]
    for claim, group in groupby(terms, kind):
        run = list(group)
        wanted = [" ".join(run)] if claim == "figure" else run
        if claim and not any(all(f" {words} " in article for words in wanted) for article in articles):
            return False
    return True


def _has_foreign_capital(heading: str, texts: Sequence[str], language: Language) -> bool:
    """Ordinary words can make a name, as in White House."""
    capitals = {language.stem(word.lower()) for word in LETTERS.findall(heading)[1:] if word[0].isupper()}
    words = {word.lower() for text in texts for word in LETTERS.findall(text)} if capitals else set()
    return not capitals <= set(map(language.stem, words))


def _terms(text: str) -> list[str]:
    return _TERM.findall(re.sub(r"['’]s\b", "", text.lower()))
