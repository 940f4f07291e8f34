"""The register of a corpus's people, organizations and places: learned from a sample, applied to all."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import polars as pl

from conspectus.entities import cues
from conspectus.entities.aliases import merge_aliases
from conspectus.entities.candidates import head_class
from conspectus.entities.gazetteer import name_key, peoples, places
from conspectus.entities.kinds import KINDS, Usage, evident_kind, ner_votes, usages, voted_kind
from conspectus.entities.surnames import describe_bearers, resolve_surnames

if TYPE_CHECKING:
    from spacy.language import Language

_CASE_SAMPLE_CHARACTERS = 4_000_000
_LEADING = 150
"""The most widespread names, which the charts show, get more votes than the rest."""


@dataclass(frozen=True)
class Register:
    """What is known about the names of a corpus."""

    entities: pl.DataFrame
    """key, entity, type: one row for each way of writing an entity's name."""
    bearers: pl.DataFrame
    not_people: list[str]
    reserved: list[str]

    def identify(self, mentions: pl.DataFrame) -> pl.DataFrame:
        """The candidates that name a registered entity, with `entity` and `type`."""
        full_names = _full_names(mentions).filter(~pl.col("full").is_in(self.not_people))
        bearers = full_names.join(self.bearers, on="full", how="left").fill_null(0).fill_null(False)
        return resolve_surnames(mentions, bearers, self.reserved).join(self.entities, on="key")


def learn_register(
    mentions: pl.DataFrame,
    texts: Mapping[str, str],
    nlp: "Language",
    *,
    limit: int,
    aliases: Mapping[str, Sequence[str]],
) -> Register:
    """Type and merge the `limit` most widespread names among the candidates of `texts`."""
    bearers = describe_bearers(mentions, _full_names(mentions)["full"].to_list()).with_columns(person=False)
    resolved = resolve_surnames(mentions, bearers, places())
    dropped, surnames = _lone_words(resolved, _lower_case_counts(texts))
    resolved = resolved.with_columns(pl.col("key").replace(surnames)).filter(~pl.col("key").is_in(dropped))
    kinds = _type_names(usages(resolved, limit), resolved, texts, nlp)

    people = [key for key, kind in kinds.items() if kind == "person"]
    # A lone given name or a shared surname would be a second bar for someone, or one bar for many.
    name_parts = {word for key in people if " " in key for word in key.split()}
    kinds |= {key: "other" for key in people if key in name_parts}
    merged = merge_aliases(kinds, resolved)
    merged |= {short: merged[full] for short, full in surnames.items() if full in people}
    merged |= {key: (name_key(name), "place") for key, name in places().items() if key not in surnames}
    return Register(
        entities=_named(merged, mentions, aliases),
        bearers=bearers.with_columns(person=pl.col("full").is_in(people)),
        not_people=[key for key, kind in kinds.items() if kind != "person"],
        reserved=[key for key, (_, kind) in merged.items() if kind in ("place", "organization")],
    )


def _full_names(mentions: pl.DataFrame) -> pl.DataFrame:
    """The keys that have the shape of a person's full name."""
    keys = mentions.filter(pl.col("key").str.count_matches(" ").is_between(1, 3))["key"].unique()
    titled = set(mentions.filter(pl.col("title").is_not_null())["key"])
    return pl.DataFrame(
        {"full": [key for key in keys if _may_be_person(key, key in titled)]}, {"full": pl.String}
    )


def _may_be_person(key: str, titled: bool) -> bool:
    first, *_ = words = key.split()
    if key in places() or first in cues.PARTICLES - {"al"} or "of" in words:
        return False
    return titled or not (head_class(key) or first in peoples())


def _lower_case_counts(texts: Mapping[str, str]) -> dict[str, float]:
    """How often each word is written in lower case, estimated from the first texts."""
    series = pl.Series(list(texts.values()), dtype=pl.String)
    sizes = series.str.len_bytes().cast(pl.Int64)
    sample = series.filter(sizes.cum_sum() - sizes < _CASE_SAMPLE_CHARACTERS)
    scale = sizes.sum() / max(1, sample.str.len_bytes().sum())
    words = sample.str.split(" ").explode().str.strip_chars_end(".,")
    return {
        word: count * scale for word, count in words.value_counts().iter_rows() if word and word.islower()
    }


