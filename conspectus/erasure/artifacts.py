"""Blanking records in the shards, and deleting every artifact that may have been made from them."""

from collections.abc import Iterable, Sequence
from datetime import datetime

import polars as pl

from conspectus.assistant.consultant import REPLY
from conspectus.earlier_releases import table_fingerprints
from conspectus.erasure.pruned_shards import is_pruned, records_in
from conspectus.inputs.archive.catalogue import commit_shard, shards_of
from conspectus.inputs.archive.erased import IS_ERASED, erase
from conspectus.inputs.archive.kept_notices import NOTICES
from conspectus.inputs.cleaning.plain_text import visible
from conspectus.pipelines.ask import INDEXING
from conspectus.pipelines.aspects import ASPECTS, ASSISTED_ASPECTS
from conspectus.pipelines.compare import COMPARING
from conspectus.pipelines.report.graph import ASSISTED
from conspectus.pipelines.sweep import SWEEP
from conspectus.questions.contents import CONTENTS
from conspectus.store.artifact import Job, Manifest, Output, Ref
from conspectus.store.inventory import Held, inventory
from conspectus.store.store import Store

# What an edition hands on holds keywords, and cannot be traced to shards: it goes, and is copied in again.
_FROM_SHARDS = (
    "shard",
    "previous",
    *dict.fromkeys(stage.stored for stage in (*ASSISTED, *SWEEP, *INDEXING, *COMPARING) if stage.needs),
    CONTENTS,
)


def blank(store: Store, entry: Manifest, gone: set[str]) -> None:
    """Point a file's entry at shards without the records' words. A pruned one is blanked if it is read again."""

    def holds(shard: Ref) -> bool:
        records = records_in(store, shard).filter(~IS_ERASED)["record"]
        return not gone.isdisjoint(records) and not is_pruned(store, shard)

    shards = shards_of(entry.ref)
    blanked = [
        commit_shard(store, erase(store.table(shard.ref, "articles"), gone)) if holds(shard.ref) else shard
        for shard in shards
    ]
    if blanked != shards:
        output = Output(
            files={name: store.read(entry.ref, name) for name in entry.ref.files},
            meta=entry.ref.meta | {"shards": [shard.model_dump(mode="json") for shard in blanked]},
            items=entry.ref.items,
        )
        store.commit(Job("ingest", entry.version, entry.inputs, entry.settings), output, entry.ref.seconds)


def delete_derived(store: Store) -> int:
    artifacts = inventory(store)
    entries = [held.manifest.ref for held in artifacts if held.stage in ("ingest", NOTICES) and held.manifest]
    shards = [shard.ref for entry in entries for shard in shards_of(entry) if not is_pruned(store, shard.ref)]
    return _delete_untraced(store, artifacts, _FROM_SHARDS, {ref.fingerprint for ref in (*entries, *shards)})


def delete_aspects(store: Store, artifacts: Sequence[Held], files: set[str], ids: set[str]) -> int:
    """Aspects read files by rules of their own, so one of the `files` or `ids` is enough to condemn a reading."""
    clean = set()
    for read in (held.manifest for held in artifacts if held.stage == "read" and held.manifest):
        if files.isdisjoint(read.inputs) and store.intact(read.ref):
            named = store.table(read.ref, "rows", ["id", "text"]).filter(pl.col("text") != "")["id"]
            if ids.isdisjoint(named) and ids.isdisjoint(named.str.replace(r"~\d+$", "")):
                clean |= {read.fingerprint, *table_fingerprints(read.ref.files)}
    return _delete_untraced(store, artifacts, (stage.stored for stage in ASSISTED_ASPECTS), clean)


def delete_replies(store: Store, artifacts: Sequence[Held], ids: Iterable[str], until: datetime) -> int:
    """The assistant's replies to requests that quoted these articles.

    Those on aspects name none, so all go that were made `until` then.
    """
    gone = {visible(key).partition("~")[0] for key in ids}

    def is_doomed(manifest: Manifest) -> bool:
        quoted = manifest.ref.meta["articles"]
        if quoted is None:
            return manifest.created <= until
        return any(visible(key).partition("~")[0] in gone for key in quoted)

    doomed = [
        held for held in artifacts if held.stage == REPLY and (not held.manifest or is_doomed(held.manifest))
    ]
    for held in doomed:
        store.artifacts.remove(held.name)
    return len(doomed)


def _delete_untraced(store: Store, artifacts: Sequence[Held], stages: Iterable[str], clean: set[str]) -> int:
    """Keep an artifact only if all that it was made from is `clean`, or is kept in an earlier one of `stages`."""
    deleted = 0
    for held in (held for stage in stages for held in artifacts if held.stage == stage):
        if (
            held.manifest
            and _sources(held.manifest) <= clean
            and len(held.files) == len(held.manifest.ref.files) + 1
        ):
            clean |= {held.manifest.fingerprint, *_parts(held.manifest.ref)}
        else:
            store.artifacts.remove(held.name)
            deleted += 1
    return deleted


def _parts(ref: Ref) -> Iterable[str]:
    """The fingerprints under which stages that need only some of its tables know an artifact."""
    for stage in (*SWEEP, *ASPECTS):
        tables = [need.partition(".")[2] for need in stage.needs if need.startswith(f"{ref.stage}.")]
        if tables and all(f"{table}.parquet" in ref.files for table in tables):
            yield ref.only(tables).fingerprint


def _sources(manifest: Manifest) -> set[str]:
    if manifest.ref.stage in ("shard", "read"):
        return {manifest.fingerprint}
    return {source for name, sources in manifest.inputs.items() if name != "part" for source in sources}
