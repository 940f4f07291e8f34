"""A folder on disk or at an fsspec URL, whose files are replaced whole."""

import hashlib
import os
import re
import shutil
import tempfile
import uuid
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import IO, Any

import fsspec
from fsspec.implementations.local import LocalFileSystem

from conspectus.errors import InputError
from conspectus.store.content_types import content_type
from conspectus.store.tree import Tree

_DRAFT = re.compile(r"\..+\.[0-9a-f]{32}\.tmp")
_CREDENTIALS = re.compile(r"://[^/@:]*:[^@]*@|\?\w[\w-]*=")


@dataclass(frozen=True)
class File:
    """A file in a folder, which may be too large to hold in memory."""

    folder: "Folder"
    name: str

    def read(self) -> bytes | None:
        return self.folder.read(self.name)

    def copy_to(self, path: Path) -> None:
        self.folder.fs.get_file(self.folder.path(self.name), str(path))

    @contextmanager
    def local(self) -> Iterator[Path]:
        """The file on a disk, for which it may have to be downloaded."""
        if self.folder.on_disk:
            yield Path(self.folder.path(self.name))
            return
        with tempfile.TemporaryDirectory(prefix="conspectus-") as scratch:
            self.copy_to(path := Path(scratch, "download"))
            yield path


Content = bytes | Path | File
"""What a file is to hold, or a local or another file that holds it."""
Files = Iterable[tuple[str, Content]]


def absolute(location: str | Path) -> str:
    """A URL as it is, or a path made absolute: workers run in other folders."""
    text = str(location)
    if "://" not in text:
        return os.path.abspath(Path(text).expanduser())  # noqa: PTH100 (resolve() would follow links)
    if _CREDENTIALS.search(text):
        raise InputError(
            f"a {text.split('://')[0]}:// URL holds a password or a query, which would be logged; "
            "put credentials in the environment instead"
        )
    return text.rstrip("/")


def filesystem(url: str) -> tuple[fsspec.AbstractFileSystem, str]:
    """The file system behind a path or URL, and the path within it."""
    protocol, is_url, rest = url.partition("://")
    if protocol.lower() in ("http", "https"):
        from conspectus.store.web import WebFileSystem

        return WebFileSystem(), url
    try:
        # A cached listing would hide what other workers write and delete.
        if is_url and "::" in url and ("::" in protocol or "://" in rest):
            return fsspec.url_to_fs(url, use_listings_cache=False)
        # fsspec takes any "::" for a chain of file systems, even within a name.
        fs, _ = fsspec.url_to_fs(url.partition("::")[0] if is_url else "/", use_listings_cache=False)
        return fs, fs._strip_protocol(url)
    except (ValueError, ImportError) as error:
        raise InputError(f"{url}: {error}") from None


class Folder:
    """Files by their names relative to one path or URL."""

    def __init__(self, url: str | Path) -> None:
        self.url = absolute(url)

    def __truediv__(self, name: str) -> "Folder":
        return Folder(f"{self.url}/{name}")

    def __reduce__(self) -> tuple[Any, ...]:
        return Folder, (self.url,)

    @cached_property
    def _opened(self) -> tuple[fsspec.AbstractFileSystem, str]:
        return filesystem(self.url)

    @property
    def fs(self) -> fsspec.AbstractFileSystem:
        return self._opened[0]

    @property
    def on_disk(self) -> bool:
        return isinstance(self.fs, LocalFileSystem)

    def path(self, name: str = "") -> str:
        return f"{self._opened[1]}/{name}".rstrip("/")

    def open(self, name: str) -> IO[bytes]:
        return self.fs.open(self.path(name), "rb")

    def read(self, name: str) -> bytes | None:
        """A file's content, or None if there is no such file."""
        try:
            return self.fs.cat_file(self.path(name))
        except (FileNotFoundError, NotADirectoryError):
            return None

    def checksum(self, name: str) -> str | None:
        """A file's SHA-256, or None if there is no such file."""
        try:
            with self.open(name) as file:
                return hashlib.file_digest(file, "sha256").hexdigest()  # type: ignore[call-overload]
        except (FileNotFoundError, NotADirectoryError):
            return None

    def write(self, name: str, content: Content) -> None:
        """Replace a file, so that a reader sees all of the old content or all of the new."""
        with self.staged([(name, content)]) as put:
            put()

    @contextmanager
    def staged(self, files: Files) -> Iterator[Callable[[], None]]:
        """Gives the function that puts the files in place. On a disk they are written first, and then only renamed."""
        if not self.on_disk:
            yield partial(self._upload, files)
            return
        drafts: dict[Path, Path] = {}

        def rename() -> None:
            for target, draft in drafts.items():
                draft.replace(target)

        try:
            for name, content in files:
                target = Path(self.path(name))
                target.parent.mkdir(parents=True, exist_ok=True)
                draft = drafts[target] = target.with_name(f".{target.name}.{uuid.uuid4().hex}.tmp")
                if isinstance(content, Path):
                    shutil.copyfile(content, draft)
                elif isinstance(content, File):
                    content.copy_to(draft)
                else:
                    draft.write_bytes(content)
            yield rename
        finally:
            for draft in drafts.values():
                draft.unlink(missing_ok=True)

    def _upload(self, files: Files) -> None:
        for name, content in files:
            headers = {"ContentType": content_type(name)} if "s3" in self.fs.protocol else {}
            if isinstance(content, Path):
                self.fs.put_file(str(content), self.path(name), **headers)
            elif isinstance(content, File):
                with content.local() as path:
                    self.fs.put_file(str(path), self.path(name), **headers)
            else:
                self.fs.pipe_file(self.path(name), content, **headers)

    def names(self) -> list[str]:
        """The files and folders directly inside."""
        try:
            return sorted(
                path.rstrip("/").rsplit("/", 1)[-1] for path in self.fs.ls(self.path(), detail=False)
            )
        except (FileNotFoundError, NotADirectoryError):
            return []

    def sizes(self) -> dict[str, int]:
        """The size of every file at any depth."""
        return {path[len(self.path()) + 1 :]: info["size"] for path, info in Tree(self.fs).files(self.path())}

    def remove(self, name: str = "") -> None:
        """Delete a file or a whole folder, if it is there."""
        path = self.path(name)
        if self.on_disk:
            # The second try is for a file that another run just deleted.
            for _ in range(2):
                with suppress(FileNotFoundError):
                    self.fs.rm(path, recursive=True)
            return
        # Key by key: `rm` takes a path for a pattern, and a bucket's top for leave to delete the bucket.
        # The second try is for a file that another run just wrote.
        for _ in range(2):
            if not (keys := self.fs.find(path)):
                return
            for key in keys:
                with suppress(FileNotFoundError, PermissionError):
                    self.fs.rm_file(key)
        if left := self.fs.find(path):
            raise PermissionError(
                f"{self.fs.unstrip_protocol(left[0])} is still there after it was deleted; "
                "check that these credentials may delete (s3:DeleteObject)"
            )

    def remove_if_empty(self) -> None:
        """Only a disk has empty folders."""
        if self.on_disk:
            with suppress(OSError):
                self.fs.rmdir(self.path())

    def remove_drafts(self) -> None:
        """Delete the half-written files of a killed run. No run may be writing here."""
        for name in filter(_DRAFT.fullmatch, self.names()):
            self.remove(name)
