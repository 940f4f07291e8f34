"""The register of a corpus whose names a pipeline has tagged, article by article."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import chain

import polars as pl

from conspectus.analysis.entities.kinds import KINDS
from conspectus.analysis.entities.register import Register, overruled
from conspectus.analysis.entities.verdicts import Judge, snippet
from conspectus.annotate.mentions.gazetteer import name_key
from conspectus.annotate.mentions.tagged import READ, without_genitive
from conspectus.languages.language import Language
from conspectus.settings.entities import Entities

_VOTES = 5
_TAGGED = 0.5
"""A real name is tagged at this share of the places where it is written, and an ordinary noun at far fewer."""


def learn_tagged(
    mentions: pl.DataFrame,
    texts: Mapping[str, str],
    judge: Judge | None,
    settings: Entities,
    language: Language,
) -> Register:
    """The most widespread names that the pipeline keeps tagging, each with the type that it mostly gives them.

    `judge` tells ordinary words from proper names.
    """
    roots = _roots(mentions, language)
    asked = map(name_key, chain(settings.track, settings.aliases, *settings.aliases.values()))
    mentions = mentions.with_columns(root=pl.col("key").replace(roots))
    table = (
        mentions.group_by("root")
        .agg("name", "kind", articles=pl.col("record").n_unique())
        .sort("articles", "root", descending=[True, False])
        .filter(
            (pl.int_range(pl.len()) < settings.limit) | pl.col("root").is_in([roots.get(k, k) for k in asked])
        )
    )
    spelt = {root: _usual(root, Counter(names)) for root, names in table.select("root", "name").rows()}
    written, tagged = _written(texts, spelt.values()), Counter(mentions["name"])
    named = {}
    for root, kinds in table.select("root", "kind").rows():
        name, kind = spelt[root], min(Counter(kinds).items(), key=lambda vote: (-vote[1], vote[0]))[0]
        # A lone given name or surname would be a second bar for someone, or one bar for many.
        if kind in KINDS and tagged[name] >= _TAGGED * written[name] and (kind != "person" or " " in name):
            named[root] = name, kind
    if judge:
        ordinary = _ordinary(
            mentions.filter(pl.col("name").is_in([name for name, _ in named.values()])),
            texts,
            judge,
            language,
        )
        named = {root: entity for root, entity in named.items() if entity[0] not in ordinary}
    for kind, name, _ in language.synonyms:
        named[name_key(name)] = name, kind
    named |= {key: named[root] for key, root in roots.items() if root in named}
    return Register(overruled(named, settings.aliases))


def _ordinary(mentions: pl.DataFrame, texts: Mapping[str, str], judge: Judge, language: Language) -> set[str]:
    """The one-word names that are mostly a common noun or an adjective to the tagger, such as "Armee"."""
    contexts = (
        mentions.filter(~pl.col("name").str.contains(r" |^\p{Lu}+$"))
        .sort("record", "start")
        .filter(pl.int_range(pl.len()).over("name") < _VOTES)
        .select("name", "record", "start", "end")
    )
    verdicts = judge([snippet(texts[record], start, end) for _, record, start, end in contexts.iter_rows()])
    votes: Counter[str] = Counter()
    for name, verdict in zip(contexts["name"], verdicts, strict=True):
        votes[name] += 1 if verdict == "ordinary" else -1
    return {name for name, vote in votes.items() if vote > 0 and not language.bodies.fullmatch(name)}


def _roots(mentions: pl.DataFrame, language: Language) -> dict[str, str]:
    """The key that each synonym, genitive and lone surname stands for."""
    counts = Counter(mentions.unique(["record", "key"])["key"])
    people = mentions.group_by("key").agg((pl.col("kind") == "person").mean() > 0.5).filter("kind")["key"]
    bearers: dict[str, Counter[str]] = {}
    for key in sorted(people):
        if " " in key:
            bearers.setdefault(key.rpartition(" ")[2], Counter())[key] = counts[key]
    roots = {}
    for key in set(people) & bearers.keys():
        [(full, articles)] = bearers[key].most_common(1)
        if articles >= max(0.75 * bearers[key].total(), counts[key]):
            roots[key] = full
    roots |= {name_key(other): name_key(name) for _, name, others in language.synonyms for other in others}
    for key in counts:
        if (
            (base := without_genitive(key, language)) != key
            and 2 * counts[base] >= counts[key]
            and len(base) > 2
        ):
            roots.setdefault(key, roots.get(base, base))
    return roots


def _usual(root: str, spellings: Counter[str]) -> str:
    """The commonest spelling in the nominative, which is the one that the key has."""
    return min(spellings, key=lambda name: (name_key(name) != root, " " not in name, -spellings[name], name))


def _written(texts: Mapping[str, str], names: Iterable[str]) -> Counter[str]:
    """How often each one-word name stands in the texts, tagged or not, and in lower case too."""
    words = pl.Series("word", texts.values(), pl.String).str.head(READ).str.extract_all(r"[\w-]+").explode()
    wanted = {form: name for name in names for form in (name.lower(), name) if form == name or name.istitle()}
    return Counter(map(wanted.__getitem__, words.filter(words.is_in(list(wanted)))))
