"""The output folder: one whole result with its run.json, or plainly unfinished."""

import json
import logging
import platform
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

from conspectus.errors import InputError
from conspectus.series.ownership import (
    EVALUATION,
    MEMORY_FILE,
    OPTIONAL,
    RECORD,
    UNFINISHED,
    Ledger,
    check_names,
    is_marked,
    ledger_of,
    refusal,
    remove_marked,
    set_aside,
    write_marked,
)
from conspectus.store.artifact import FORMAT, Ref, checksum
from conspectus.store.folder import Content, File, Folder
from conspectus.store.store import Store

_PACKAGES = ("conspectus", "prefect", "polars", "gensim", "scikit-learn", "spacy")

Say = Callable[[str], None]
_warn = logging.getLogger("conspectus").warning


def deliver(store: Store, ref: Ref, out: Folder, say: Say = _warn) -> bool:
    """Copy an artifact's files to the output folder. Returns whether any had to be written."""
    return write_files(out, ref.files, partial(store.file, ref), say)


def write_files(
    out: Folder, files: Mapping[str, str], read: Callable[[str], Content], say: Say = _warn
) -> bool:
    """Write those of the files, given with their checksums, that the folder lacks. Returns whether it lacked any.

    A user's own file of such a name is refused, and one of ours that was changed is kept under another name.
    """
    ledger = ledger_of(out)
    stale, left_over = differing(out, files), _left_over(out, files, ledger)
    if not stale and not left_over:
        return False
    check_names(out, ())
    stale.sort(key=lambda name: name not in ("report.json", "aspects.json"))
    edited = _edited(out, stale, read, ledger)
    with out.staged((name, read(name)) for name in stale) as put:
        for name in edited:
            copy = set_aside(out, name, out.read(name) or b"")
            say(f"{out.url}/{name} was changed after it was written, and is kept as {copy}.")
        replaces = bool(out.read(RECORD))
        out.remove(RECORD)
        # A bucket that refuses deletes could never lose the notice, so there a first result goes without.
        if replaces or out.read(UNFINISHED) or out.on_disk:
            out.write(UNFINISHED, ledger.notice(out, files))
        if "report.json" in stale and ledger.names("report.json"):
            remove_marked(out, EVALUATION)  # it has the old report's keywords
        for name in left_over:
            out.remove(name)
        try:
            put()
        except Exception:
            with suppress(OSError):
                for name in differing(out, files):
                    if out.fs.isfile(out.path(name)):
                        out.remove(name)
            raise
    return True


def _edited(out: Folder, stale: Sequence[str], read: Callable[[str], Content], ledger: Ledger) -> list[str]:
    """Those of the files to be replaced that somebody has changed. Files that were never ours are refused."""
    unknown = [name for name in stale if _is_unknown(out, name, ledger)]
    if unknown:  # another run may be writing here, and have listed them meanwhile
        ledger = ledger_of(out)
        unknown = [name for name in unknown if _is_unknown(out, name, ledger)]
    if foreign := [name for name in unknown if not ledger.names(name)]:
        raise refusal(out, foreign)
    # One that is the start of ours was only cut short.
    return [name for name in unknown if not _whole(read(name)).startswith(out.read(name) or b"")]


def _is_unknown(out: Folder, name: str, ledger: Ledger) -> bool:
    """Whether the file has content that we did not write. One that we did write is never read whole."""
    if out.checksum(name) in ledger.checksums.get(name, ()):
        return False
    return bool(held := out.read(name)) and not ledger.wrote(name, held or b"")


def _whole(content: Content) -> bytes:
    if isinstance(content, File):
        return content.read() or b""
    return content.read_bytes() if isinstance(content, Path) else content


def _left_over(out: Folder, files: Mapping[str, str], ledger: Ledger) -> list[str]:
    """The optional files of the report that is being replaced, unless somebody has changed them."""
    absent = [name for name in OPTIONAL if "report.json" in files and name not in files]
    return [name for name in absent if (held := out.read(name)) and ledger.wrote(name, held)]


def take_down(out: Folder) -> None:
    """Delete a report or an edition. The user's own files and changed ones stay, and the folder with them."""
    ledger = ledger_of(out)
    ours = [
        name
        for name in out.sizes()
        if name not in (RECORD, UNFINISHED)
        and (
            MEMORY_FILE.fullmatch(name.removeprefix("memory/"))
            or (name == EVALUATION and is_marked(name, out.read(name)))
            or ((ledger.names(name) or name in OPTIONAL) and ledger.wrote(name, out.read(name) or b""))
        )
    ]
    if ours:
        write_marked(out, UNFINISHED, ledger.notice(out, {}))
    remove_marked(out, RECORD)
    for name in ours:
        out.remove(name)
    remove_marked(out, UNFINISHED)
    for folder in (out / "memory", out):
        folder.remove_drafts()
        folder.remove_if_empty()


def differing(out: Folder, files: Mapping[str, str]) -> list[str]:
    """Which of the files, given with their checksums, are missing from the folder or changed."""
    return [name for name, sha in files.items() if (out.checksum(name) or checksum(b"")) != sha]


def write_record(out: Folder, content: Mapping[str, Any]) -> None:
    """Write run.json, which marks the folder as complete."""
    versions = {"python": platform.python_version()} | {name: version(name) for name in _PACKAGES}
    check_names(out, ())
    out.write(RECORD, stamped({"versions": versions, **content}))
    remove_marked(out, UNFINISHED)


def for_readers(settings: Mapping[str, Any]) -> dict[str, Any]:
    """The settings as a result records them: without recipients, feeds, which may hold keys, or an inner host."""
    private = {"nightly": "mail", "collect": "feeds", "assistant": "url"}
    return {
        name: {key: own for key, own in value.items() if key != private[name]} if name in private else value
        for name, value in settings.items()
    }


def write_json(folder: Folder, name: str, content: Mapping[str, Any]) -> None:
    write_marked(folder, name, stamped(content))


def stamped(content: Mapping[str, Any]) -> bytes:
    return json.dumps({"format": FORMAT, **content}, indent=1, default=str).encode()


def read_json(folder: Folder, name: str) -> dict[str, Any] | None:
    """A stamped JSON file, or None if it is missing or damaged."""
    try:
        content = json.loads(folder.read(name) or b"")
        found = content["format"]
    except (ValueError, KeyError, TypeError):
        return None
    if found != FORMAT:
        raise InputError(
            f"{folder.url}/{name} has format {found} and this release reads format {FORMAT}; upgrade Conspectus"
        )
    return content
