"""Typing a name once, from the cues at all its mentions and NER on a few of them."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

import polars as pl

from conspectus.entities.candidates import head_class
from conspectus.entities.gazetteer import places

if TYPE_CHECKING:
    from spacy.language import Language

KINDS = ("person", "organization", "place")
_LABELS = {"PERSON": "person", "PER": "person", "ORG": "organization", "GPE": "place", "LOC": "place"}
_LEFT, _RIGHT = re.compile(r"(?:(?<!\S)\S+ ){0,5}\S*$"), re.compile(r"\S*(?: \S+){0,4}")


@dataclass(frozen=True)
class Usage:
    """How a name is used. `cues` holds the share of its mentions that have each cue."""

    key: str
    articles: int
    mentions: int
    cues: Mapping[str, float]

    def __getitem__(self, cue: str) -> float:
        return self.cues[cue]


def usages(mentions: pl.DataFrame, limit: int) -> list[Usage]:
    """The usage of the `limit` most widespread names, in that order."""
    before, after = pl.col("before"), pl.col("after")
    shares = {
        "titled": pl.col("title").is_not_null(),
        "shortened": pl.col("written") != pl.col("key"),
        "start": before == "start",
        "definite": before == "definite",
        "counted": (before == "indefinite") & (after == "stop"),
        "modifier": after.is_null(),
        "person": (before == "person") | (after == "person"),
        "organization": (before == "organization") | (after == "organization"),
        "incorporated": after == "incorporated",
        "team": after == "team",
        "speech": after == "speech",
        "place": (before == "place") & (after == "stop"),
    }
    table = (
        mentions.group_by("key")
        .agg(
            articles=pl.col("record").n_unique(),
            mentions=pl.len(),
            **{cue: test.fill_null(False).mean() for cue, test in shares.items()},
        )
        .sort("articles", "mentions", "key", descending=[True, True, False])
        .head(limit)
        .select("key", "articles", "mentions", pl.struct(*shares))
    )
    return [Usage(*row) for row in table.iter_rows()]


def evident_kind(usage: Usage) -> str | None:
    """The type where the name or its cues leave no doubt, "other" included; None where NER must vote."""
    if usage.key in places():
        return "place"
    head = head_class(usage.key)
    if usage["titled"] >= 0.25 and usage["definite"] < 0.1:
        return "person"
    if usage["incorporated"] >= 0.1:
        return "organization"
    if head and " " not in usage.key:
        return "other"
    if head and usage["shortened"] < 0.3:
        return head
    return "other" if usage["counted"] >= 0.05 and usage["counted"] * usage.mentions > 1.5 else None


def voted_kind(usage: Usage, votes: Counter[str]) -> str:
    """The type with the most support: the share of NER's votes, plus the shares of cues, weighted."""
    support = {kind: votes[kind] / max(1, votes.total()) for kind in (*KINDS, "other")}
    support["other"] *= 0.9
    support["person"] += 3 * usage["titled"] + 2 * usage["person"] + usage["shortened"] + usage["speech"]
    support["person"] -= 3 * usage["definite"] + 5 * usage["team"] + 5 * usage["organization"]
    support["organization"] += 4 * usage["organization"] + 12 * usage["team"] + 3 * usage["speech"]
    support["organization"] += 5 * usage["incorporated"] - 2 * usage["shortened"]
    support["place"] += 3 * usage["place"] - (0.5 if usage.mentions >= 20 and usage["place"] < 0.03 else 0)
    return max(support, key=lambda kind: support[kind])


def ner_votes(nlp: "Language", contexts: Iterable[tuple[str, str, int, int]]) -> dict[str, Counter[str]]:
    """NER's verdicts by key, from a few words around each (key, text, start, end)."""
    votes: dict[str, Counter[str]] = {}
    for doc, (key, start, end) in nlp.pipe(map(_snippet, contexts), as_tuples=True, batch_size=256):
        label = next(
            (span.label_ for span in doc.ents if span.start_char < end and span.end_char > start), ""
        )
        votes.setdefault(key, Counter())[_LABELS.get(label, "other")] += 1
    return votes


def _snippet(context: tuple[str, str, int, int]) -> tuple[str, tuple[str, int, int]]:
    key, text, start, end = context
    left = _LEFT.search(text[max(0, start - 60) : start])
    right = _RIGHT.match(text[end : end + 60])
    lead, tail = left[0] if left else "", right[0] if right else ""
    return lead + text[start:end] + tail, (key, len(lead), len(lead) + end - start)
