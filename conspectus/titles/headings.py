"""Headings for groups of texts that stand side by side."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import chain, count

from spacy.language import Language

from conspectus.models import PARSER, load_spacy
from conspectus.settings.models import Models
from conspectus.text.words import content_words
from conspectus.titles.labels import Text
from conspectus.titles.naming import Heading, Namer


def name_groups(groups: Sequence[Sequence[str]], models: Models | None = None) -> list[str]:
    """A different noun phrase for each group of texts, which tells it from the other groups."""
    nlp = load_spacy((models or Models()).spacy, PARSER)
    texts = [[Text(text) for text in group] for group in groups]
    return [text for text, _ in name_siblings(texts, nlp)]


def name_siblings(
    groups: Sequence[Sequence[Text]],
    nlp: Language,
    *,
    taken: Collection[str] = (),
    ignored: Collection[str] = (),
    above: Heading | None = None,
    earlier: Mapping[int, Heading] | None = None,
    keep: float = 0.75,
) -> list[tuple[str, Heading]]:
    """Each group's heading, as text that is not `taken`. An `earlier` one stays while it fits `keep` as well."""
    namers = [
        Namer(group, [*groups[:at], *groups[at + 1 :]], nlp, ignored, above)
        for at, group in enumerate(groups)
    ]
    used = list(taken)
    named: dict[int, tuple[str, Heading]] = {}
    for at, heading in sorted((earlier or {}).items()):
        if _is_new(heading, used) and namers[at].still_fits(heading, keep):
            named[at] = heading.text, heading
            used.append(heading.text)
    for at, namer in enumerate(namers):
        if at not in named:
            options = chain((h for h in namer.headings() if _is_new(h, used)), namer.headings())
            heading = next(options, Heading())
            named[at] = unused(heading.text, used), heading
            used.append(named[at][0])
    return [named[at] for at in range(len(groups))]


def _is_new(heading: Heading, used: Iterable[str]) -> bool:
    """The same labels in another order are no new heading."""
    return all(set(content_words(text)) != set(content_words(heading.text)) for text in used)


def unused(text: str, taken: Iterable[str]) -> str:
    """The text, with a number after it if it is taken."""
    used = {other.casefold() for other in taken}
    numbered = (f"{text} ({number})" for number in count(2))
    return next(option for option in chain([text], numbered) if option.casefold() not in used)
