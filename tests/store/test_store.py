import errno
import json
from datetime import timedelta
from pathlib import Path

import polars as pl
import pytest

from conspectus.engine.stage import Known, Stage
from conspectus.erasure.prune import prune
from conspectus.erasure.purge import purge
from conspectus.errors import InputError, RunError
from conspectus.settings import Settings
from conspectus.store.artifact import Job, Output
from conspectus.store.inventory import inventory
from conspectus.store.io_errors import may_pass
from conspectus.store.runs import RunRecord, claim, running
from conspectus.store.store import Store

JOB = Job("topics", 1, {"dedupe": ["abc"]}, {"k": 5})
OUTPUT = Output(tables={"rows": pl.DataFrame({"n": [1, 2]})}, files={"note.txt": b"hello"}, meta={"n": 2})


@pytest.fixture
def store(tmp_path):
    store = Store(tmp_path)
    store.create()
    return store


def test_what_is_committed_is_found_and_stamped(store, tmp_path):
    assert store.verified(JOB) is None
    ref = store.commit(JOB, OUTPUT)
    assert store.verified(JOB) == ref
    assert store.table(ref, "rows")["n"].to_list() == [1, 2]
    assert {json.loads(file.read_text())["format"] for file in tmp_path.rglob("*.json")} == {1}
    assert pl.read_parquet_metadata(next(tmp_path.rglob("*.parquet")))["conspectus_format"] == "1"


def test_a_change_of_one_byte_or_of_the_manifest_is_a_miss(store, tmp_path):
    store.commit(JOB, OUTPUT)
    next(tmp_path.rglob("*note.txt")).write_bytes(b"jello")
    assert store.verified(JOB) is None
    store.commit(JOB, OUTPUT)
    manifest = next(tmp_path.rglob("manifest.json"))
    manifest.write_text(manifest.read_text().replace('"n":2', '"n":3'))
    assert store.verified(JOB) is None


def test_a_second_writer_of_a_key_leaves_the_first_ones_data(store):
    first = store.commit(JOB, OUTPUT)
    store.commit(JOB, Output(files={"note.txt": b"other"}))
    assert store.read(first, "note.txt") == b"hello"


def test_a_later_format_is_refused(store, tmp_path):
    (tmp_path / "store.json").write_text('{"format": 2}')
    with pytest.raises(InputError, match="store format 2"):
        store.create()


def test_a_stage_cannot_read_a_setting_that_is_not_in_its_key(store):
    stage = Stage(
        "x", 1, (), ("topics.k",), lambda _, settings: Output(items=settings.topics.k + settings.seed)
    )
    [plain], [seeded] = (stage.works(Known({}, {}, {}), Settings(seed=seed)) for seed in (0, 1))
    assert plain.job.key == seeded.job.key
    with pytest.raises(AttributeError, match="seed"):
        stage.run(store, {}, Settings())


def test_prune_keeps_what_is_recent_or_claimed_by_a_live_run(store):
    other = Job("topics", 1, {}, {"k": 6})
    store.commit(JOB, OUTPUT)
    store.commit(other, OUTPUT)
    assert prune(store, timedelta(days=1)) == []
    with running(store, RunRecord(id="busy")):
        claim(store, "busy", [JOB])
        assert [held.key for held in prune(store, timedelta(0))] == [other.key]
        assert store.verified(JOB)
        with pytest.raises(RunError, match="run busy is using the store"):
            purge(store)
    prune(store, timedelta(0))
    assert inventory(store) == []


def test_prune_takes_trained_models_and_checkpoints_only_on_request(store):
    for stage in ("jads-mix", "jads-pre-train", "jads-train", "jads-checkpoint"):
        store.commit(Job(stage, 1), OUTPUT)
    assert [held.stage for held in prune(store, timedelta(0))] == ["jads-mix"]
    assert len(prune(store, timedelta(0), models=True)) == 3


@pytest.mark.parametrize(
    ("error", "retried"),
    [
        (ConnectionResetError(), True),
        (OSError(errno.EIO, "I/O error"), True),
        (OSError(errno.ENOSPC, "full"), False),
        (PermissionError(), False),
        (InputError("bad"), False),
        (KeyError("defect"), False),
    ],
)
def test_only_passing_storage_faults_are_retried(error, retried):
    assert may_pass(error) is retried


@pytest.mark.parametrize("on_disk", [True, False])
def test_an_unchanged_file_outlives_the_artifact_that_it_came_from(tmp_path, on_disk):
    store = Store(tmp_path if on_disk else f"memory://{tmp_path.name}")
    first, job = store.commit(JOB, OUTPUT), Job("publish", 1)
    for _ in range(2):
        second = store.commit(job, Output(unchanged={"note.txt": first}))
        assert second.files == {"note.txt": first.files["note.txt"]}
    store.artifacts.remove(f"topics/{first.key}")
    assert store.verified(job) == second and store.read(second, "note.txt") == b"hello"


def test_a_disk_keeps_an_unchanged_file_once(store):
    first = store.commit(JOB, OUTPUT)
    second = store.commit(Job("publish", 1), Output(unchanged={"note.txt": first}))
    assert Path(store.path(first, "note.txt")).samefile(store.path(second, "note.txt"))
