"""A series that is pruned keeps the text of its window, and still keeps purge's promises."""

import json
import random
import uuid
from datetime import UTC, date, datetime, timedelta
from string import ascii_lowercase

import pytest

from conspectus import pipeline
from conspectus.engine.plan import look_ahead
from conspectus.engine.run import Run
from conspectus.engine.walk import Walk
from conspectus.erasure.prune import prunable, prune
from conspectus.erasure.purge import purge
from conspectus.inputs.archive import shards
from conspectus.inputs.archive.files import list_files
from conspectus.pipelines.report.graph import REPORT
from conspectus.settings import Settings
from conspectus.store.artifact import Job, Output
from conspectus.store.inventory import damaged, inventory
from conspectus.store.runs import RunRecord, claim, running
from conspectus.store.store import Store
from tests import newsroom
from tests.erasure.search import holding

WINDOW, A_DAY = 2, 4


def day(n):
    return str(date(2025, 3, 1) + timedelta(n))


def articles(n, form="story-{}-{}"):
    """Each has a word of its own, and 10 KB that do not pack well."""
    chance = random.Random(n)
    return [
        {
            "id": form.format(n, at),
            "published": day(n),
            "text": f"word{n}x{at}y " + "".join(chance.choices(ascii_lowercase + "    ", k=10_000)),
        }
        for at in range(A_DAY)
    ]


def window(n, days=WINDOW):
    return Settings(selection={"since": day(n - days + 1), "until": day(n)}, language="en")


class Desk:
    """Runs as far as the id rule, and prunes what the last run did not use."""

    def __init__(self, folder):
        self.folder, self.store = folder, Store(folder / "store")
        self.store.create()

    def deliver(self, name, rows):
        newsroom.write(self.folder / f"feed/{name}.jsonl", rows)

    def night(self, n, days=WINDOW):
        record = RunRecord(id=str(uuid.uuid4()))
        self.let_a_day_pass()
        with running(self.store, record):
            run = Run(self.store, record.id)
            files = pipeline.list_input(run, [str(self.folder / "feed")], str(self.folder / "out"))
            walk = pipeline.ingest(run, window(n, days), files)
            self.read = walk.stats()["ingest"]["items_computed"]
            return walk.compute("select")

    def let_a_day_pass(self):
        for pattern, field in (("runs/*/record.json", "seen"), ("artifacts/*/*/manifest.json", "created")):
            for file in (self.folder / "store").glob(pattern):
                content = json.loads(file.read_text())
                file.write_text(json.dumps(content | {field: str(datetime.now(UTC) - timedelta(days=1))}))

    def prune(self):
        return prune(self.store, timedelta(hours=1))

    def holds(self, n, at=0):
        return bool(holding(f"word{n}x{at}y", self.folder / "store"))

    def size(self, stage=None):
        return sum(held.size for held in inventory(self.store) if stage in (None, held.stage))


@pytest.fixture
def desk(tmp_path, monkeypatch):
    monkeypatch.setattr(pipeline, "fetch_models", lambda _: None)
    return Desk(tmp_path)


def withdrawn(results):
    return set(results.table("select", "selection").filter(status="withdrawn")["id"])


def test_the_text_in_the_store_stays_that_of_the_window_and_no_file_is_read_twice(desk):
    text, rest = [], []
    for n in range(12):
        desk.deliver(n, articles(n))
        desk.night(n)
        assert desk.read == A_DAY
        desk.prune()
        text.append(desk.size("shard"))
        rest.append(desk.size() - text[-1])
    assert max(text) < 1.05 * text[WINDOW - 1]
    assert (rest[-1] - rest[WINDOW]) / (11 - WINDOW) < text[0] / 2
    assert [n for n in range(12) if desk.holds(n)] == [10, 11]
    assert not any(damaged(desk.store, held) for held in inventory(desk.store))

    for n in range(11):
        (desk.folder / f"feed/{n}.jsonl").unlink()
    desk.night(11)
    desk.prune()
    assert desk.size("pruned-shard") == 0


def test_one_file_that_grows_keeps_its_window_and_the_days_ahead(desk, monkeypatch):
    monkeypatch.setattr(shards, "CAPACITY", A_DAY)
    for n in (4, 5):
        desk.deliver("all", [row for past in range(n + 2) for row in articles(past)])
        desk.night(n)
        desk.prune()
    assert [n for n in range(7) if desk.holds(n)] == [4, 5, 6]
    desk.night(6)
    assert desk.read == 0