def _lone_words(resolved: pl.DataFrame, lower_case: Mapping[str, float]) -> tuple[list[str], dict[str, str]]:
    """Among one-word candidates: those that are no names, and the surnames that one person dominates."""
    table = (
        resolved.filter(~pl.col("written").str.contains(" "))
        .group_by("written")
        .agg(
            pl.col("key").filter(pl.struct("record", "key").is_first_distinct()),
            inside=pl.col("before").ne_missing("start").sum(),
            bodies=(
                (pl.col("before") == "definite") & (pl.col("name") == pl.col("name").str.to_uppercase())
            ).mean(),
        )
        .sort("written")
    )
    dropped, surnames = [], {}
    for word, keys, inside, bodies in table.iter_rows():
        bearers = Counter(sorted(key for key in keys if key != word))
        if word in places():
            continue
        if bearers.total() >= 0.3 * len(keys):
            full, articles = bearers.most_common(1)[0]
            if articles >= 0.75 * bearers.total():
                surnames[word] = full
            else:
                dropped.append(word)
        elif word in cues.NO_NAMES or (lower_case.get(word, 0) > inside and (bodies or 0) < 0.5):
            dropped.append(word)
    return dropped, surnames


def _type_names(
    ranked: Sequence[Usage], mentions: pl.DataFrame, texts: Mapping[str, str], nlp: "Language"
) -> dict[str, str]:
    kinds = {usage.key: evident_kind(usage) for usage in ranked}
    doubtful = [usage.key for usage in ranked if not kinds[usage.key]]
    wanted = pl.DataFrame(
        {"key": doubtful, "votes": [5 if rank < _LEADING else 2 for rank in range(len(doubtful))]},
        {"key": pl.String, "votes": pl.Int64},
    )
    contexts = (
        mentions.filter(pl.col("key") == pl.col("written"))
        .join(wanted, on="key")
        .sort("record", "start")
        # One context from each article before a second from any, and a sentence's first word last.
        .sort(
            pl.col("before").eq_missing("start"),
            pl.int_range(pl.len()).over("key", "record"),
            maintain_order=True,
        )
        .filter(pl.int_range(pl.len()).over("key") < pl.col("votes"))
        .select("key", "record", "start", "end")
    )
    votes = ner_votes(nlp, ((key, texts[record], *span) for key, record, *span in contexts.iter_rows()))
    return {u.key: kinds[u.key] or voted_kind(u, votes.get(u.key, Counter())) for u in ranked}


def _named(
    merged: Mapping[str, tuple[str, str]], mentions: pl.DataFrame, aliases: Mapping[str, Sequence[str]]
) -> pl.DataFrame:
    """Give each entity the name that readers know it by; the user's aliases overrule."""
    schema = dict.fromkeys(("key", "root", "type"), pl.String)
    table = pl.DataFrame([(key, *entity) for key, entity in merged.items()], schema, orient="row")
    spellings = mentions.group_by("key", "name").len().join(table, on="key")
    is_root = pl.col("key") == pl.col("root")
    # A person goes by a full name, and a body by its long name unless that is seldom written.
    weight = pl.col("len") * pl.when(pl.col("key").str.contains(" ")).then(
        pl.when(pl.col("type") == "person")
        .then(10**9)
        .when(is_root & (pl.col("key").str.count_matches(" ") < 3))
        .then(8)
        .otherwise(1)
    ).otherwise(1).cast(pl.Float64)
    best = spellings.sort(weight, "name", descending=True).unique("root", keep="first")
    names = dict(best.select("root", "name").iter_rows()) | places()
    rows = {
        key: (names[root], kind) for key, (root, kind) in merged.items() if kind in KINDS and root in names
    }
    for name, others in aliases.items():
        keys = [name_key(alias) for alias in (name, *others)]
        known = [rows[key] for key in keys if key in rows]
        if known:
            rows |= {key: (name, known[0][1]) for key in [*keys, *(k for k in rows if rows[k] in known)]}
    schema = dict.fromkeys(("key", "entity", "type"), pl.String)
    return pl.DataFrame([(key, *entity) for key, entity in rows.items()], schema, orient="row")
