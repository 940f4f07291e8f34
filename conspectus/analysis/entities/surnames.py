"""Which full name a lone "Lee" stands for, within its own article."""

from collections import Counter
from collections.abc import Collection

import polars as pl

from conspectus.annotate.mentions import cues
from conspectus.annotate.mentions.capitals import head_class
from conspectus.annotate.mentions.gazetteer import peoples, places

_SEX = pl.col("title").replace_strict({"male": 1, "female": -1}, default=0, return_dtype=pl.Int64)
_WORDS = pl.col("key").str.split(" ")
_HAS_A_SPACE = pl.col("name").str.contains(" ", literal=True)
_INTRODUCTIONS = 12
"""Bounds the pairs in a text that repeats one name thousands of times."""
_PROMINENT = 3
"""A person in this many times more articles than a namesake keeps the bare surname."""


def names_in_their_own_right(mentions: pl.DataFrame) -> list[str]:
    """Words that mostly stand alone, and so are no given names: "Acme" in "Acme Tower"."""
    articles = mentions.select(
        "record", word=_WORDS.list.first(), lone=~pl.col("key").str.contains(" ", literal=True)
    )
    alone = articles.group_by("record", "word").agg(pl.col("lone").all())
    words = alone.group_by("word").agg(pl.col("lone").mean(), pl.len())
    return words.filter(pl.col("lone") > 0.5, pl.col("len") >= 4)["word"].to_list()


def full_names(mentions: pl.DataFrame, leading_words: Collection[str]) -> pl.DataFrame:
    """The keys (`full`) that have the shape of a person's full name."""
    # "Mr Park" in its article makes "Ken Park" a person, though it ends like a place.
    last = _WORDS.list.last().alias("last")
    titled = mentions.drop_nulls("title").select("record", last, titled=True).unique()
    keys = (
        mentions.filter(_HAS_A_SPACE)
        .select("record", "key", "before", last)
        .join(titled, on=["record", "last"], how="left")
        .group_by("key")
        .agg(personal=(pl.col("titled").is_not_null() | pl.col("before").eq_missing("person")).mean() >= 0.2)
    )
    return _shaped(keys, leading_words)


def plain_full_names(mentions: pl.DataFrame, leading_words: Collection[str]) -> pl.DataFrame:
    """The same by their words alone, whatever titles they have."""
    keys = mentions.filter(_HAS_A_SPACE).select(pl.col("key").unique())
    return _shaped(keys.with_columns(personal=False), leading_words)


def _shaped(keys: pl.DataFrame, leading_words: Collection[str]) -> pl.DataFrame:
    """`keys` says of each whether it is `personal` by its titles."""
    key, first = pl.col("key"), pl.col("first")
    possible = keys.with_columns(first=_WORDS.list.first()).filter(
        key.str.count_matches(" ", literal=True).is_between(1, 3),
        ~key.is_in(list(places())),
        ~key.str.contains(" of ", literal=True),
        ~first.is_in(list(cues.PARTICLES - {"al"})),
        pl.col("personal") | ~first.is_in([*leading_words, *peoples(), *cues.QUALIFIERS]),
    )
    kept = [
        key for key, personal in possible.select("key", "personal").rows() if personal or not head_class(key)
    ]
    return pl.DataFrame({"full": kept}, {"full": pl.String})


def describe_bearers(mentions: pl.DataFrame, names: pl.DataFrame) -> pl.DataFrame:
    """For each full name: `articles`, and `sex` as the titles of its surname tell where it has no namesake."""
    full = mentions.join(names, left_on="key", right_on="full", how="semi")
    bearers = full.group_by(full="key").agg(articles=pl.col("record").n_unique())
    alone = (
        _pairs(mentions, bearers.with_columns(person=False))
        .filter(pl.col("full").n_unique().over("record", "start") == 1)
        .group_by("full")
        .agg(sex=_SEX.sum().sign())
    )
    return bearers.join(alone, on="full", how="left").with_columns(pl.col("sex").fill_null(0))


def resolve_surnames(
    mentions: pl.DataFrame, bearers: pl.DataFrame, reserved: Collection[str]
) -> pl.DataFrame:
    """Replace the key of each short name by that of its bearer, and keep the old one as `written`.

    `bearers` has full, articles, sex and person (known to be one). A short name in `reserved` also names a
    place or an organization, so it needs a title or a known person.
    """
    distance = pl.col("start").cast(pl.Int64) - pl.col("introduced")
    chosen = (
        _pairs(mentions, bearers)
        .filter(
            pl.col("sex") * _SEX >= 0,
            ~pl.col("key").is_in(list(reserved)) | pl.col("person") | pl.col("title").is_not_null(),
        )
        .with_columns(
            minor=pl.col("articles") * _PROMINENT <= pl.col("articles").max().over("record", "start")
        )
        .sort("given", -pl.col("sex") * _SEX, "minor", distance < 0, distance.abs(), "full")
        .unique(["record", "start"], keep="first")
        .select("record", "start", "full")
    )
    return (
        mentions.join(chosen, on=["record", "start"], how="left", maintain_order="left")
        .with_columns(written="key", key=pl.coalesce("full", "key"))
        .drop("full")
    )


def lone_surnames(resolved: pl.DataFrame) -> tuple[dict[str, str], list[str]]:
    """For articles that give no full name: the surnames that one bearer dominates, and those that many share."""
    table = (
        resolved.filter(~pl.col("written").is_in(list(places())))
        .unique(["record", "written", "key"])
        .group_by("written")
        .agg("key", resolved=(pl.col("key") != pl.col("written")).mean())
        .filter(pl.col("resolved") >= 0.3)
    )
    owned, shared = {}, []
    for word, keys in table.select("written", "key").sort("written").iter_rows():
        bearers = Counter(key for key in keys if key != word)
        full, articles = bearers.most_common(1)[0]
        if articles >= 0.75 * bearers.total():
            owned[word] = full
        else:
            shared.append(word)
    return owned, shared


def _pairs(mentions: pl.DataFrame, bearers: pl.DataFrame) -> pl.DataFrame:
    """Each short name with each full name in its article that ends or begins with it."""
    full, key = pl.col("full"), ["record", "key"]
    particles = "|".join(sorted(cues.PARTICLES))
    compound = bearers.filter(full.str.count_matches(" ", literal=True) > 1)
    forms = pl.concat(
        [
            bearers.with_columns(key=full.str.split(" ").list.last(), given=False),
            compound.with_columns(key=full.str.extract(rf" ((?:{particles}) .+)$"), given=False),
            bearers.with_columns(key=full.str.split(" ").list.first(), given=True),
        ]
    )
    short = (
        mentions.select("record", "start", "key", "title", "name")
        .join(forms, on="key", how="semi")
        .filter(~pl.col("name").str.contains(r"^[A-Z.]{2,4}$"))
        .drop("name")
    )
    introductions = (
        mentions.select("record", full="key", introduced="start")
        .join(forms.join(short, on="key", how="semi"), on="full")
        .join(short, on=key, how="semi")
    )
    crowded = introductions.select(pl.len().over(key) > _INTRODUCTIONS).to_series()
    earliest = introductions.filter(crowded).filter(
        pl.col("introduced").rank("ordinal").over(key) <= _INTRODUCTIONS
    )
    return short.join(pl.concat([introductions.filter(~crowded), earliest]), on=key).filter(
        ~pl.col("given") | pl.col("person") | pl.col("title").is_not_null()
    )
