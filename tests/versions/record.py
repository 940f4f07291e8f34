"""What each stage made, in a form that is the same on every machine, and the verdict on a change in it."""

import hashlib
import io
import json
import math
import re
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

import numpy as np
import polars as pl
from pypdf import PdfReader

from conspectus.store.artifact import Manifest, fingerprint
from conspectus.store.store import Store

TOLERANCE = 5e-4
_DIGEST = re.compile(r"\b[0-9a-f]{32}(?:[0-9a-f]{32})?\b")
_DECIMAL = re.compile(r"-?\d+\.\d{3,}(?:e-?\d+)?")
_PACKED = {"keyword_vectors": "<f4", "groups": "<f8", "gists": "<f2", "vectors": "<f2"}
"""The tables that hold floats as bytes, whose last bits depend on the processor."""


def manifests(store: Store) -> list[Manifest]:
    files = sorted(Path(store.artifacts.url).glob("*/*/manifest.json"))
    return [Manifest.model_validate_json(file.read_bytes()) for file in files]


def summarize(store: Store, runs: Mapping[str, list[Manifest]], folder: Path) -> dict[str, dict]:
    """An entry for each `run/stage`. The input files lie in `folder`."""
    groups, makers = defaultdict(list), {}
    for run, made in runs.items():
        for manifest in made:
            ref = manifest.ref
            # Shards are keyed on their own content: they are what ingest makes.
            name = f"{run}/{'ingest' if ref.stage == 'shard' else ref.stage}"
            groups[name].append(manifest)
            for digest in (ref.key, ref.fingerprint, *ref.files.values()):
                makers.setdefault(digest, set()).add(name)

    def portable(text: str) -> str:
        """Without the folder, and without the digests that depend on Parquet's bytes."""
        return _DIGEST.sub(lambda found: "#" if found[0] in makers else found[0], text).replace(
            str(folder), ""
        )

    entries = {}
    for name, made in groups.items():
        keyed = [each for each in made if each.ref.stage != "shard"]
        given = {portable(json.dumps([each.inputs, each.settings], sort_keys=True)) for each in keyed}
        read = _DIGEST.findall(json.dumps([each.inputs for each in keyed]))
        outputs = sorted((_canonical(store, each, portable) for each in made), key=lambda output: output[0])
        floats = defaultdict(list)
        for _, own in outputs:
            for place, values in own.items():
                floats[place] += values
        entries[name] = {
            "version": keyed[0].version,
            "given": fingerprint(sorted(given))[:12],
            "digest": fingerprint([digest for digest, _ in outputs])[:12],
            "floats": {place: checksum(values) for place, values in sorted(floats.items())},
            "needs": sorted({maker for digest in read for maker in makers.get(digest, ())} - {name}),
        }
    return dict(sorted(entries.items()))


def checksum(values: list[float]) -> float:
    """Rounding before a digest would flip on a last digit, so floats get a sum that is compared with a tolerance."""
    weighted = (math.asinh(value) * (1 + at * 0.618034 % 1) for at, value in enumerate(values))
    return round(math.fsum(weighted) / math.sqrt(len(values)), 6)


def _canonical(store: Store, manifest: Manifest, portable) -> tuple[str, dict[str, list[float]]]:
    """The digest of all but the floats, and the floats by file, or by column in a table."""
    floats = defaultdict(list)

    def exact(value, file: str, field: str = ""):
        if isinstance(value, dict):
            return {key: exact(item, file, key) for key, item in sorted(value.items()) if key != "seconds"}
        if isinstance(value, list):
            return [exact(item, file, field) for item in value]
        if isinstance(value, float) and math.isfinite(value):
            floats[f"{file} {field}" if file.endswith(".parquet") else file].append(value)
            return "float"
        if isinstance(value, str):
            return _DECIMAL.sub(lambda found: exact(float(found[0]), file, field), portable(value))
        return value

    ref = manifest.ref
    content = {name: exact(_content(name, store.read(ref, name)), name) for name in ref.files}
    return fingerprint([content, exact(ref.meta, "meta")]), floats


def _content(name: str, content: bytes):
    if name.endswith(".parquet"):
        table = pl.read_parquet(content)
        rows = [{column: _unpacked(name, cell) for column, cell in row.items()} for row in table.to_dicts()]
        return [[[column, str(kind)] for column, kind in table.schema.items()], rows]
    if name.endswith(".json"):
        return json.loads(content)
    if name.endswith(".csv"):  # as text, a 0.701 that another processor rounds to 0.7 would be no float
        return re.sub(r"(?<=,)-?\d+\.\d+(?=,)", lambda found: f"{float(found[0]):.6f}", content.decode())
    if name.endswith(".pdf"):
        return ["".join(page.extract_text().split()) for page in PdfReader(io.BytesIO(content)).pages]
    try:
        return content.decode()
    except UnicodeDecodeError:
        return hashlib.sha256(content).hexdigest()


def _unpacked(file: str, cell):
    if not isinstance(cell, bytes):
        return cell
    table = re.sub(r"^memory_|(_\d+)?\.parquet$", "", file)
    if table in _PACKED:
        return np.frombuffer(cell, _PACKED[table]).tolist()
    return json.loads(cell) if table in ("telling", "headlines") else cell


def same_output(old: dict, new: dict) -> bool:
    return (
        old["digest"] == new["digest"]
        and old["floats"].keys() == new["floats"].keys()
        and all(abs(old["floats"][place] - value) <= TOLERANCE for place, value in new["floats"].items())
    )


def verdict(recorded: Mapping[str, dict], found: Mapping[str, dict]) -> tuple[list[str], list[str]]:
    """The stages that changed with nothing to change their key, and all whose entries are out of date."""
    both = recorded.keys() & found.keys()
    changed = {name for name in found if name not in both or not same_output(recorded[name], found[name])}
    blamed = [
        name
        for name in sorted(both & changed)
        if found[name]["version"] <= recorded[name]["version"]
        and found[name]["given"] == recorded[name]["given"]
        and not changed.intersection(found[name]["needs"])
    ]
    rekeyed = {
        n for n in both if any(found[n][field] != recorded[n][field] for field in ("version", "given"))
    }
    return blamed, sorted(changed | rekeyed | (recorded.keys() - both))


def renew(path: Path, recorded: Mapping[str, dict], found: Mapping[str, dict]) -> None:
    """A line for each stage. Those that still hold stay as they are, so that a diff shows only what changed."""
    _, stale = verdict(recorded, found)
    entries = {name: entry if name in stale else recorded[name] for name, entry in found.items()}
    lines = [
        f"{json.dumps(name)}: {json.dumps({field: entry[field] for field in entry if field != 'needs'})}"
        for name, entry in entries.items()
    ]
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n")
