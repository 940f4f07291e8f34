"""Erasing the text of withdrawn articles from the store, and naming every other place where it may be."""

from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from datetime import UTC, datetime

import polars as pl

from conspectus.erasure.artifacts import blank, delete_aspects, delete_derived, delete_replies
from conspectus.erasure.pruned_shards import is_pruned
from conspectus.erasure.published import tidy, traces, wanted_in
from conspectus.erasure.withdrawn import Withdrawn, file_of, find_withdrawn
from conspectus.errors import InputError, RunError
from conspectus.inputs.archive.catalogue import shards_of
from conspectus.inputs.archive.destinations import Destination, destinations, is_among
from conspectus.inputs.archive.erased import ERASED, NONE_ERASED, erased_table, remember_erased
from conspectus.inputs.archive.revisions import IS_NOTICE
from conspectus.inputs.cleaning.plain_text import visible
from conspectus.pipelines.jads import JADS
from conspectus.store.artifact import Manifest
from conspectus.store.folder import Folder, absolute
from conspectus.store.inventory import Held, inventory
from conspectus.store.io_errors import is_storage_fault
from conspectus.store.runs import SILENCE, cleaning, records
from conspectus.store.store import MANIFEST, Store
from conspectus.store.versions import keeps_old_versions


@dataclass(frozen=True)
class Purged:
    articles: int
    artifacts: int
    remake: list[str]
    """The published reports and editions that still show a withdrawn article, or words made from one."""
    notes: list[str] = field(default_factory=list)
    """Where else such text may remain."""
    failures: list[str] = field(default_factory=list)
    """What could not be erased or checked, and needs someone to act."""
    inputs: list[str] = field(default_factory=list)
    """The files from which the erased articles were read. They are not changed."""
    last_erasure: datetime | None = None
    """Runs before this time may have shown a withdrawn article."""
    versioned: list[str] = field(default_factory=list)
    """The folders whose buckets keep old versions of their files, or would not say. The notes name them too."""
    new: list[str] = field(default_factory=list)
    """A line for each article that no earlier purge had erased."""


@dataclass
class _Published:
    remake: set[str] = field(default_factory=set)
    mail: dict[str, None] = field(default_factory=dict)
    unreached: dict[str, str] = field(default_factory=dict)
    concerned: set[str] = field(default_factory=set)
    """The folders that show a withdrawn article, or may have done."""


def purge(store: Store, *, dry_run: bool = False) -> Purged:
    """Blank withdrawn articles in the shards, and delete the artifacts that may hold their words.

    The records are noted as erased first, so a purge that is cut short is finished by the next.
    A `dry_run` writes and deletes nothing, and counts no artifacts.
    """
    with nullcontext() if dry_run else cleaning(store):
        if not dry_run and (live := [run.id for run in records(store) if run.live]):
            raise RunError(
                f"run {live[0]} is using the store; purge when it has ended "
                f"(a killed run counts as ended after {SILENCE.seconds // 60} minutes)"
            )
        artifacts, (known, unreadable) = inventory(store), destinations(store)
        entries, broken = _catalogue(store, artifacts)
        earlier, lost = _erased_before(store)
        withdrawn = find_withdrawn(store, entries, known, earlier)
        erased = _with_new(earlier, withdrawn.records)
        files, reports, aspects = set(erased["file"].drop_nulls()), 0, 0
        if not dry_run:
            if lost or not erased.equals(earlier):
                remember_erased(store, erased)
            for held in broken:
                store.artifacts.remove(held.name)
        if erased.height and not dry_run:
            gone = set(withdrawn.records["record"])
            for entry in entries:
                if file_of(entry) in files:
                    blank(store, entry, gone)
            reports = delete_derived(store)
            aspects = delete_aspects(store, artifacts, files, set(withdrawn.articles["id"]))
            ids = [*withdrawn.records["id"], *erased["id"].drop_nulls()]
            until = datetime.now(UTC) if aspects else erased.select(pl.col("erased").max()).item()
            reports += delete_replies(store, artifacts, ids, until)
        published = _published(known, withdrawn, erased, dry_run)
    notes = _notes(artifacts, aspects > 0 and erased.height > earlier.height)
    buckets = [store.artifacts.url] * bool(erased.height) + sorted(published.concerned - {store.folder.url})
    versioned = dict(_versioned(buckets))
    damage = _damage(unreadable, broken, dry_run)
    return Purged(
        withdrawn.articles.height,
        reports + aspects,
        sorted(published.remake),
        [*notes, *versioned.values(), *lost, *withdrawn.notes, *published.mail],
        [*withdrawn.ambiguous, *damage, *_in_jads(artifacts, files), *published.unreached.values()],
        sorted(set(withdrawn.records.filter(~IS_NOTICE)["file"])),
        erased.select(pl.col("erased").max()).item(),
        list(versioned),
        list(_described(withdrawn.articles.join(earlier, on="record", how="anti"))),
    )


