"""Erasing the text of withdrawn articles from the store."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase

import polars as pl

from conspectus.archive.catalogue import commit_shard, shards_of
from conspectus.archive.destinations import destinations
from conspectus.archive.erased import erase, remember_erased
from conspectus.archive.ids import apply_revisions
from conspectus.editions.series import Series
from conspectus.errors import RunError
from conspectus.pipeline import ORDER
from conspectus.store.artifact import Job, Manifest, Output
from conspectus.store.folder import Folder
from conspectus.store.inventory import Held, inventory
from conspectus.store.runs import SILENCE, cleaning, records
from conspectus.store.store import Store


@dataclass(frozen=True)
class Purged:
    articles: int
    artifacts: int
    remake: list[str]
    """The published reports and editions that still show a withdrawn article."""


def purge(store: Store) -> Purged:
    """Blank withdrawn articles in the shards, and delete everything that was made from those shards."""
    with cleaning(store):
        if live := [run.id for run in records(store) if run.live]:
            raise RunError(
                f"run {live[0]} is using the store; purge when it has ended "
                f"(a killed run counts as ended after {SILENCE.seconds // 60} minutes)"
            )
        entries = [held.manifest for held in inventory(store) if held.stage == "ingest" and held.manifest]
        gone: dict[str, str] = {}
        remake: set[str] = set()
        known = sorted(destinations(store), key=lambda destination: destination.listed)
        # A notice that has since been taken back must erase nothing, so only a file's latest version counts.
        versions = {url: version for destination in known for url, version in destination.files.items()}
        current = [e for e in entries if versions.get(e.inputs["file"][0]) == " ".join(e.inputs["file"][1:])]
        # Ids mean something only within one archive, and many archives may share a store.
        for destination in known:
            notices = [entry for entry in current if entry.inputs["file"][0] in destination.files]
            withdrawn = _withdrawn(store, notices, [e for e in entries if _is_among(e, destination.inputs)])
            gone |= withdrawn
            remake.update(_still_showing(Folder(destination.out), set(withdrawn.values())))
        if not gone:
            return Purged(0, 0, [])
        remember_erased(store, gone)
        for entry in entries:
            _rewrite(store, entry, set(gone))
        return Purged(len(set(gone.values())), _delete_derived(store), sorted(remake))


def _is_among(entry: Manifest, inputs: Sequence[str]) -> bool:
    url = entry.inputs["file"][0]
    patterns = [pattern.removeprefix("file://").replace("**/", "*") for pattern in inputs]
    return any(
        url == at or url.startswith(f"{at}/") or fnmatchcase(url, at) or fnmatchcase(url, f"{at}/*")
        for at in patterns
    )


def _withdrawn(store: Store, notices: Sequence[Manifest], entries: Sequence[Manifest]) -> dict[str, str]:
    """The id of each record in the files `entries` that the files `notices` withdraw."""
    revised = [
        store.table(entry.ref, "revisions")
        for entry in notices
        if entry.ref.files and store.intact(entry.ref)
    ]
    if not revised:
        return {}
    revisions = pl.concat(revised)
    revisions = revisions.join(revisions.filter(pl.col("action") == "del"), on="id", how="semi")
    found: dict[str, str] = {}
    for shard in (shard for entry in entries for shard in shards_of(entry.ref)):
        if revisions.height and store.intact(shard.ref):
            rows = store.table(shard.ref, "articles", [*revisions.columns, "content"]).join(
                revisions, on="id", how="semi"
            )
            # The notice must be among the current revisions; one in an outdated file does not count.
            stale = (pl.col("action") == "del") & ~pl.col("record").is_in(revisions["record"].implode())
            judged = apply_revisions(rows.filter(~stale.fill_null(False)), revisions).filter(
                status="withdrawn"
            )
            found |= dict(judged.select("record", "id").rows())
    return found


def _still_showing(out: Folder, ids: set[str]) -> Iterator[str]:
    series = Series(out)
    for folder in [out, *(series.edition(day) for day, _ in series.editions())] if ids else []:
        if content := folder.read("articles.parquet"):
            shown = pl.read_parquet(content, columns=["id", "status"]).filter(pl.col("status") != "withdrawn")
            if shown["id"].str.replace(r"~[0-9a-f]{8}(~\d+)?$", "").is_in(list(ids)).any():
                yield folder.url


def _rewrite(store: Store, entry: Manifest, gone: set[str]) -> None:
    shards = shards_of(entry.ref)
    if not all(map(store.intact, [entry.ref, *(shard.ref for shard in shards)])):
        store.artifacts.remove(f"ingest/{entry.ref.key}")  # its file is read again when it is next needed
        return
    blanked = [
        shard
        if gone.isdisjoint(store.table(shard.ref, "articles", ["record"])["record"])
        else commit_shard(store, erase(store.table(shard.ref, "articles"), gone))
        for shard in shards
    ]
    if blanked != shards:
        output = Output(
            files={name: store.read(entry.ref, name) for name in entry.ref.files},
            meta=entry.ref.meta | {"shards": [shard.model_dump(mode="json") for shard in blanked]},
            items=entry.ref.items,
        )
        store.commit(Job("ingest", entry.version, entry.inputs, entry.settings), output, entry.ref.seconds)


def _delete_derived(store: Store) -> int:
    """Keep an artifact only if all that it was made from is still there: nothing else is known to be clean."""
    by_stage: dict[str, list[Held]] = {}
    for held in inventory(store):
        by_stage.setdefault(held.stage, []).append(held)
    entries = [held.manifest.ref for held in by_stage.get("ingest", ()) if held.manifest]
    clean = {entry.digest for entry in entries} | {
        shard.ref.digest for e in entries for shard in shards_of(e)
    }
    deleted = 0
    # What an edition hands on holds keywords, and cannot be traced to shards: it goes, and is copied in again.
    for held in (held for stage in ("shard", "previous", *ORDER[1:]) for held in by_stage.get(stage, ())):
        if (
            held.manifest
            and _sources(held.manifest) <= clean
            and len(held.files) == len(held.manifest.ref.files) + 1
        ):
            clean.add(held.manifest.digest)
        else:
            store.artifacts.remove(held.name)
            deleted += 1
    return deleted


def _sources(manifest: Manifest) -> set[str]:
    if manifest.ref.stage == "shard":
        return {manifest.digest}
    return {digest for name, digests in manifest.inputs.items() if name != "part" for digest in digests}
