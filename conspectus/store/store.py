"""The store: verified, content-keyed artifacts in a folder or on S3."""

import io
import json
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

import polars as pl
from pydantic import ValidationError

from conspectus.errors import InputError
from conspectus.store.artifact import FORMAT, Job, Manifest, Output, Ref, checksum
from conspectus.store.folder import File, Folder

MANIFEST = "manifest.json"
STAMP = {"conspectus_format": str(FORMAT)}
"""The metadata of every Parquet file."""
_TEXT_PAGE = 32_768
"""Bytes. Only the pages that hold a wanted record are unpacked, so a few texts cost far less than their shard."""
_SPARSE = 10
"""If more than one record in so many is wanted, picking them out while reading is slower than afterwards."""


def parquet_bytes(table: pl.DataFrame) -> bytes:
    """A table as Parquet, stamped with the format version."""
    buffer = io.BytesIO()
    page = _TEXT_PAGE if {"record", "text"} <= set(table.columns) else None
    table.rechunk().write_parquet(buffer, data_page_size=page, metadata=STAMP)
    return buffer.getvalue()


class Store:
    """Artifacts under `artifacts/<stage>/<key>/`. Any number of runs may share one."""

    def __init__(self, url: str | Path) -> None:
        self.folder = Folder(url)
        self.artifacts = self.folder / "artifacts"

    def check_format(self) -> bool:
        """Whether the store exists. One written by a later release is refused."""
        stamp = self.folder.read("store.json")
        try:
            found = json.loads(stamp or b"")["format"]
        except (ValueError, KeyError, TypeError):
            return False
        if found != FORMAT:
            raise InputError(
                f"{self.folder.url} has store format {found} and this release reads format {FORMAT}; "
                "upgrade Conspectus or name another --store"
            )
        return True

    def create(self) -> None:
        """Stamp a new store; leave an existing one as it is."""
        if not self.check_format():
            self.folder.write("store.json", json.dumps({"format": FORMAT}).encode())

    def manifest(self, stage: str, key: str) -> Manifest | None:
        try:
            manifest = Manifest.model_validate_json(self.artifacts.read(f"{stage}/{key}/{MANIFEST}") or b"")
        except ValidationError:
            return None
        return manifest if manifest.fingerprint == manifest.ref.fingerprint else None

    def intact(self, ref: Ref) -> bool:
        """Whether every file of the artifact is there and unchanged."""
        return all(self.artifacts.checksum(_place(ref, name)) == sha for name, sha in ref.files.items())

    def verified(self, job: Job) -> Ref | None:
        """The job's artifact, unless it is missing or damaged."""
        manifest = self.manifest(job.stage, job.key)
        return manifest.ref if manifest and self.intact(manifest.ref) else None

    def compute(self, job: Job, make: Callable[[], Output]) -> Ref:
        """Make the job's output, time it and commit it."""
        start = time.perf_counter()
        output = make()
        return self.commit(job, output, time.perf_counter() - start)

    def commit(self, job: Job, output: Output, seconds: float = 0.0) -> Ref:
        """Write the data, then the manifest."""
        files = {
            f"{name}.parquet": parquet_bytes(table) for name, table in output.tables.items()
        } | output.files
        checksums = {name: checksum(content) for name, content in files.items()}
        checksums |= {name: holder.files[name] for name, holder in output.unchanged.items()}
        ref = Ref(
            stage=job.stage,
            key=job.key,
            files=dict(sorted(checksums.items())),
            meta=json.loads(json.dumps(output.meta, default=str, allow_nan=False)),
            items=output.items,
            seconds=round(seconds, 3),
        )
        for name, content in files.items():
            self.artifacts.write(_place(ref, name), content)
        for name, holder in output.unchanged.items():
            self._share(name, holder, ref)
        manifest = Manifest(
            ref=ref,
            digest=ref.fingerprint,
            created=datetime.now(UTC),
            version=job.version,
            inputs=job.inputs,
            settings=job.settings,
        )
        self.artifacts.write(
            f"{job.stage}/{job.key}/{MANIFEST}", manifest.model_dump_json(by_alias=True).encode()
        )
        return ref

    def _share(self, name: str, holder: Ref, ref: Ref) -> None:
        """Give `ref` the holder's file. A disk that has hard links keeps it only once."""
        if self.artifacts.on_disk:
            with suppress(OSError):
                (link := Path(self.path(ref, name))).parent.mkdir(parents=True, exist_ok=True)
                link.hardlink_to(self.path(holder, name))
                return
        self.artifacts.write(_place(ref, name), self.file(holder, name))

    def file(self, ref: Ref, name: str) -> File:
        return File(self.artifacts, _place(ref, name))

    def read(self, ref: Ref, name: str) -> bytes:
        return self.artifacts.fs.cat_file(self.path(ref, name))

    def path(self, ref: Ref, name: str) -> str:
        """Where one of the artifact's files lies in `artifacts.fs`."""
        return self.artifacts.path(_place(ref, name))

    def table(
        self, ref: Ref, name: str, columns: Sequence[str] | None = None, records: pl.Series | None = None
    ) -> pl.DataFrame:
        """All its rows, or those of the `records`, for which `record` must be among the columns."""
        file = f"{name}.parquet"
        source = self.path(ref, file) if self.artifacts.on_disk else self.read(ref, file)
        rows = pl.scan_parquet(source, glob=False, use_statistics=False).select(columns or pl.all())
        if records is None:
            return rows.collect()
        if records.is_empty():
            return rows.head(0).collect()
        wanted = pl.col("record").is_in(records.implode())
        is_sparse = len(records) * _SPARSE < ref.items
        return rows.filter(wanted).collect() if is_sparse else rows.collect().filter(wanted)

    def fetch(self, ref: Ref, folder: Path) -> None:
        """Copy the artifact's files to a local folder, under their own names."""
        for name in ref.files:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            self.file(ref, name).copy_to(folder / name)


def _place(ref: Ref, name: str) -> str:
    # The checksum in the name keeps two runs that compute one key from overwriting each other's data.
    return f"{ref.stage}/{ref.key}/{ref.files[name][:12]}-{name}"
