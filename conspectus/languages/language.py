"""The record that describes a language. What it leaves out, the methods do without."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from runpy import run_path
from typing import NamedTuple

import Stemmer

Pattern = re.Pattern[str]
NEVER = re.compile(r"[^\s\S]")


class Pipeline(NamedTuple):
    """A spaCy pipeline on conda-forge, and the SHA-256 of its package."""

    package: str
    version: str
    sha256: str

    @property
    def name(self) -> str:
        return f"{self.package}-{self.version}"

    @property
    def file(self) -> str:
        return f"spacy-model-{self.name}-pyhd8ed1ab_0.conda"


@dataclass(frozen=True, eq=False)
class Calendar:
    """How a text names a day."""

    weekdays: Mapping[str, int] = field(default_factory=dict)
    """From 0 for Monday."""
    months: Mapping[str, int] = field(default_factory=dict)
    """From 1 for January. No two months share their first three letters."""
    offsets: Mapping[str, int] = field(default_factory=dict)
    """The words such as "yesterday", in lower case."""
    day: Pattern = NEVER
    """Any name of a day. Both Python and polars run it."""
    on: str = ""
    """The preposition in "on 25 June", as a pattern."""
    other_year: Pattern = NEVER
    other_time: Pattern = NEVER
    """Places an event before the article's own days, as "last week" does. polars runs it."""
    earlier: Pattern = NEVER
    """Puts spoken words in an earlier time without naming their day, as "once said" does."""
    past: Pattern = NEVER
    ahead: Pattern = NEVER
    promised: Pattern = NEVER
    """Matches the start of a sentence whose next date is yet to come."""
    doubtful: Callable[[str, str, str], bool] = lambda before, phrase, after: True
    """Whether a weekday or a word such as "today" means no certain day there, whatever the tense."""


@dataclass(frozen=True)
class Cues:
    """The words that show what a title or a sentence is doing."""

    teaser: Pattern = NEVER
    """A title that teases, lists or labels its piece, and so does not state what happened."""
    opinion: Pattern = NEVER
    advice: Pattern = NEVER
    speaker: Pattern = NEVER
    """In a title, what makes `advice` someone's demand."""

    personal: Pattern = NEVER
    """Signs of comment in an article. polars runs this and the next two."""
    attributed: Pattern = NEVER
    salutation: Pattern = NEVER

    leaning: Pattern = NEVER
    """The opening of a sentence that a summary had better do without."""
    first_person: Pattern = NEVER
    """polars runs it too."""
    connective: Pattern = NEVER
    opening_reference: Pattern = NEVER
    reference: Pattern = NEVER
    additive: Pattern = NEVER
    """These four show that a sentence carries on from the one before; this one only in the main clause."""
    joint: Pattern = NEVER
    """Where the main clause ends."""
    vague: Pattern = NEVER
    """A definite phrase such as "the move", with its noun as the group."""
    forward: Pattern = NEVER
    """Something is yet to happen."""
    number: Pattern = NEVER
    """A small number as a word."""
    debris: Pattern = NEVER
    lost_space: Pattern = NEVER
    """A hyphen where a bad conversion has lost a space. In such a text, an `odd_compound` is debris too."""
    odd_compound: Pattern = NEVER
    flaws: Mapping[str, Pattern] = field(default_factory=dict)
    """What unfits a sentence for a report if it stands outside quotations, by name."""


@dataclass(frozen=True)
class Grammar:
    """What the methods for any language need in order to cut headlines and attribute quotations."""

    pronouns: Pattern
    """The personal pronouns of the third person, as subjects."""
    saying: Pattern
    """A verb of saying."""
    oblique: Pattern
    """Matches the text before a name that is not the subject of that verb."""
    filler: Pattern
    """What a headline loses wherever it stands."""
    tail: Pattern
    """Where a sentence's background begins."""
    qualifies: Pattern
    """A negation, a condition or an attribution: the rest is not true without it."""
    inflected: Pattern
    """The ending of an adjective inside a name, which changes with its case."""
    case_endings: tuple[str, ...]
    """Of a noun, the genitive's first."""
    declined: Pattern
    """An article and a noun whose form cannot stand alone."""


