"""Aspects in one call, with no store and no orchestrator."""

from collections.abc import Iterable
from dataclasses import dataclass

from conspectus.aspects.checks import check_installed
from conspectus.errors import InputError, refuse_table
from conspectus.languages.detection import language_of_texts
from conspectus.settings.aspects import AspectSettings
from conspectus.settings.load import load_settings


@dataclass(frozen=True)
class Aspect:
    """One subject that some of the texts share."""

    title: str
    summary: str
    members: list[int]
    """The indices of its texts, in ascending order."""
    share: float
    """Of the texts that are not blank."""
    keywords: list[str]
    unsupported: list[str]
    """The names and numbers of a generated summary that none of the members has."""
    other: bool = False
    """Whether this is the last aspect, of the texts that fit no other."""


def discover_aspects(
    sentences: Iterable[str],
    k: int | None = None,
    *,
    settings: AspectSettings | None = None,
    language: str | None = None,
) -> list[Aspect]:
    """The aspects of the texts, largest first: `k` of them, or as many as the texts suggest.

    Every text that is not blank is in exactly one aspect, and identical texts are in the same one.
    `language`, such as "de" or "German", is that of the headings, keywords and quotes. Without it, it is detected.
    """
    settings = settings or AspectSettings()
    if settings.assistant.enabled:
        raise InputError(
            "discover_aspects consults no assistant; use `conspectus aspects`, or empty assistant.url"
        )
    if k is not None:
        grouping = load_settings(type(settings.grouping), flags=settings.grouping.model_dump() | {"k": k})
        settings = settings.model_copy(update={"grouping": grouping})
    given = _checked(sentences)
    check_installed(settings)

    from conspectus.aspects.describe import assign_aspects, describe
    from conspectus.aspects.distinct_texts import Pool, distinct
    from conspectus.aspects.embed import embed
    from conspectus.aspects.other_aspect import other_last

    texts, counts, places = distinct(given)
    written_in = language_of_texts(texts, language)
    if not texts:
        return []
    pool = Pool(texts, counts, embed(texts, settings.models.encoder))
    labels, summaries = assign_aspects(pool, settings)
    descriptions = describe(pool, labels, summaries, settings, written_in)
    members: list[list[int]] = [[] for _ in descriptions]
    labels, total = other_last(labels), int(counts.sum())
    for index, place in enumerate(places):
        if place is not None:
            members[labels[place]].append(index)
    return [
        Aspect(d.title, d.summary, indices, len(indices) / total, d.keywords, d.unsupported, d.other)
        for d, indices in zip(descriptions, members, strict=True)
    ]


def _checked(sentences: Iterable[str]) -> list[str]:
    refuse_table(sentences, "sentences")
    if isinstance(sentences, str):
        raise InputError("sentences is one string; pass a list of texts")
    texts = list(sentences)
    for index, text in enumerate(texts):
        if not isinstance(text, str):
            raise InputError(f'sentences[{index}] is {type(text).__name__}, not text; pass "" for no answer')
    return texts
