"""Taking a dossier's sentences out of their articles: where each really begins, and whether it can stand alone."""

import re
from collections.abc import Container, Sequence
from dataclasses import replace

import polars as pl

from conspectus.analysis.headlines.wording import roots, stated_event
from conspectus.analysis.summarize.boilerplate import Mask
from conspectus.analysis.summarize.candidates import Candidate, Judge, SplitArticle, standfirst
from conspectus.analysis.summarize.syntax import Syntax, parse
from conspectus.analysis.summarize.unfit_sentences import without_dateline, without_furniture
from conspectus.analysis.telling.dossier import Dossier
from conspectus.annotate.words import stems

_UNQUOTABLE = 9


class _Sources(dict[int, SplitArticle]):
    """The articles by their rows. Most are never asked for."""

    def __init__(self, articles: pl.DataFrame) -> None:
        self._articles = articles.select("text", "starts", "ends", "title", "source")

    def __missing__(self, row: int) -> SplitArticle:
        text, starts, ends, title, outlet = self._articles.row(row)
        self[row] = SplitArticle(text, list(zip(starts, ends, strict=True)), title or "", outlet=outlet)
        return self[row]


class Quoter:
    """Each sentence is judged, and parsed, at most once and only when it is asked for."""

    def __init__(
        self, dossier: Dossier, mask: Mask, model: str, household: Container[str], *, strict: bool
    ) -> None:
        self.language = dossier.language
        self.sources = _Sources(dossier.articles)
        self._places = dossier.sentences.select("article", "position", "number", "start", "end").to_numpy()
        self._mask, self._model, self._strict = mask, model, strict
        self._judge = Judge(self.sources, dossier.language, strict=strict, trust_leads=True)
        self._household = household
        self._judged: dict[int, Candidate] = {}
        self._parsed: dict[int, Syntax] = {}

    def __call__(self, sentence: int) -> Candidate:
        if sentence not in self._judged:
            self._judged[sentence] = self._candidate(*self._places[sentence].tolist())
        return self._judged[sentence]

    def is_headline(self, sentence: int) -> bool:
        """Whether it is all the text that its article has."""
        return self.sources[self(sentence).source].is_headline

    def is_borne_out(self, sentence: int) -> bool:
        """Whether its article's title, if it has one, states an event and the sentence tells the same."""
        candidate = self(sentence)
        source = self.sources[candidate.source]
        title = roots(
            stated_event(source.title, source.text[:1000], self.language, source.outlet or ""), self.language
        )
        return (
            not source.title or source.is_headline or len(title & roots(candidate.text, self.language)) >= 2
        )

    def parses(self, sentences: Sequence[int]) -> list[Syntax]:
        """From then on, a sentence's needs include those that only a parse shows."""
        new = [sentence for sentence in dict.fromkeys(sentences) if sentence not in self._parsed]
        if new:
            self._parsed.update(
                zip(new, parse([self(k).text for k in new], self._model, self.language), strict=True)
            )
        for sentence in new:
            # Below the lead, "the state" points back into the article, as does any such phrase that is the subject.
            if (candidate := self(sentence)).position and (syntax := self._parsed[sentence]).definite:
                before = self.sources[candidate.source].text[: candidate.span[0]]
                nouns = (
                    syntax.definite
                    if syntax.subject_definite
                    else syntax.definite.intersection(stems(before, self.language))
                )
                self._judged[sentence] = replace(
                    candidate, needs=replace(candidate.needs, nouns=candidate.needs.nouns | nouns)
                )
        return [self._parsed[sentence] for sentence in sentences]

    def dates_another(self, sentence: int) -> bool:
        """That of its `Syntax`. One that names no day need not be parsed."""
        names_a_day = self.language.calendar.day.search(" ".join(self(sentence).text.split()))
        return bool(names_a_day) and self.parses([sentence])[0].dates_another

    def reads_well(self, sentence: int) -> bool:
        """Whether it is a whole sentence whose pronouns have their antecedents inside it. This takes a parse."""
        if self.is_headline(sentence):
            return True
        [syntax] = self.parses([sentence])
        return (syntax.whole or not self._strict) and not syntax.loose_pronoun

    def _candidate(self, article: int, position: int, number: int, start: int, end: int) -> Candidate:
        source = self.sources[article]
        text, whole = source.text, (0, len(source.text)) if source.is_headline else (start, end)
        span = without_dateline(
            text, without_furniture(text, self._mask.apply(text, whole), self.language), self.language
        )
        unquotable = span[0] >= span[1] or number < standfirst(source, self.language)
        span = whole if span[0] >= span[1] else span
        quoted = text[slice(*span)]
        # Below a standfirst, the sentence with the dateline is the lead.
        position = 0 if number == standfirst(source, self.language) else position
        judged = self._judge(
            Candidate(article, position, span, quoted, tuple(stems(quoted, self.language)), in_summary=True)
        )
        # "Thursday's attack" is one that the article has told of.
        told_of = (
            re.findall(rf"(?:{self.language.calendar.day.pattern})['’]s ([a-z]+)", quoted) if position else []
        )
        judged = replace(
            judged,
            needs=replace(judged.needs, nouns=judged.needs.nouns | set(map(self.language.stem, told_of))),
        )
        names = frozenset(
            name for name in judged.needs.names if self.language.stem(name.lower()) not in self._household
        )
        return replace(
            judged, flawed=judged.flawed + _UNQUOTABLE * unquotable, needs=replace(judged.needs, names=names)
        )


def repeats(one: Candidate, other: Candidate) -> float:
    """The share of the shorter sentence's stems that both have."""
    own, theirs = set(one.stems), set(other.stems)
    return len(own & theirs) / max(min(len(own), len(theirs)), 1)
