"""Recognising interviews by their turns."""

import re
from collections import Counter

_LABEL = re.compile(
    r"(?:^|(?<=[.!?\"”] ))(?:([A-Z][\w.'’-]{0,20}(?: [A-Z][\w.'’-]{0,20}){0,2}) ?:|([QA])[.)] )",
    re.M,
)
# Links to other articles recur like speakers, and are often questions.
_LINK = re.compile(r"read|related|watch|more|also|see|opinion|photos?|video|analysis|subject|re\b|from", re.I)
_QUESTIONS = 3
_SHARE = 0.3
_PARAGRAPH = 600
"""The characters that count as a paragraph in a text that has lost its line breaks."""


def is_interview(text: str) -> bool:
    """Whether three turns are questions and 30% of the paragraphs open with Q, A or a recurring speaker."""
    if text.count(":") + text.count("Q.") + text.count("Q)") < _QUESTIONS:
        return False
    if text.count("?") + text.count("Q") < _QUESTIONS:
        return False
    labels = [(found[1] or found[2], found) for found in _LABEL.finditer(text)]
    counts = Counter(name for name, _ in labels)
    turns = [(name, found) for name, found in labels if counts[name] > 1 and not _LINK.match(name)]
    ends = [found.start() for _, found in turns[1:]] + [len(text)]
    asked = [
        name
        for (name, found), end in zip(turns, ends, strict=False)
        if name in ("Q", "Question", "QUESTION")
        or "?" in text[found.end() : end].strip().split("\n\n")[0][-3:]
    ]
    paragraphs = text.count("\n\n") + 1 if "\n\n" in text else len(text) / _PARAGRAPH
    return len(asked) >= _QUESTIONS and len(turns) >= _SHARE * paragraphs