@dataclass(frozen=True, eq=False)
class Language:
    code: str
    """ISO 639-1."""
    name: str
    """In English. In lower case it names the Snowball stemmer."""
    aliases: tuple[str, ...] = ()
    """Its own name and other codes."""
    kin: tuple[str, ...] = ()
    """The language identifier's codes that count as this language."""
    spacy_code: str = ""
    """Where spaCy's differs."""
    further_stop_words: str = ""
    """Besides spaCy's."""
    pipeline: Pipeline | None = None
    calendar: Calendar = Calendar()
    cues: Cues = Cues()
    grammar: Grammar | None = None
    """A language with a `penn_parse` needs none."""
    abbreviations: frozenset[str] = frozenset()
    """In lower case: those that end no sentence, and that their shape does not give away."""
    ordinal_dot: bool = False
    capital_nouns: bool = False
    printable: bool = True
    """Whether the PDF's fonts have its script."""
    conjunction: str = ""
    more: str = ""
    """The last item of a list that is not complete."""
    offices: Pattern = NEVER
    """A word that stands before a person's name and is no part of it."""
    bodies: Pattern = NEVER
    """An ordinary noun by its form that names one organization, such as a parliament."""
    synonyms: tuple[tuple[str, str, tuple[str, ...]], ...] = ()
    """The type, the usual name and the other names of what no rule on spelling can join."""
    telling_words: frozenset[str] = frozenset()
    """Frequent in it and rare elsewhere. A text with many is spared the language identifier."""
    inner_apostrophe: bool = False
    """Whether an apostrophe stands inside a word, as in "don't", and not between two, as in "l'eau"."""
    has_plain_marks: bool = False
    """Whether “…” and the full stop are its only such marks, so that none needs translating."""
    town_dateline: bool = True
    """Whether an article may open with a town and a dash, as in "Wien –"."""
    boundary_model: bool = False
    """Whether the model and the lists of abbreviations in `annotate/` tell where its sentences end."""
    names_by_capitals: bool = False
    """Whether capitals, cue words and the gazetteer find its names. If not, a pipeline tags each article."""
    penn_parse: bool = False
    """Whether its pipeline has the Penn tags and the relations that the rules for clauses and cuts read."""
    in_default_vectors: bool = False
    """Whether the default model of `models.vectors` knows it."""
    fitted_words: bool = False
    """Whether the shipped weights and lists for headings, desks and telling know its words."""

    @property
    def in_full(self) -> bool:
        """Whether enough is known to take sentences out of their articles, cut them, and tell who speaks."""
        return self.penn_parse or self.grammar is not None

    @property
    def has_stemmer(self) -> bool:
        return self.name.lower() in Stemmer.algorithms()

    @cached_property
    def stem(self) -> Callable[[str], str]:
        # The stemmer's own cache makes each new word several times slower.
        return lru_cache(maxsize=200_000)(Stemmer.Stemmer(self.name.lower(), maxCacheSize=0).stemWord)

    @cached_property
    def stop_words(self) -> frozenset[str]:
        """spaCy's list is read from its file: importing any part of spaCy loads all of it."""
        spacy = find_spec("spacy")
        assert spacy and spacy.origin
        file = Path(spacy.origin).parent / f"lang/{self.spacy_code or self.code}/stop_words.py"
        listed = run_path(str(file))["STOP_WORDS"] if file.exists() else ()
        elided = [] if self.inner_apostrophe else [word.rstrip("'’") for word in listed]
        return frozenset({*listed, *elided, *self.further_stop_words.split()})

    @cached_property
    def times(self) -> frozenset[str]:
        """Its words for days, months and spans of time in lower case, from dateparser's tables."""
        module = f"dateparser.data.date_translation_data.{self.spacy_code or self.code}"
        table = import_module(module).info if find_spec(module) else {}
        # Of its lists of words, only these are no times.
        names = [words for key, words in table.items() if key not in ("skip", "pertain", "simplifications")]
        return frozenset(word for words in names if isinstance(words, list) for word in words)


def any_of(*words: str) -> str:
    """A regular expression's group that matches one of these alternatives."""
    return f"(?:{'|'.join(words)})"
