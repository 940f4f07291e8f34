"""The check that a headline was cut from the sentence that it names."""

import re

# Inner punctuation and units belong to the word, so that "5" does not pass for "1.5", "5%" or "$5".
_WORD = re.compile(r"[$£€¥]?\w+(?:[-'’.,]\w+)*%?")


def is_cut_from(headline: str, sentence: str) -> bool:
    """Whether the headline's words all occur in the sentence, in order. Its first letter may differ in case."""
    wanted = _WORD.findall(headline)
    if not wanted:
        return False
    rest = iter(_WORD.findall(sentence))
    first = _capitalized(wanted[0])
    return any(_capitalized(word) == first for word in rest) and all(word in rest for word in wanted[1:])


def _capitalized(word: str) -> str:
    return word[0].upper() + word[1:]
