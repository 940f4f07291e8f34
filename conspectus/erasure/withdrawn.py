"""Which of a store's records are withdrawn, over all the archives that share it."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import polars as pl

from conspectus.earlier_releases import lacks_fingerprints
from conspectus.erasure.pruned_shards import records_in
from conspectus.inputs.archive.across_archives import Verdict, judge
from conspectus.inputs.archive.catalogue import shards_of
from conspectus.inputs.archive.destinations import Destination, is_among
from conspectus.inputs.archive.erased import IS_ERASED
from conspectus.inputs.archive.fingerprints import IS_UNIQUE, MARKS, WORLDWIDE_ID, with_marks
from conspectus.inputs.archive.id_rule import IS_WITHDRAWN, weighed
from conspectus.inputs.archive.kept_notices import bearing_on, remembered
from conspectus.inputs.archive.revisions import (
    IS_NOTICE,
    OF_A_SOURCE,
    SOURCE_IN_ID,
    SOURCE_NAMED,
    read_revisions,
    spelled_out,
)
from conspectus.inputs.archive.same_article import NO_REVISIONS, Version, identify, rank, versions
from conspectus.store.artifact import Manifest
from conspectus.store.store import Store

Archive = tuple[str, ...]
"""The inputs of a run. An id means one article only within these."""
_NONE = NO_REVISIONS.with_columns(
    pl.lit(None, pl.String).alias(name) for name in ("content", "file", "entry")
)
_NAMED = 5


@dataclass
class Withdrawn:
    records: pl.DataFrame
    """Those to erase or already erased, with the `file` of each."""
    articles: pl.DataFrame
    """A row for each article among them, however many versions it has."""
    named: dict[Archive, pl.DataFrame]
    """What each archive withdraws, `weighed`: its standing notices, and the versions that they name.

    `shared` says that other articles may have the id.
    """
    unmatched: pl.DataFrame
    """The standing notices that name no article in the store. A report may show one that has been pruned."""
    ambiguous: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def file_of(entry: Manifest) -> str:
    return entry.inputs["file"][0]


def find_withdrawn(
    store: Store, entries: Sequence[Manifest], known: Sequence[Destination], erased: pl.DataFrame
) -> Withdrawn:
    """`entries` are the catalogue's, intact but for pruned shards. `erased` is what earlier purges have erased."""
    kept = remembered(store)
    rows = _rows(store, entries, kept, erased)
    of_sources = set(pl.concat([rows, kept], how="diagonal").filter(OF_A_SOURCE)["record"])
    gone = {*erased["record"], *rows.filter(IS_ERASED)["record"]}
    named: dict[Archive, pl.DataFrame] = {}
    judged: dict[Verdict, set[str]] = defaultdict(set)
    for archive, (files, current) in _current(entries, known).items():
        inside = pl.col("file").is_in([file for file in rows["file"].unique() if is_among(file, archive)])
        own = _weighed(rows, inside, current, bearing_on(kept, files))
        for name in set(own.filter(IS_NOTICE, doubt="ambiguous")["id"]):
            judged["ambiguous"].update(own.filter(~IS_NOTICE, id=name)["record"])
        named[archive] = own.filter(IS_WITHDRAWN, pl.col("doubt").ne_missing("ambiguous"))
        # A notice that has yet to find its article may be needed whole.
        gone.update(named[archive].filter(pl.col("doubt").is_null())["record"])
        others = rows.filter(~inside, ~IS_NOTICE).join(own, on="record", how="anti")
        for record, verdict in _elsewhere(named[archive], others, of_sources):
            judged[verdict].add(record)
    gone |= judged["same"]

    is_gone, ambiguous = pl.col("record").is_in(list(gone)), _left(rows, judged["ambiguous"] - gone)
    standing = pl.concat([weighed(_NONE), *named.values()], how="diagonal").filter(IS_NOTICE)
    matched = [
        *rows.filter(is_gone, ~IS_NOTICE)["id"],
        *erased.filter(~IS_NOTICE)["id"].drop_nulls(),
        *ambiguous,
    ]
    unmatched = standing.filter(~pl.col("id").is_in(matched))
    lapsed = weighed(rows).filter(IS_WITHDRAWN, ~is_gone, ~IS_NOTICE, ~pl.col("id").is_in(matched))
    notes = _notes(_left(rows, judged["alike"] - gone), unmatched, lapsed.join(standing, on="id", how="anti"))
    records = rows.filter(is_gone).sort("record", "file", "content").unique(["record", "file"], keep="last")
    return Withdrawn(records, _articles(records), named, unmatched, list(_ambiguous(ambiguous)), list(notes))


