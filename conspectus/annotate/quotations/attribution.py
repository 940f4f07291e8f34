"""Who speaks each quotation of an article, by the clause of saying that is attached to it."""

import re
from collections.abc import Iterable, Iterator, Sequence

from conspectus.annotate.quotations.cast import Cast, Mention
from conspectus.annotate.quotations.speeches import Quotation, Speech, speeches, spoken_by
from conspectus.annotate.sentences import Span, sentences_within
from conspectus.languages.english import WEEKDAYS
from conspectus.languages.language import any_of

_CLAUSE, _LOOK_BACK = 300, 900
"""Characters read after a quotation for its speaker, and before it for a pronoun's."""

_VERBS = """said says added adds told tells wrote writes asked asks tweeted explained explains
    warned warns argued argues noted notes insisted insists declared replied responded stated commented concluded
    admitted admits acknowledged recalled recalls remarked joked quipped stressed complained claimed vowed"""
_SAYING = re.compile(
    r"\b(?:(?:has|had|also|later|then|once|recently|previously) )*"
    rf"(?P<verb>{any_of(*_VERBS.split())}|(?:was|is) quoted as saying"
    r"|(?:continue[ds]|went on(?: to say)?)(?=[:,.]))\b"
)
_ADDRESSES = ("told", "tells", "asked", "asks")
_CIRCUMSTANCE = re.compile(
    r"\s*(?:[,.:;]|$)| (?:in|on|at|to|of|about|during|after|before|from|via|by|with|when|while|as|last|this"
    rf"|earlier|later|yesterday|today|recently|{any_of(*WEEKDAYS)})\b"
)
_AT_SECOND_HAND = re.compile(
    r"\b(?:quoting|citing|reading|paraphrasing|echoing|recalling|mocking|imitating)\b"
)
_NEW_SENTENCE = re.compile(r"""[.?!…]["”’')]*\s*$|[^:,\s]\s*\n\s*$""")
_PARTICIPLE = re.compile(r", (?:adding|saying)[:,]?\s*$")
_PRONOUN = re.compile(r"(?:(?:but|and|however,|meanwhile,) )?(s?he)\b\s*", re.IGNORECASE)
_INTRODUCTION = re.compile(
    r"(?:In|On|At|After|Before|During|When|While|As|Asked|Last|Earlier|Later|Meanwhile|However|Still|[A-Z][a-z]+ing)"
    r"\b[^,\"“”]*, "
)

Subject = Mention | str | None
"""A name, "he" or "she", or neither."""


def quotations(text: str, spans: Sequence[Span], mentions: Iterable[Mention]) -> Iterator[Quotation]:
    """The direct quotations whose speaker is clear, without their marks. `spans` are the sentences."""
    found = speeches(text)
    if not found:
        return
    reader = _Reader(text, spans, Cast(text, mentions))
    for speech, limit in zip(found, [*(later.start for later in found[1:]), len(text)], strict=True):
        speaker = reader.read(speech, limit)
        if name := speaker and reader.cast.name_of(speaker):
            yield from spoken_by(name, speech, text)


