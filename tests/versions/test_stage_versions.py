"""A stage whose output changes must raise its version, or stores would go on serving the old output."""

import json
import os
import zlib
from pathlib import Path

import numpy as np
import polars as pl
import pytest

from conspectus.pipeline import advance
from conspectus.settings import Settings
from conspectus.settings.load import load_settings
from conspectus.store.artifact import Job, Output
from conspectus.store.store import Store
from tests import newsroom
from tests.versions.record import manifests, renew, summarize, verdict

RENEW = "CONSPECTUS_RENEW=1 pytest tests/versions"


def check(path: Path, found: dict, *, renewing: bool) -> None:
    recorded = json.loads(path.read_text()) if path.exists() else {}
    blamed, stale = verdict(recorded, found)
    assert not blamed, f"Same input, other output: raise the version of {', '.join(blamed)}, then run {RENEW}"
    if renewing:
        renew(path, recorded, found)
    else:
        assert not stale, f"{path.name} is out of date for {', '.join(stale)}: run {RENEW}"


def check_record(name: str, found: dict) -> None:
    check(Path(__file__).with_name(name), found, renewing=os.environ.get("CONSPECTUS_RENEW") == "1")


def written(path: Path, rows: list[dict]) -> list[str]:
    """A file is known by its size and time, so here its time follows from its content."""
    stamp = zlib.crc32(newsroom.write(path, rows).read_bytes()) // 4
    os.utime(path, (stamp, stamp))
    return [str(path)]


def test_report_stages(tmp_path):
    store, rows, runs = Store(tmp_path / "store"), newsroom.articles(), {}

    def keep(run: str) -> None:
        earlier = {manifest.ref.key for made in runs.values() for manifest in made}
        runs[run] = [manifest for manifest in manifests(store) if manifest.ref.key not in earlier]

    first = written(tmp_path / "first.jsonl", rows[:55])
    advance(store, first, Settings())
    keep("report")

    refs = [manifest.ref for manifest in runs["report"]]
    memory = {name: store.read(ref, name) for ref in refs for name in ref.files if name.startswith("memory_")}
    job = Job("previous", 1, {"edition": [ref.fingerprint for ref in refs]})
    previous = store.commit(job, Output(files=memory, meta={"date": rows[54]["published"][:10]}))
    advance(store, written(tmp_path / "second.jsonl", rows[10:]), Settings(), previous=previous)
    keep("edition")

    advance(store, first, load_settings(Settings, "paper", []))
    keep("paper")
    check_record("report.json", summarize(store, runs, tmp_path))


def test_aspects_stages(tmp_path, prefect_server):
    from flows.aspects import aspects

    leads = [{"id": row["id"], "text": row["text"].partition("\n")[0]} for row in newsroom.articles()]
    aspects(written(tmp_path / "leads.jsonl", leads), str(tmp_path / "out"), str(tmp_path / "store"))
    store = Store(tmp_path / "store")
    check_record("aspects.json", summarize(store, {"aspects": manifests(store)}, tmp_path))


@pytest.fixture
def toy(tmp_path_factory):
    """The entries of two stages, of which `shout` reads `score`."""

    def entries(word="ferry", scores=(0.5, 0.25), version=1, ending="!", seed=0):
        folder = tmp_path_factory.mktemp("toy")
        store, table = Store(folder), pl.DataFrame({"word": [word, "pier"], "score": scores})
        scored = store.commit(Job("score", version, {}, {"seed": seed}), Output(tables={"words": table}))
        store.commit(Job("shout", 1, {"score": [scored.fingerprint]}), Output(meta={"said": word + ending}))
        return summarize(store, {"toy": manifests(store)}, folder)

    return entries


@pytest.mark.parametrize(
    ("change", "blamed", "stale"),
    [
        ({"scores": (0.4999999, 0.2500001)}, [], []),
        ({"scores": (0.5, 0.251)}, ["toy/score"], ["toy/score"]),
        ({"scores": (0.25, 0.5)}, ["toy/score"], ["toy/score"]),
        ({"word": "boat"}, ["toy/score"], ["toy/score", "toy/shout"]),
        ({"ending": "?"}, ["toy/shout"], ["toy/shout"]),
        ({"word": "boat", "version": 2}, [], ["toy/score", "toy/shout"]),
        ({"word": "boat", "seed": 1}, [], ["toy/score", "toy/shout"]),
        ({"version": 2}, [], ["toy/score"]),
    ],
)
def test_only_a_stage_with_the_same_key_is_blamed(toy, change, blamed, stale):
    assert verdict(toy(), toy(**change)) == (blamed, stale)


def test_the_record_is_renewed_only_with_a_raised_version(toy, tmp_path):
    path = tmp_path / "toy.json"
    check(path, toy(), renewing=True)
    before = path.read_text()
    with pytest.raises(AssertionError, match="raise the version of toy/score,"):
        check(path, toy("boat"), renewing=True)
    with pytest.raises(AssertionError, match="out of date"):
        check(path, toy("boat", version=2), renewing=False)
    assert path.read_text() == before
    check(path, toy("boat", version=2), renewing=True)
    check(path, toy("boat", version=2), renewing=False)


@pytest.mark.parametrize(("second", "blamed"), [(0.7001, []), (0.8, ["toy/fit"])])
def test_floats_in_bytes_and_in_a_csv_file_have_the_same_tolerance(tmp_path, second, blamed):
    def entries(fit):
        store = Store(tmp_path / str(fit))
        vectors = pl.DataFrame({"value": [np.array([0.5, fit], "<f4").tobytes()]})
        made = Output(tables={"memory_keyword_vectors": vectors}, files={"a.csv": f"a,{fit},b".encode()})
        store.commit(Job("fit", 1, {}), made)
        return summarize(store, {"toy": manifests(store)}, tmp_path)

    assert verdict(entries(0.7), entries(second))[0] == blamed
