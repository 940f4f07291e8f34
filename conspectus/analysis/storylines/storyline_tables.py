"""The outline of sections and storylines, and each article's place in it, in the three ways that a report is made."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
import polars as pl

from conspectus.analysis.storylines.beats import beats, evidence
from conspectus.analysis.storylines.blocks import across_blocks
from conspectus.analysis.storylines.ids import standing_profiles, storyline_ids
from conspectus.analysis.storylines.neighbours import subject_vectors
from conspectus.analysis.storylines.sections import Articles, in_sections, numbered
from conspectus.analysis.tables import Batches, Previous
from conspectus.analysis.topics.bags import centrality
from conspectus.analysis.topics.keywords import Profile, Profiler, keywords
from conspectus.analysis.topics.outline import CLUSTERS, OTHER
from conspectus.analysis.topics.stored_bags import StoredBags
from conspectus.engine.memo import Memo
from conspectus.languages.language import Language
from conspectus.settings import Settings

_NO_TEXT, _NO_STRAND = pl.lit(None, pl.String), pl.lit(None, pl.Int64)
_LEFTOVERS = pl.col("kind") == "other"


def bottom_up(
    members: pl.DataFrame,
    dates: pl.DataFrame,
    blocks: Sequence[pl.DataFrame],
    features: Batches,
    stored: StoredBags,
    previous: Previous,
    memo: Memo,
    settings: Settings,
    language: Language,
) -> dict[str, pl.DataFrame]:
    """The storylines that the `blocks` found, each whole in one section. `members` has each article's topic."""
    profiler = _subjects(members, stored)
    before = previous("memory_storyline_members")
    if before is None:
        before = pl.DataFrame(schema=dict.fromkeys(("record", "section", "key"), pl.String))
    earlier = members.select("record").join(before, on="record", how="left", maintain_order="left")
    strands, storylines = across_blocks(
        blocks, members["record"], profiler.vectors, before, settings.storylines.grain, settings.seed
    )
    known = standing_profiles(members.select("record", group=storylines), before, profiler.stems, previous)
    articles = Articles(storylines, members["topic"], earlier["section"], profiler, known)
    placed = in_sections(
        articles, stored, previous, settings.topics.k, settings.models.vectors, memo, language
    )
    members = members.with_columns(
        group=placed.storylines, section=placed.sections, strand=pl.Series(strands).replace(-1, None)
    )

    if not np.array_equal(placed.storylines, storylines):
        articles = replace(articles, storylines=placed.storylines, known={})
    words = articles.words
    ids, memory = storyline_ids(members.join(dates, on="record"), words, before, previous)
    key = pl.col("group").replace_strict(ids, default=None, return_dtype=pl.String)
    memory["memory_sections"] = placed.memory
    memory["memory_storyline_members"] = members.select("record", "section", key=key)
    if len(blocks) > 1:
        memory["memory_strands"] = members.select("record", key="strand")

    storyline = key.fill_null(pl.col("section") + f"-{OTHER}")
    fit = centrality(profiler.vectors, placed.storylines + 1).round(4)
    members = members.with_columns(subsection=storyline, storyline=storyline, fit=fit).drop("group", "leaf")
    themes = beats(
        evidence(members.select("record", "storyline").join(dates, on="record"), features(members["record"]))
    )
    named = {ids[group]: own for group, own in enumerate(words)}
    outline = _outline(members, profiler, named, stored).with_columns(
        beat=pl.col("id").is_in(themes.implode()) | _LEFTOVERS,
        desk=pl.col("id").replace_strict(placed.desks, default=None, return_dtype=pl.String),
    )
    return {"outline": outline, "members": members, **memory, **memo.tables()}


def as_timeline(members: pl.DataFrame, stored: StoredBags) -> dict[str, pl.DataFrame]:
    """All articles as one storyline."""
    profiler = _subjects(members, stored)
    timeline, fit = pl.lit("timeline"), centrality(profiler.vectors, np.ones(members.height, int)).round(4)
    members = members.drop("leaf").with_columns(
        section=timeline, subsection=_NO_TEXT, storyline=timeline, fit=fit, strand=_NO_STRAND
    )
    outline = _outline(members, profiler, {}, stored).with_columns(beat=False, desk=_NO_TEXT)
    return {"outline": outline, "members": members}


def top_down(members: pl.DataFrame, topics: pl.DataFrame) -> dict[str, pl.DataFrame]:
    """As published: each leaf of the topic tree stands for a storyline."""
    return {
        "outline": topics.with_columns(beat=False, desk=_NO_TEXT),
        "members": members.rename({"leaf": "storyline"}).with_columns(strand=_NO_STRAND),
    }


def _subjects(members: pl.DataFrame, stored: StoredBags) -> Profiler:
    """The articles' vectors and their columns' stems. The bags, which are larger, are let go."""
    bags = stored.of(members["record"])
    return Profiler(subject_vectors(bags.counts), bags.stems)


def _outline(
    members: pl.DataFrame, profiler: Profiler, known: Mapping[str, Profile], stored: StoredBags
) -> pl.DataFrame:
    """The sections and their storylines. The stories stage puts them in order. Some profiles are `known`."""
    words: dict[str, Profile] = {}
    for column in ("section", "storyline"):
        names = members[column].unique().sort().to_list()
        missing = [name for name in names if name not in known]
        found = profiler.profiles(numbered(members[column], missing)) if missing else []
        described = {**known, **dict(zip(missing, found, strict=True))}
        words |= {name: described[name] for name in names}
    spelling = stored.spellings([stem for own in words.values() for stem in own])
    parents = dict(members.drop_nulls("subsection").select("storyline", "section").unique().rows())
    sizes = {
        name: size
        for column in ("section", "storyline")
        for name, size in members[column].value_counts().rows()
    }
    rows = [
        (
            name,
            parents.get(name),
            "other" if name.endswith(OTHER) else "topic",
            name not in parents.values(),
            False,
            sizes[name],
            0.0,
            keywords(own, spelling),
        )
        for name, own in words.items()
    ]
    return pl.DataFrame(rows, schema=CLUSTERS, orient="row")
