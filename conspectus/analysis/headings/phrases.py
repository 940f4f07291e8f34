"""The English noun phrases in which a group's own running text uses its telling words."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice, product
from typing import TYPE_CHECKING

from conspectus.analysis.headings.members import Group, Member

if TYPE_CHECKING:
    from spacy.language import Language as Spacy

MOST_WORDS = 5
_POSSESSIVE = ("'s", "’s")
_LINKS = (*_POSSESSIVE, "of")
_CONTEXT = 4
_WHOLE = 0.2
"""Words that are a whole phrase in a smaller share of their uses are the start of others, as "Russian foreign" is."""
_SLUG_HELD = 0.45
"""Nobody wrote such a phrase, so more of the members must bear it out."""
_BEFORE_VERBS = ("to", "will", "would", "must", "not")
_NOUNS = ("NN", "NNS", "NNP", "NNPS")
_MODIFIERS = (*_NOUNS, "JJ", "POS", "IN", "HYPH", "VBN", "CD", "CC", "AFX")


@dataclass
class Phrase:
    keys: tuple[str, ...]
    members: set[int] = field(default_factory=set)
    """Those whose text or title has it."""
    titles: int = 0
    spellings: dict[tuple[str, ...], int] = field(default_factory=dict)
    context: tuple[Sequence[str], Sequence[str]] | None = None
    """The tokens around one use that is a whole phrase by the look of its neighbours."""
    uses: int = 0
    parts: tuple["Phrase", ...] = ()
    """The two phrases of which it was put together, if it was."""

    @property
    def is_name(self) -> bool:
        return all(token[0].isupper() for token in self.tokens)

    @cached_property
    def tokens(self) -> tuple[str, ...]:
        """The commonest spelling, once all are counted."""
        return max(self.spellings, key=self.spellings.__getitem__)

    @cached_property
    def text(self) -> str:
        return written(self.tokens)


def written(tokens: Sequence[str]) -> str:
    return "".join(token if token in _POSSESSIVE else f" {token}" for token in tokens).strip()


def phrases_of(group: Group, telling: Container[str]) -> list[Phrase]:
    """Those of one to five words, all of them `telling`. Titles add to their counts, but their capitals mislead."""
    found: dict[tuple[str, ...], Phrase] = {}
    for number, member in enumerate(group.members):
        tokens = member.tokens
        for start, end, keys in _spans(member, telling):
            phrase = found.get(keys) or found.setdefault(keys, Phrase(keys))
            phrase.members.add(number)
            phrase.uses += 1
            if _stands_alone(member, start, end):
                spelling = tuple(tokens[start:end])
                phrase.spellings[spelling] = phrase.spellings.get(spelling, 0) + 1
                phrase.context = phrase.context or (
                    tokens[max(start - _CONTEXT, 0) : start],
                    tokens[end : end + 2],
                )
    for number, member in enumerate(group.members):
        said = [key for key in member.title_keys if key]
        grams = {tuple(said[at : at + n]) for n in range(1, MOST_WORDS) for at in range(len(said) - n + 1)}
        for phrase in (found[gram] for gram in grams if gram in found):
            phrase.members.add(number)
            phrase.titles += 1
    return [
        phrase
        for phrase in found.values()
        if sum(phrase.spellings.values()) > _WHOLE * phrase.uses and len(set(phrase.keys)) == len(phrase.keys)
    ]


def slugs(group: Group, names: Sequence[Phrase], happenings: Sequence[Phrase]) -> Iterator[Phrase]:
    """A name before what happened, as in "Texaco bankruptcy", which running text seldom puts side by side."""
    for name, happening in product(names, happenings):
        if set(name.keys).isdisjoint(happening.keys):
            keys = name.keys + happening.keys
            if group.holding(keys) >= _SLUG_HELD:
                yield Phrase(
                    keys,
                    set(),
                    group.titled(keys),
                    {name.tokens + happening.tokens: 1},
                    parts=(name, happening),
                )


def are_noun_phrases(phrases: Sequence[Phrase], tagger: "Spacy") -> list[bool]:
    """By the tags that their words get where they were found."""
    parts = [phrase.parts or (phrase,) for phrase in phrases]
    verdicts = iter(_tagged_as_nouns([part for own in parts for part in own], tagger))
    return [sum(islice(verdicts, len(own))) == len(own) for own in parts]


def _tagged_as_nouns(phrases: Sequence[Phrase], tagger: "Spacy") -> list[bool]:
    texts, places = [], []
    for phrase in phrases:
        before, after = phrase.context or ((), ())
        texts.append(written([*before, *phrase.tokens, *after]))
        places.append((len(written([*before, *phrase.tokens])) - len(phrase.text), len(phrase.text)))
    verdicts = []
    for doc, (start, length) in zip(tagger.pipe(texts, batch_size=256), places, strict=True):
        tags = [token.tag_ for token in doc if start <= token.idx < start + length]
        verdicts.append(bool(tags) and tags[-1] in _NOUNS and all(tag in _MODIFIERS for tag in tags))
    return verdicts


def _spans(member: Member, telling: Container[str]) -> Iterator[tuple[int, int, tuple[str, ...]]]:
    """Each run of telling words and the links between them: its start, its end and its keys."""
    keys, tokens = member.keys, member.tokens
    for start in [at for at, key in enumerate(keys) if key in telling]:
        run: tuple[str, ...] = ()
        for end, key in enumerate(keys[start : start + MOST_WORDS], start + 1):
            if key in telling:
                run += (key,)
                yield start, end, run
            elif tokens[end - 1] not in _LINKS:
                break


def _stands_alone(member: Member, start: int, end: int) -> bool:
    """It ends before a small word or a mark, and cuts no name, unless to leave off a legal form such as Inc."""
    tokens, keys = member.tokens, member.keys
    before, after = tokens[start - 1] if start else ".", tokens[end] if end < len(tokens) else "."
    first, last = tokens[start], tokens[end - 1]
    runs_on = end < len(keys) and keys[end]
    if runs_on and not (after.islower() and (last[0].isupper() or after.endswith("ed"))):
        return False
    if last.islower() and (after in ("and", "or") or before in _BEFORE_VERBS):
        return False
    if first[0].isupper() and before[0].isupper() and keys[start - 1]:
        return False
    # The capital that opens a sentence may be no name's.
    opens = before in '.?!"“' and first.istitle() and len(tokens) > 25 and first.lower() in tokens
    return not opens and not (last.isupper() and len(last) > 5)
