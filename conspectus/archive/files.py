"""Turning the INPUT arguments into a list of files, without opening any."""

from collections.abc import Sequence
from glob import has_magic
from typing import Any

from fsspec.implementations.local import LocalFileSystem
from pydantic import BaseModel

from conspectus.errors import InputError
from conspectus.store.folder import absolute, filesystem

# Left behind by file managers, office programs and unfinished downloads.
_LITTER_PREFIXES = (".", "~$", "__MACOSX", "_SUCCESS", "Thumbs.db", "desktop.ini")
_LITTER_SUFFIXES = (".tmp", ".part", ".crdownload")


class InputFile(BaseModel, frozen=True):
    url: str
    size: int
    stamp: str
    """The ETag or modification time: with the size, it tells whether the file has changed."""


def list_files(inputs: Sequence[str], *, skip: Sequence[str] = ()) -> list[InputFile]:
    """Every file that the paths, folders, globs and URLs name, once each. `skip` names folders to leave out."""
    if not inputs:
        raise InputError("no input was given; name a file, folder, glob or URL")
    files: dict[str, InputFile] = {}
    for given in inputs:
        url = absolute(given)
        inside = tuple(f"{absolute(folder)}/" for folder in skip if not f"{url}/".startswith(f"{folder}/"))
        found = [file for file in _expand(url) if not file.url.startswith(inside)]
        if not found:
            raise InputError(f"{given}: no such file, or no files in it; check the path")
        files |= {file.url: file for file in found}
    return [files[url] for url in sorted(files)]


def is_litter(relative_path: str) -> bool:
    """Whether a file found in a folder or archive is no part of the user's data."""
    parts = relative_path.split("/")
    return any(part.startswith(_LITTER_PREFIXES) for part in parts) or parts[-1].endswith(_LITTER_SUFFIXES)


def _expand(url: str) -> list[InputFile]:
    fs, path = filesystem(url)
    local = isinstance(fs, LocalFileSystem)
    if fs.isfile(path):
        found = {path: fs.info(path)}
    else:
        matches = fs.glob(path, detail=True) if has_magic(path) and not fs.isdir(path) else None
        found = {}
        for root, info in ({path: {"type": "directory"}} if matches is None else matches).items():
            if info["type"] == "directory":
                below = fs.find(root, detail=True)
                found |= {name: i for name, i in below.items() if not is_litter(name[len(root) + 1 :])}
            elif not is_litter(root.rsplit("/", 1)[-1]):
                found[root] = info
    # A listing describes a link, not the file behind it.
    found = {name: fs.info(name) if info.get("islink") else info for name, info in found.items()}
    return [
        InputFile(
            url=name if local else fs.unstrip_protocol(name), size=info["size"] or 0, stamp=_stamp(info)
        )
        for name, info in found.items()
        if info["type"] == "file" and not name.endswith("/")
    ]


def _stamp(info: dict[str, Any]) -> str:
    return str(info.get("ETag") or info.get("mtime") or info.get("LastModified") or info.get("created") or "")
