"""The one namer: a heading for each of some groups of texts that stand side by side."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import NamedTuple
from zlib import crc32

from conspectus.analysis.headings.background import Background, telling_keys
from conspectus.analysis.headings.foreign import noun_options
from conspectus.analysis.headings.members import OPENING, SAMPLE, Group, Member, keys_of
from conspectus.analysis.headings.options import Option, distinct
from conspectus.analysis.headings.proposals import news_options
from conspectus.analysis.headings.statements import are_statements, name_statements, statements_of
from conspectus.errors import InputError, refuse_table
from conspectus.languages.detection import language_of_texts
from conspectus.languages.language import Language
from conspectus.models.encoder import Encoder, sentence_vectors
from conspectus.models.spacy_pipelines import load_spacy
from conspectus.models.vectors import word_vectors
from conspectus.settings.models import Models

_PLAINLY_FALSE = 0.75
_STILL_TRUE = 0.3
"""The share of its members that must have an earlier heading's words for it to stay."""


class Offer(NamedTuple):
    options: list[Option]
    """The best first. There may be none."""
    kept: bool
    """Whether the first is an earlier heading that stays."""


def name_groups(
    groups: Sequence[Sequence[str]], models: Models | None = None, *, language: str | None = None
) -> list[str]:
    """A heading for each list of texts, in the texts' own words or as a theme, that tells it from the other lists.

    `language` is a code or a name, such as "de" or "German". Without it, that of the texts is detected.
    """
    refuse_table(groups, "groups")
    lists = [_texts(group, place) for place, group in enumerate(groups)]
    models = models or Models()
    encode = partial(sentence_vectors, model=models.vectors)
    everything = sorted(text for texts in lists for text in texts)
    written_in = language_of_texts(everything, language)
    if are_statements(everything, written_in):
        return name_statements(
            [statements_of(texts, encode) for texts in lists], encode, models.spacy, written_in
        )
    samples = [texts[:: -(-len(texts) // SAMPLE) or 1] for texts in lists]
    read = [Group([Member(text[:OPENING], written_in) for text in texts]) for texts in samples]
    options = options_for(read, models, encode, written_in)
    words = [[option.text for option in own] for own in options]
    return distinct(
        [own or _opening_words(group) for own, group in zip(words, read, strict=True)], written_in
    )


def offers_for(
    groups: Mapping[str, Group],
    models: Models,
    encode: Encoder,
    language: Language,
    *,
    outlets: Iterable[str] = (),
    background: Background | None = None,
    earlier: Mapping[str, Option] | None = None,
    keep: float = 0.75,
) -> dict[str, Offer]:
    """What each group could be called.

    An `earlier` heading stays while it is true of its group, or has `keep` of the merit of the best.
    """
    earlier = earlier or {}
    texts = [earlier[key].text if key in earlier else "" for key in groups]
    found = options_for(list(groups.values()), models, encode, language, outlets, texts, background)
    offers = {}
    for (key, group), options in zip(groups.items(), found, strict=True):
        kept = _kept(earlier[key], group, options, keep, language) if key in earlier else None
        offers[key] = Offer([kept, *options] if kept else options, kept is not None)
    return offers


def options_for(
    groups: Sequence[Group],
    models: Models,
    encode: Encoder,
    language: Language,
    outlets: Iterable[str] = (),
    earlier: Sequence[str] = (),
    background: Background | None = None,
) -> list[list[Option]]:
    """The names of `outlets` tell nothing of what a group is about."""
    names = [max(outlet.split("."), key=len).lower() for outlet in outlets]
    telling = telling_keys(
        groups, [key for name in names if " " not in name for key in keys_of(name, language)], background
    )
    if not groups or not language.fitted_words:
        options = [noun_options(group, keys, language) for group, keys in zip(groups, telling, strict=True)]
    else:
        embed, tagger = (
            partial(word_vectors, model=models.vectors),
            load_spacy(models.spacy, ("tok2vec", "tagger")),
        )
        options = news_options(groups, telling, encode, embed, tagger, earlier or [""] * len(groups))
    longer = [name for name in names if " " in name]
    return [[one for one in own if not any(name in one.text.lower() for name in longer)] for own in options]


def _kept(
    last: Option, group: Group, options: Sequence[Option], keep: float, language: Language
) -> Option | None:
    """The last heading, if it stays. A word that no member has may be all that is left of a withdrawn article."""
    now = next((option for option in options if option.text.lower() == last.text.lower()), None)
    if now and now.merit >= keep * options[0].merit:
        stays = True
    elif now and now.misleads is not None:
        stays = keep < 1 and now.misleads < _PLAINLY_FALSE
    else:
        keys = keys_of(last.text, language)
        true = bool(keys) and keys <= group.shares.keys() and group.holding(keys) >= _STILL_TRUE
        stays = keep < 1 and (true or (last.kind == "taxonomy" and now is not None))
    return last._replace(misleads=now.misleads if now else None) if stays else None


def _texts(group: Iterable[str], place: int) -> list[str]:
    if isinstance(group, str | bytes) or not isinstance(group, Iterable):
        raise InputError(f"groups[{place}] is {type(group).__name__}: give a list of texts for each group")
    texts = list(group)
    if not all(isinstance(text, str) for text in texts):
        raise InputError(f"groups[{place}] holds something that is not a string")
    # An order that is as good as random, so that the first few are a fair sample, and yet not the caller's.
    return sorted(
        (text for text in texts if text.strip()),
        key=lambda text: (crc32(text.encode(errors="replace")), text),
    )


def _opening_words(group: Group) -> list[str]:
    """For want of a phrase, the start of the text that has most of the group's words."""
    typical = sorted(group.members, key=lambda member: -sum(group.shares[key] for key in member.presence))
    return [" ".join(member.text.split()[:8]) for member in typical[:3] if member.presence]