def _weighed(rows: pl.DataFrame, inside: pl.Expr, current: Sequence[str], kept: pl.DataFrame) -> pl.DataFrame:
    """An archive's articles in every version of its files, under its notices that are in force."""
    is_current = pl.col("entry").is_in(current)

    def among(articles: pl.Expr) -> pl.DataFrame:
        held = pl.concat([rows.filter(is_current | (articles & ~IS_NOTICE)), kept], how="diagonal")
        return weighed(spelled_out(held, rows.select("record", "id", "source_code")))

    # What a run on the archive does not withdraw stays, however like an overwritten article it may be.
    stands = among(is_current).filter(is_current, ~IS_WITHDRAWN, ~IS_NOTICE)["record"]
    several = pl.col("article").filter(~IS_NOTICE).n_unique().over("id") > 1
    spared = pl.col("record").is_in(stands.implode())
    return among(inside).with_columns(
        top=pl.when(spared).then(rank()).otherwise("top"),
        shared=several | (spared | pl.col("counted")).any().over("id"),
    )


def _articles(records: pl.DataFrame) -> pl.DataFrame:
    # As withdrawn ones, so that records without a time are compared too.
    texts = records.filter(~IS_NOTICE)
    notices = texts.select("id", "record", action=pl.lit("del"), meant="record")
    found = identify(pl.concat([texts, notices], how="diagonal")).filter(~IS_NOTICE)
    return found.sort("id", "record", "file").unique("article", keep="first", maintain_order=True)


def _elsewhere(
    named: pl.DataFrame, outside: pl.DataFrame, of_sources: set[str]
) -> Iterator[tuple[str, Verdict]]:
    """What one archive's notices mean for the records of other archives that have their ids."""
    others: dict[str, list[Version]] = defaultdict(list)
    for one in versions(outside.join(named, on="id", how="semi")):
        others[one.id].append(one)
    for article in named.join(outside, on="id", how="semi").partition_by("article"):
        own, level = list(versions(article)), article["top"][0]
        namesakes = others[own[0].id]
        # A source's notice names records by their source code, and accession numbers wherever they are.
        meant = {one.meant for one in own if one.record in of_sources}
        verdicts: dict[Version, Verdict] = (
            {one: "same" for one in namesakes if one.record in meant}
            if meant and not re.match(WORLDWIDE_ID, own[0].id)
            else judge(own, namesakes)
        )
        if not any(one.rank > level and verdict == "same" for one, verdict in verdicts.items()):
            yield from ((one.record, verdict) for one, verdict in verdicts.items() if one.rank < level)


def _current(
    entries: Sequence[Manifest], known: Sequence[Destination]
) -> dict[Archive, tuple[set[str], list[str]]]:
    """Each archive's files, and the keys of their latest entries."""
    known = sorted(known, key=lambda destination: destination.listed)
    stamps = {url: stamp for destination in known for url, stamp in destination.files.items()}
    latest = [entry for entry in entries if stamps.get(file_of(entry)) == " ".join(entry.inputs["file"][1:])]
    listed: dict[Archive, set[str]] = defaultdict(set)
    for destination in known:
        listed[tuple(destination.inputs)].update(destination.files)
    return {
        archive: (files, [entry.ref.key for entry in latest if file_of(entry) in files])
        for archive, files in listed.items()
    }


