"""Typing a name once, from the cues at all its mentions and NER on a few of them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import polars as pl

from conspectus.analysis.entities.verdicts import Judge, Snippet, snippet
from conspectus.annotate.mentions import cues
from conspectus.annotate.mentions.capitals import head_class
from conspectus.annotate.mentions.gazetteer import bodies, places

KINDS = ("person", "organization", "place")
_LEADING = 150
"""The most widespread names, which the charts show, get five votes and the rest two."""
_USUAL_SHARE = 0.05
"""Real names have a cue of their type at this share of their mentions or more."""
_PRIOR = 10
"""The mentions that it takes for a lack of cues to count half."""


@dataclass(frozen=True)
class Usage:
    """How a name is used. `cues` holds the share of its mentions that have each cue."""

    key: str
    articles: int
    mentions: int
    cues: Mapping[str, float]

    def __getitem__(self, cue: str) -> float:
        return self.cues[cue]


def type_names(
    mentions: pl.DataFrame, texts: Mapping[str, str], judge: Judge, limit: int, asked: Sequence[str]
) -> dict[str, str]:
    """The type, or "other", of the `limit` most widespread keys and of those in `asked`."""
    ranked = _usages(mentions, limit, asked)
    kinds = {usage.key: evident_kind(usage) for usage in ranked}
    doubtful = pl.DataFrame({"key": [key for key, kind in kinds.items() if not kind]}, {"key": pl.String})
    contexts = (
        mentions.filter(pl.col("key") == pl.col("written"))
        .join(doubtful.with_row_index("rank"), on="key")
        .sort("record", "start")
        # One context from each article before a second from any, and a sentence's first word last.
        .sort(
            pl.col("before").eq_missing("start"),
            pl.int_range(pl.len()).over("key", "record"),
            maintain_order=True,
        )
        .filter(pl.int_range(pl.len()).over("key") < pl.when(pl.col("rank") < _LEADING).then(5).otherwise(2))
        .select("key", "record", "start", "end")
    )
    snippets: dict[str, list[Snippet]] = {key: [] for key in doubtful["key"]}
    for key, record, start, end in contexts.iter_rows():
        snippets[key].append(snippet(texts[record], start, end))
    voted = _voted_kinds([usage for usage in ranked if usage.key in snippets], snippets, judge)
    return {key: kind or voted[key] for key, kind in kinds.items()}


def _voted_kinds(
    usages: Sequence[Usage], snippets: Mapping[str, Sequence[Snippet]], judge: Judge
) -> dict[str, str]:
    """NER is slow, so it votes in rounds, and on a name only while its remaining votes could change the type."""
    votes: dict[str, Counter[str]] = {usage.key: Counter() for usage in usages}
    decided: dict[str, str] = {}
    while usages:
        for usage in usages:
            cast = votes[usage.key]
            left = len(snippets[usage.key]) - cast.total()
            # A type that wins even if any one rival gets all the remaining votes wins however they fall.
            outcomes = {voted_kind(usage, cast + Counter({kind: left})) for kind in (*KINDS, "other")}
            if len(outcomes) == 1:
                decided[usage.key] = outcomes.pop()
        usages = [usage for usage in usages if usage.key not in decided]
        verdicts = judge([snippets[usage.key][votes[usage.key].total()] for usage in usages])
        for usage, verdict in zip(usages, verdicts, strict=True):
            votes[usage.key][verdict] += 1
    return decided


def _usages(mentions: pl.DataFrame, limit: int, asked: Sequence[str]) -> list[Usage]:
    before, after = pl.col("before"), pl.col("after")
    shares = {
        "titled": pl.col("title").is_not_null(),
        "shortened": pl.col("written") != pl.col("key"),
        "definite": before == "definite",
        "counted": (before == "indefinite") & (after == "stop"),
        "person": (before == "person") | (after == "person"),
        "organization": (before == "organization") | (after == "organization"),
        "incorporated": after == "incorporated",
        "team": after == "team",
        "agent": (before == "agent") | (after == "agent"),
        "possessive": after == "possessive",
        "place": (before == "place") & after.is_in(["stop", "possessive"]),
    }
    table = (
        mentions.group_by("key")
        .agg(
            articles=pl.col("record").n_unique(),
            mentions=pl.len(),
            **{cue: test.fill_null(False).mean() for cue, test in shares.items()},
        )
        .sort("articles", "mentions", "key", descending=[True, True, False])
        .filter((pl.int_range(pl.len()) < limit) | pl.col("key").is_in(asked))
        .select("key", "articles", "mentions", pl.struct(*shares))
    )
    return [Usage(*row) for row in table.iter_rows()]


def evident_kind(usage: Usage) -> str | None:
    """The type where the name or its cues leave no doubt, "other" included; None where NER must vote."""
    if usage.key in places():
        return "place"
    if usage.key in bodies() or usage.key.rpartition(" ")[2] in cues.ASSEMBLIES:
        return "organization"
    head = head_class(usage.key)
    if usage["titled"] >= 0.25 and usage["definite"] < 0.1:
        return "person"
    if usage["incorporated"] >= 0.1:
        return "organization"
    if head and " " not in usage.key:
        return "other"
    if head and usage["shortened"] < 0.3 and usage.key.rpartition(" ")[2] not in cues.BUILDINGS:
        return head
    return "other" if usage["counted"] >= 0.05 and usage["counted"] * usage.mentions > 1.5 else None


def voted_kind(usage: Usage, votes: Counter[str]) -> str:
    """The type with the most support: the share of NER's votes, plus the weighted shares of cues."""
    support = {kind: votes[kind] / max(1, votes.total()) for kind in (*KINDS, "other")}
    support["other"] = max(0.45, 0.8 * support["other"])
    acting = min(0.3, usage["agent"] + usage["possessive"] / 2)
    personal = usage["titled"] + usage["person"] + usage["shortened"] / 2
    corporate = usage["organization"] + usage["incorporated"] + 2 * usage["team"]
    support["person"] += 2 * personal + 2 * acting - 3 * usage["definite"] - 5 * corporate
    support["organization"] += 5 * corporate + 3 * acting - 2 * usage["shortened"]
    support["place"] += 3 * usage["place"] - 5 * usage["team"]
    # NER calls any unknown word a name. One that is often written, yet never as its type would be, is not.
    evidence = {"person": personal + acting, "organization": corporate + acting, "place": usage["place"]}
    for kind, share in evidence.items():
        expected = (share * usage.mentions + _USUAL_SHARE * _PRIOR) / (usage.mentions + _PRIOR)
        support[kind] -= max(0, 1 - expected / _USUAL_SHARE)
    if len(usage.key) == 2:
        # In "Salem, OR" it is part of an address, and a known place has been settled before.
        support["place"] = support["person"] = 0
    return max(support, key=lambda kind: support[kind])