def _described(articles: pl.DataFrame) -> Iterator[str]:
    for name, published, source, file in sorted(
        articles.select("id", "published", "source", "file").rows(), key=str
    ):
        known = (name, published and f"{published:%Y-%m-%d}", source)
        yield visible(f"{', '.join(filter(None, known))} in {file}")


def _catalogue(store: Store, artifacts: Sequence[Held]) -> tuple[list[Manifest], list[Held]]:
    """The entries that are intact but for pruned shards, and the damaged ones."""
    entries, broken, intact = [], [], dict[str, bool]()
    for held in (held for held in artifacts if held.stage == "ingest" and MANIFEST in held.files):
        refs = (
            [held.manifest.ref, *(shard.ref for shard in shards_of(held.manifest.ref))]
            if held.manifest
            else []
        )
        intact |= {
            ref.key: store.intact(ref) or is_pruned(store, ref) for ref in refs if ref.key not in intact
        }
        if held.manifest and all(intact[ref.key] for ref in refs):
            entries.append(held.manifest)
        else:
            broken.append(held)
    return entries, broken


def _erased_before(store: Store) -> tuple[pl.DataFrame, list[str]]:
    try:
        return erased_table(store), []
    except RunError:
        return NONE_ERASED, [
            f"{ERASED} was damaged, and is rebuilt from what the store holds. An erased article whose shard "
            "and notice are both gone comes back if its file is read again."
        ]


def _with_new(erased: pl.DataFrame, records: pl.DataFrame) -> pl.DataFrame:
    new = records.join(erased, on=["record", "file"], how="anti").with_columns(erased=datetime.now(UTC))
    return pl.concat([erased, new.select(erased.columns)])


def _published(
    known: Sequence[Destination], withdrawn: Withdrawn, erased: pl.DataFrame, dry_run: bool
) -> _Published:
    known = sorted(known, key=lambda destination: destination.listed)
    latest = {destination.out: destination for destination in known}
    published = _Published()
    for destination in known:
        wanted = wanted_in(destination, withdrawn, erased, latest=latest[destination.out] is destination)
        if wanted.notices.is_empty():
            continue
        try:
            if not dry_run:
                tidy(Folder(destination.out), wanted)
            found = traces(Folder(destination.out), wanted)
        except Exception as error:
            if not (is_storage_fault(error) or isinstance(error, InputError)):
                raise
            published.unreached[destination.out] = f"{destination.out} could not be checked: {error}."
            continue
        published.remake |= found.remake
        if wanted.own or found.remake:
            published.concerned.add(destination.out)
        if found.mailed:
            published.mail[
                f"E-mail cannot be recalled, and may show a withdrawn article: the editions of "
                f"{', '.join(map(str, found.mailed))}. {destination.out}/sent names their recipients."
            ] = None
    return published


def _versioned(urls: Sequence[str]) -> Iterator[tuple[str, str]]:
    for url in urls:
        kept = f"keeps old versions of the files in {url}"
        try:
            if keeps_old_versions(Folder(url)):
                yield url, f"The bucket {kept}, which may hold withdrawn text; expire those too."
        except OSError as error:
            needed = "s3:GetBucketVersioning and s3:ListBucketVersions"
            yield url, f"The bucket would not say whether it {kept} ({error}). Asking needs {needed}."


def _damage(destinations_: Sequence[str], entries: Sequence[Held], dry_run: bool) -> Iterator[str]:
    for url in destinations_:
        yield (
            f"{url} is damaged, so one run's notices and output are not known. "
            "Run that command again, which rewrites the file, or delete it."
        )
    for held in entries:
        yield (
            f"The store's copy of {file_of(held.manifest) if held.manifest else 'an input file'} was damaged and "
            f"{'would be' if dry_run else 'is'} deleted unchecked. Run a report on it, then purge again."
        )


def _in_jads(artifacts: Sequence[Held], files: set[str]) -> Iterator[str]:
    for held in artifacts:
        if held.stage == "jads-load" and held.manifest:
            data = held.manifest.settings.get("data", {})
            given = [absolute(data[split]) for split in ("train", "validation", "test") if data.get(split)]
            if read := sorted(file for file in files if is_among(file, given)):
                yield (
                    f"JADS has read {read[0]}, and its data and models in the store are not erased. "
                    "Delete them with `conspectus store prune --keep 0 --models`."
                )


def _notes(artifacts: Sequence[Held], aspects: bool) -> Iterator[str]:
    stages = {held.stage for held in artifacts}
    if aspects:
        yield "Output folders of `conspectus aspects` may still show a withdrawn article; run it again."
    if "read" in stages:
        yield "A withdrawal that only `conspectus aspects` has read does not count; run a report on its input first."
    if any(stage.stored in stages for stage in JADS):
        yield "JADS data and models are not purged; `conspectus store prune --keep 0 --models` empties the store."
