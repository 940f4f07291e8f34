"""The register of a corpus's people, organizations and places: learned from a sample, applied to all."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import polars as pl

from conspectus.analysis.entities.aliases import merge_aliases
from conspectus.analysis.entities.common import common_words, established_keys, without_openers
from conspectus.analysis.entities.kinds import KINDS, type_names
from conspectus.analysis.entities.surnames import (
    describe_bearers,
    full_names,
    lone_surnames,
    names_in_their_own_right,
    plain_full_names,
    resolve_surnames,
)
from conspectus.analysis.entities.verdicts import Judge
from conspectus.annotate.mentions import cues
from conspectus.annotate.mentions.gazetteer import bodies, name_key, places
from conspectus.settings.entities import Entities

_LISTS = ("established", "leading_words", "not_people", "reserved")


@dataclass(frozen=True)
class Register:
    """What is known about the names of a corpus."""

    entities: pl.DataFrame
    """key, entity, type: one row for each way of writing an entity's name."""

    def resolved(self, mentions: pl.DataFrame) -> pl.DataFrame:
        """The candidates, each with the key of the name that it stands for in its article."""
        return mentions

    def tables(self) -> dict[str, pl.DataFrame]:
        """What `register_of` makes it from again."""
        return {"entities": self.entities.sort("key")}


@dataclass(frozen=True)
class _Untagged(Register):
    """For English candidates, whose surnames are still to be resolved."""

    bearers: pl.DataFrame
    established: pl.Series
    leading_words: list[str]
    not_people: list[str]
    reserved: list[str]

    def resolved(self, mentions: pl.DataFrame) -> pl.DataFrame:
        mentions = without_openers(mentions, self.established)
        # Titles were weighed on the sample. Weighed on a shard, they would make a count depend on the files.
        learned = self.bearers.join(mentions, left_on="full", right_on="key", how="semi")
        known = pl.concat([plain_full_names(mentions, self.leading_words), learned.select("full")]).unique()
        known = known.filter(~pl.col("full").is_in(self.not_people))
        bearers = known.join(learned, on="full", how="left").fill_null(0).fill_null(False)
        return resolve_surnames(mentions, bearers, self.reserved)

    def tables(self) -> dict[str, pl.DataFrame]:
        lists = {name: pl.Series("key", getattr(self, name), pl.String).sort().to_frame() for name in _LISTS}
        return super().tables() | {"bearers": self.bearers.sort("full")} | lists


def register_of(tables: Mapping[str, pl.DataFrame]) -> Register:
    if "bearers" not in tables:
        return Register(tables["entities"])
    established, *others = (tables[name]["key"] for name in _LISTS)
    return _Untagged(tables["entities"], tables["bearers"], established, *(keys.to_list() for keys in others))


def learn_register(
    mentions: pl.DataFrame,
    texts: Mapping[str, str],
    judge: Judge,
    settings: Entities,
) -> Register:
    """Type and merge the most widespread names, and the user's, among the candidates of `texts`."""
    established = established_keys(mentions)
    mentions = without_openers(mentions, established)
    leading_words = names_in_their_own_right(mentions)
    bearers = describe_bearers(mentions, full_names(mentions, leading_words)).with_columns(person=False)
    resolved = resolve_surnames(mentions, bearers, places())
    surnames, shared = lone_surnames(resolved)
    resolved = resolved.with_columns(pl.col("key").replace(surnames))
    resolved = resolved.filter(~pl.col("key").is_in([*shared, *common_words(resolved, texts)]))
    asked = [
        *settings.track,
        *settings.aliases,
        *(name for names in settings.aliases.values() for name in names),
    ]
    kinds = type_names(
        resolved, texts, judge, settings.limit, [surnames.get(key, key) for key in map(name_key, asked)]
    )

    people = {key for key, kind in kinds.items() if kind == "person"}
    # A lone given name or surname would be a second bar for someone, or one bar for many.
    given = bearers["full"].str.extract(r"^(\S+)").value_counts().filter(pl.col("count") > 1)["full"]
    parts = {*given, *(word for key in people if " " in key for word in key.split())}
    merged = merge_aliases(kinds | dict.fromkeys(people & parts, "other"), resolved)
    merged |= {short: merged[full] for short, full in surnames.items() if full in people}
    merged |= {key: (name_key(name), "place") for key, name in places().items()}
    return _Untagged(
        entities=overruled(_named(merged, mentions), settings.aliases),
        bearers=bearers.with_columns(person=pl.col("full").is_in(list(people))),
        established=established,
        leading_words=leading_words,
        not_people=[key for key in kinds if key not in people],
        reserved=[key for key, (_, kind) in merged.items() if kind in ("place", "organization")],
    )


def _named(merged: Mapping[str, tuple[str, str]], mentions: pl.DataFrame) -> dict[str, tuple[str, str]]:
    """The name and type of each key's entity."""
    spellings: dict[str, list[tuple[float, str]]] = {}
    running_text = pl.col("before").ne_missing("bracket")  # a credit in brackets is not how a name is said
    written = (
        mentions.filter(pl.col("key").is_in(list(merged))).group_by("key", "name").agg(running_text.sum())
    )
    for key, name, count in written.iter_rows():
        root, kind = merged[key]
        words = key.count(" ") + 1
        # A person or a party goes by a full name, and so does a body unless that is long or seldom written.
        if words > 1 and (kind == "person" or key.endswith(" party")):
            count = (count + 1) * 1e9
        elif key == root and 1 < words < 4:
            count *= 1 if key.split()[-1] in cues.DIVISIONS else 6
        spellings.setdefault(root, []).append((count, name))
    names = {root: max(found)[1] for root, found in spellings.items()} | bodies() | places()
    return {
        key: (names[root], kind) for key, (root, kind) in merged.items() if kind in KINDS and root in names
    }


def overruled(named: Mapping[str, tuple[str, str]], aliases: Mapping[str, Sequence[str]]) -> pl.DataFrame:
    """The register's table, with the entities that the user equates joined under the user's name."""
    rows = dict(named)
    for name, others in aliases.items():
        keys = [name_key(alias) for alias in (name, *others)]
        if known := [rows[key] for key in keys if key in rows]:
            rows |= dict.fromkeys([*keys, *(key for key in rows if rows[key] in known)], (name, known[0][1]))
    schema = dict.fromkeys(("key", "entity", "type"), pl.String)
    return pl.DataFrame([(key, *entity) for key, entity in rows.items()], schema, orient="row")