class _Reader:
    """Goes through an article's speeches in order, and remembers who spoke last."""

    def __init__(self, text: str, spans: Sequence[Span], cast: Cast) -> None:
        self.text, self.spans, self.cast = text, spans, cast
        self.last: Mention | None = None
        self.done = 0
        """Where the last speech ends, with its clause of saying."""
        self.resumable = False

    def read(self, speech: Speech, limit: int) -> Mention | None:
        between = self.text[self.done : speech.start]
        clause = self._clause_after(speech, limit)
        subject: Subject = None
        narrated = speech.start
        if between[-20:].strip() and not _NEW_SENTENCE.search(between[-20:]):
            if speech.closing != "," and not clause:
                narrated, end = self._narration(speech.start)[-1]
                subject = self._introducer(narrated, end)
        elif clause:
            subject = self._tagged(*clause)
        elif self.resumable and not between.strip(" ") and speech.closing != ",":
            subject = self.last
        speaker = self._antecedent(subject, narrated) if isinstance(subject, str) else subject
        self.last, self.done = speaker, clause[1] if clause else speech.end
        # A clause that is cut short leads to a title, as in: she said on "Meet the Mayor."
        tag = self.text[slice(*clause)] if clause else ""
        self.resumable = tag.endswith((".", ",", ":")) and len(_SAYING.findall(tag)) == 1
        return speaker

    def _narration(self, end: int) -> list[Span]:
        """The sentences since the last speech, as far back as a pronoun reaches."""
        return sentences_within(self.text, self.spans, max(self.done, end - _LOOK_BACK), end)

    def _clause_after(self, speech: Speech, limit: int) -> Span | None:
        """The rest of the sentence that a speech opens."""
        if speech.closing not in ",?!":
            return None
        spans = sentences_within(self.text, self.spans, speech.end, min(limit, speech.end + _CLAUSE))
        if not spans or "\n\n" in self.text[speech.end : spans[0][0]]:
            return None
        start, end = spans[0]
        verb = _SAYING.search(self.text, start, end)
        ends_there = verb and self.text[verb.end() : verb.end() + 1] in ".,"
        return (start, end) if speech.closing == "," or self.text[start].islower() or ends_there else None

    def _tagged(self, start: int, end: int) -> Subject:
        """The subject of "Lee said" or "said Ann Lee", after a speech."""
        verb = _SAYING.search(self.text, start, end)
        if not verb or _AT_SECOND_HAND.search(self.text, start, end):
            return None
        if verb.start() == start:
            return None if verb["verb"] == "told" else self.cast.head(verb.end(), end, whole=False)
        return self._subject(start, verb.start()) if self._is_own(verb, end) else None

    def _introducer(self, start: int, end: int) -> Subject:
        """The subject of "Lee said:" or "Lee agreed, adding:", before a speech."""
        if _AT_SECOND_HAND.search(self.text, start, end):
            return None
        if _PARTICIPLE.search(self.text, start, end):
            subject = self._topic(start, end)
            alone = not self.cast.others(subject if isinstance(subject, Mention) else None, start, end)
            return subject if alone else None
        verb = _SAYING.search(self.text, start, end)
        if not verb or not self._is_own(verb, end):
            return None
        rest = self.text[verb.end() : end]
        if _SAYING.search(rest) or not re.fullmatch(r"|[^,:\"“”]*[,:]", rest) or " that" in rest:
            return None
        return self._subject(self._main_clause(start, verb.start()), verb.start())

    def _is_own(self, verb: re.Match[str], end: int) -> bool:
        """Not so in "Lee said Kim told her", where the verb reports another clause."""
        return verb["verb"] in _ADDRESSES or bool(_CIRCUMSTANCE.match(self.text, verb.end(), end))

    def _main_clause(self, start: int, end: int) -> int:
        introduction = _INTRODUCTION.match(self.text, start, end)
        return introduction.end() if introduction else start

    def _subject(self, start: int, end: int) -> Subject:
        if pronoun := _PRONOUN.fullmatch(self.text, start, end):
            return pronoun[1].lower()
        return self.cast.head(start, end, whole=True)

    def _topic(self, start: int, end: int) -> Subject:
        """Who a sentence of narration is about: the one who says it, or the only person in it."""
        start = self._main_clause(start, end)
        verb = _SAYING.search(self.text, start, end)
        if verb and (subject := self._subject(start, verb.start())):
            return subject
        if verb:
            return None
        if pronoun := _PRONOUN.match(self.text, start, end):
            return None if self.cast.others(None, start, end) else pronoun[1].lower()
        person = self.cast.opening(start, end)
        return None if self.cast.others(person, start, end) else person

    def _antecedent(self, pronoun: str, end: int) -> Mention | None:
        """The person that an unbroken chain of sentences about "he" or "she" leads back to."""
        cut = end - self.done > _LOOK_BACK
        topics = (self._topic(*sentence) for sentence in reversed(self._narration(end)[cut:]))
        person = next((topic for topic in topics if topic != pronoun), None if cut else self.last)
        return person if isinstance(person, Mention) and self.cast.may_be(person, pronoun) else None
