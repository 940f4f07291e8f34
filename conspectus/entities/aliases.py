"""Which names stand for the same thing."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import combinations

import polars as pl

from conspectus.entities import cues
from conspectus.entities.gazetteer import name_key, places

Articles = Mapping[str, frozenset[str]]
"""The records that hold each key."""
_LINKS = frozenset({"of", "the", "for", "and", "&"})


def merge_aliases(kinds: Mapping[str, str], mentions: pl.DataFrame) -> dict[str, tuple[str, str]]:
    """For every typed key, the key and type of the entity that it names."""
    grouped = mentions.group_by("key").agg(pl.col("record").unique())
    wanted = grouped.filter(pl.col("key").is_in(list(kinds)) | pl.col("key").str.contains(" "))
    articles = {key: frozenset(records) for key, records in wanted.sort("key").iter_rows()}
    kinds = dict(kinds)
    parents: dict[str, str] = {}

    def root(key: str) -> str:
        while key in parents:
            key = parents[key]
        return key

    links = [
        *((key, name_key(places()[key]), "place") for key in kinds if key in places()),
        *_parties(kinds, articles),
        *_acronyms(kinds, articles, mentions),
        *_explained(kinds, articles, mentions),
        *_short_forms(kinds, articles),
    ]
    for alias, name, kind in links:
        alias, name = root(alias), root(name)
        kinds[name] = "place" if name in places() else kind
        if alias != name and not (alias in places() and places()[alias] != places().get(name)):
            parents[alias] = name
    return {key: (root(key), kinds[root(key)]) for key in sorted({*kinds, *parents})}


def _parties(kinds: Mapping[str, str], articles: Articles) -> Iterator[tuple[str, str, str]]:
    """ "Greens" and "Green" stand for the Green Party, where the corpus has one."""
    for key, kind in kinds.items():
        word = cues.SYNONYMS.get(key) or cues.SYNONYMS.get(key.removesuffix("s"), key.removesuffix("s"))
        party = f"{word} party"
        if kind in ("organization", "other") and len(articles.get(party, ())) * 40 >= len(articles[key]):
            yield key, party, "organization"


def _acronyms(
    kinds: Mapping[str, str], articles: Articles, mentions: pl.DataFrame
) -> Iterator[tuple[str, str, str]]:
    """An acronym stands for the name with its initials that most often shares an article with it."""
    capitals = set(mentions.filter(pl.col("name").str.contains(r"^\p{Lu}\S*\p{Lu}\.?$"))["written"])
    spelled_out = defaultdict(list)
    for key in articles:
        if " " in key and kinds.get(key) != "person":
            words = key.split()
            for kept in (words, [word for word in words if word not in _LINKS]):
                spelled_out["".join(word[0] for word in kept)].append(key)
    for key, kind in kinds.items():
        if key in places() or key not in capitals or key not in spelled_out:
            continue
        together = {name: len(articles[name] & articles[key]) for name in spelled_out[key]}
        best = max(together, key=lambda name: together[name])
        for name, shared in together.items():
            respelled = name.replace("z", "s") == best.replace("z", "s")
            if together[best] and respelled and (name != best or shared * 5 >= len(articles[name])):
                known = kinds.get(best) or cues.HEADS.get(best.rpartition(" ")[2])
                yield key, name, known or (kind if kind != "person" else "organization")


def _explained(
    kinds: Mapping[str, str], articles: Articles, mentions: pl.DataFrame
) -> Iterator[tuple[str, str, str]]:
    """Two names that the articles keep equating with brackets or "also known as"."""
    pairs = (
        mentions.with_columns(
            name=pl.col("key").shift().over("record"),
            gap=pl.col("start").cast(pl.Int64) - pl.col("end").shift(),
        )
        .filter(pl.col("before") == "alias", pl.col("gap") <= 30)
        .group_by("key", "name")
        .agg(pl.col("record").n_unique())
        .drop_nulls()
        .sort("key", "name")
    )
    for alias, name, count in pairs.iter_rows():
        both = kinds.get(alias) == "organization" and kinds.get(name, "organization") == "organization"
        if both and name in articles and count >= max(2, min(len(articles[alias]), len(articles[name])) / 5):
            yield alias, name, "organization"


def _short_forms(kinds: Mapping[str, str], articles: Articles) -> Iterator[tuple[str, str, str]]:
    """Clipped words, a dropped middle name, or one word of an organization's name."""
    alike = defaultdict(list)
    for key in kinds:
        if key not in places():
            for start in {word[:3] for word in (key.split()[0], key.split()[-1])}:
                alike[start].append(key)
    for start in sorted(alike):
        for pair in combinations(alike[start], 2):
            short, long = sorted(pair, key=len)
            types = {kinds[short], kinds[long]}
            if _same(short, long, types, articles):
                yield short, long, min(types, key=["organization", "person", "place", "other"].index)


def _same(short: str, long: str, types: set[str], articles: Articles) -> bool:
    few, many = short.split(), long.split()
    if types == {"person"} and len(few) == 2 and len(many) > 2:
        return few == [many[0], many[-1]] or few == many[-2:] or few == many[:2]
    shared = len(articles[short] & articles[long])
    if len(few) == len(many) > 1:
        clipped = all(whole.startswith(word.removesuffix("s")) for word, whole in zip(few, many, strict=True))
        return clipped and (shared > 0 or types == {"person"})
    if types != {"organization"}:
        return False
    if long == f"{short}s":
        return True
    inside = long.endswith(f" {short}") or long.startswith(short if len(few) < len(many) else f"{short} ")
    return inside and (shared * 4 >= len(articles[short]) or _owns(short, many, len(few)))


def _owns(short: str, many: list[str], length: int) -> bool:
    """Whether the longer name only adds a country or a word such as "Group": "US Senate", "Acme News"."""
    added_before = " ".join(many[:-length]) in places() and " ".join(many[-length:]) == short
    return added_before or (" ".join(many[:-1]) == short and many[-1] in cues.DIVISIONS)