def _rows(
    store: Store, entries: Sequence[Manifest], kept: pl.DataFrame, erased: pl.DataFrame
) -> pl.DataFrame:
    """The records that a notice may concern, and the erased ones, once for each entry that holds them."""
    refs = [entry.ref for entry in entries]
    notices = pl.concat([read_revisions(store, refs, IS_NOTICE), kept], how="diagonal")
    sources = notices.filter(OF_A_SOURCE).select(SOURCE_NAMED).to_series()
    coded = (
        read_revisions(store, refs).filter(pl.col("source_code").str.to_uppercase().is_in(sources.implode()))
        if len(sources)
        else NO_REVISIONS
    )
    wanted = (
        pl.col("id").is_in(pl.concat([notices["id"], coded["id"]]).implode())
        | SOURCE_IN_ID.is_in(sources.str.pad_end(8, "0").implode())
        | pl.col("record").is_in(erased["record"].implode())
        | IS_ERASED
    )
    parts = [_NONE]
    for entry in entries:
        shards = [records_in(store, shard.ref).filter(wanted) for shard in shards_of(entry.ref)]
        if any(shard.height for shard in shards):
            found = _marked(store, entry, pl.concat(shards))
            parts.append(found.with_columns(file=pl.lit(file_of(entry)), entry=pl.lit(entry.ref.key)))
    return pl.concat(parts, how="diagonal")


def _marked(store: Store, entry: Manifest, found: pl.DataFrame) -> pl.DataFrame:
    """Some of an entry's records with their fingerprints."""
    revisions = read_revisions(store, [entry.ref])
    marks = revisions
    if lacks_fingerprints(revisions) and found.filter(~IS_UNIQUE).height:
        marks = with_marks(pl.concat(store.table(shard.ref, "articles") for shard in shards_of(entry.ref)))
    coded = found.join(revisions.select("record", "offset", "source_code"), on="record", how="left")
    return coded.join(marks.select("record", *MARKS), on="record", how="left")


def _left(rows: pl.DataFrame, records: set[str]) -> dict[str, str]:
    """The files of these records, by id."""
    files = rows.filter(pl.col("record").is_in(list(records))).group_by("id").agg(pl.col("file").unique())
    return {name: ", ".join(sorted(own)[:_NAMED]) for name, own in sorted(files.rows())}


def _ambiguous(files: Mapping[str, str]) -> Iterator[str]:
    for name in list(files)[:_NAMED]:
        yield (
            f"The id {name} is ambiguous: its notice may or may not mean the article in {files[name]}, which is not "
            "erased. Give the notice its article's date and its headline or URL, and run a report on the notice "
            "and that file together."
        )
    if len(files) > _NAMED:
        yield f"{len(files) - _NAMED:,} more ids are ambiguous."


def _notes(alike: Mapping[str, str], unmatched: pl.DataFrame, spared: pl.DataFrame) -> Iterator[str]:
    if alike:
        name = min(alike)
        yield (
            f"Another archive has a different text under a withdrawn id and date, and keeps it: {len(alike):,}, "
            f"such as {name} in {alike[name]}."
        )
    # A stream sends notices for articles that it never delivered, and its ids cannot be mistaken.
    if strays := set(unmatched.filter(~OF_A_SOURCE, ~pl.col("id").str.contains(WORLDWIDE_ID))["id"]):
        yield (
            f"Notices that match no article in this store: {len(strays):,}, such as {min(strays)}. "
            "To reach another archive, a notice needs its article's date."
        )
    if ids := set(spared["id"]):
        yield (
            f"Notices that are no longer in the input erase nothing: {len(ids):,}, such as {min(ids)}. "
            "If they still apply, put them back and run again."
        )