@pytest.fixture
def pruned(desk, request):
    """Four days, of which the first two are pruned. Gives the first window as it was selected."""
    for n in range(4):
        desk.deliver(n, articles(n, getattr(request, "param", "story-{}-{}")))
    first = desk.night(1).refs["select"][0]
    desk.night(3)
    desk.prune()
    desk.night(3)
    return first


def test_a_run_that_needs_a_pruned_shard_reads_only_its_file_again(desk, pruned):
    assert (desk.read, desk.holds(0), desk.holds(1)) == (0, False, False)
    walk = Walk(REPORT, Run(desk.store), window(3, 3), {"files": list_files([str(desk.folder / "feed")])})
    assert look_ahead(walk, ["select"], {})[0].reasons == ["pruned output"]
    desk.night(3, days=3)
    assert (desk.read, desk.holds(0), desk.holds(1)) == (A_DAY, False, True)
    assert desk.night(1).refs["select"][0].fingerprint == pruned.fingerprint


def test_a_late_correction_replaces_a_pruned_article(desk, pruned):
    desk.deliver("late", [articles(0)[0] | {"text": "It was not so.", "modified": day(3)}])
    desk.night(3)
    assert desk.read == 1
    statuses = desk.night(1).table("select", "selection")["status"].to_list()
    assert sorted(statuses) == ["selected"] * 2 * A_DAY + ["superseded"]


@pytest.mark.parametrize(
    ("pruned", "name"),
    [("story-{}-{}", "story-0-1"), ("{1}", "1"), ("urn:post:{}:{}", "urn:post:0:1")],
    indirect=["pruned"],
)
def test_an_article_withdrawn_after_its_shard_was_pruned_is_erased_and_never_comes_back(desk, pruned, name):
    desk.deliver("notice", [{"id": name, "published": day(0), "action": "del"}])
    desk.night(3)
    for _ in range(2):
        purged = purge(desk.store)
        assert (purged.articles, purged.failures, purged.notes) == (1, [], [])
        assert purged.inputs == [f"{desk.folder}/feed/0.jsonl"]
    desk.night(3)
    assert desk.read == 0

    (desk.folder / "feed/notice.jsonl").unlink()
    desk.store.folder.remove("notices")
    assert len(withdrawn(desk.night(1))) == 1
    assert (desk.holds(0, 0), desk.holds(0, 1), desk.holds(1, 1)) == (True, False, True)


def test_a_purge_leaves_the_windows_other_shards_to_the_next_night(desk, pruned):
    desk.deliver("notice", [{"id": "story-3-1", "published": day(3), "action": "del"}])
    desk.night(3)
    assert purge(desk.store).articles == 1
    desk.prune()
    assert "story-3-1" in {name.partition("~")[0] for name in withdrawn(desk.night(3))}
    assert (desk.read, desk.holds(3, 1)) == (0, False)


def test_a_shard_that_was_damaged_when_it_was_pruned_is_still_a_failure_of_purge(desk):
    desk.deliver(0, articles(0))
    desk.night(0)
    [shard] = (desk.folder / "store/artifacts/shard").rglob("*.parquet")
    shard.write_text("")
    desk.deliver(3, articles(3))
    desk.night(3)
    desk.prune()
    assert "0.jsonl was damaged" in purge(desk.store).failures[0]


def test_an_earlier_releases_entry_keeps_its_shards_for_as_long_as_it_is_kept(desk):
    desk.deliver(0, articles(0))
    [entry] = desk.night(0).refs["ingest"]
    desk.let_a_day_pass()
    with running(desk.store, RunRecord(id="old")):
        claim(desk.store, "old", [desk.store.commit(Job("ingest", 1), Output(meta=entry.meta))])
    assert {held.stage for held in desk.prune()} == {"ingest", "select"}
    assert "shard" in {held.stage for held in prunable(desk.store, timedelta(0))}


def test_a_shard_that_another_version_packed_otherwise_outlasts_a_purge(desk, monkeypatch):
    monkeypatch.setattr(shards, "CAPACITY", A_DAY)
    with monkeypatch.context() as earlier:
        earlier.setattr("conspectus.store.store.STAMP", {"packed": "otherwise"})
        desk.deliver("all", articles(0) + articles(1))
        desk.night(1)
    desk.deliver("all", articles(0) + articles(1) + articles(2))
    desk.deliver("notice", [{"id": "story-2-1", "published": day(2), "action": "del"}])
    desk.night(2)
    for _ in range(2):
        purged = purge(desk.store)
        assert (purged.articles, purged.failures) == (1, [])
    assert (desk.holds(1), desk.holds(2, 1)) == (True, False)
