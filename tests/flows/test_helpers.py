import os
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path

import psutil
import pytest

from conspectus import make_report
from conspectus.engine import parallel, processes
from conspectus.engine.processes import in_helper, interruptible, start_helper, stop_helpers
from conspectus.engine.run import Run
from conspectus.engine.walk import Walk
from conspectus.errors import InputError, RunError
from conspectus.inputs.archive.files import list_files
from conspectus.pipeline import advance
from conspectus.pipelines import head_start
from conspectus.pipelines.report.graph import REPORT
from conspectus.settings import Settings
from conspectus.store.folder import absolute
from conspectus.store.io_errors import may_pass
from conspectus.store.store import Store
from flows import workers
from tests.flows.running import content, settings
from tests.servers import wait_until

UNGUARDED_SCRIPT = """
import sys
from conspectus.engine import parallel
from flows.report import report

parallel._BYTES_PER_HELPER, parallel.cpu_count = 1, lambda: 2
report([sys.argv[1]], "out", "store")
print("computed here:", "spacy" in sys.modules)
"""


@pytest.fixture(autouse=True)
def _no_helper_is_left():
    yield
    stop_helpers()


@pytest.mark.parametrize(
    ("name", "megabytes", "cores", "helpers"),
    [
        ("a.csv", 3, 16, 0),
        ("a.csv", 5, 16, 2),
        ("a.csv.gz", 2, 16, 2),
        ("a.csv", 99, 1, 0),
        ("a.csv", 99, 16, 8),
    ],
)
def test_helpers_are_chosen_by_the_text_and_the_cores(tmp_path, monkeypatch, name, megabytes, cores, helpers):
    monkeypatch.setattr(parallel, "cpu_count", lambda: cores)
    with (tmp_path / name).open("wb") as file:
        file.truncate(megabytes * 10**6)
    choose = partial(workers.choose_helpers, [str(tmp_path)])
    assert (choose("store", 0, ""), choose("store", 3, "")) == (helpers, 3)
    assert (
        choose("store", 1, "") == choose("store", 0, "tcp://127.0.0.1:1") == choose("memory://s", 0, "") == 0
    )


def test_a_night_with_little_news_gets_one_helper(tmp_path, monkeypatch):
    monkeypatch.setattr(parallel, "cpu_count", lambda: 4)
    monkeypatch.setattr(parallel, "_BYTES_PER_HELPER", 10)
    (tmp_path / "a.jsonl").write_text('{"text": "The harbour reopened on Monday morning."}')
    inputs, store = [str(tmp_path / "a.jsonl")], str(tmp_path / "store")
    assert workers.choose_helpers(inputs, store, 0, "", Settings()) == 4
    advance(Store(store), inputs, Settings(), "select")
    assert workers.choose_helpers(inputs, store, 0, "", Settings()) == 1
    assert workers.choose_helpers(inputs, store, 0, "") == 4


@pytest.mark.slow
def test_helpers_give_the_same_report_to_a_script_without_a_main_guard(corpus, tmp_path, expected):
    (tmp_path / "script.py").write_text(UNGUARDED_SCRIPT)
    result = subprocess.run(
        [sys.executable, "script.py", corpus], cwd=tmp_path, capture_output=True, text=True, timeout=600
    )
    assert result.stdout == "computed here: False\n", result.stderr
    assert content(tmp_path / "out") == expected


def test_an_edit_starts_no_helper(corpus, undisturbed, tmp_path, monkeypatch):
    shutil.copytree(undisturbed / "store", tmp_path / "store")
    monkeypatch.setattr(processes, "_new_helper", lambda _: pytest.fail("a helper was started"))
    report = make_report(corpus, store=tmp_path / "store", settings={"report.title": "Other"}, workers=2)
    assert report.json["title"] == "Other"


@pytest.mark.parametrize(
    ("store", "change", "editions", "started"),
    [
        ("empty", "seed=1", False, 4),
        ("empty", "seed=1", True, 4),
        ("store", "selection.query=ferry", False, 2),
        ("store", "selection.query=ferry", True, 0),
        ("store", "entities.limit=5", False, 1),
        ("store", "report.title=Other", False, 0),
    ],
)
def test_helpers_start_ahead_for_the_work_that_is_left(
    corpus, undisturbed, monkeypatch, store, change, editions, started
):
    plans = []
    monkeypatch.setattr(head_start, "start_helper", plans.append)
    run, given = Run(Store(undisturbed / store), helpers=4), {"files": list_files([str(corpus)])}
    head_start.start_ahead(Walk(REPORT, run, settings(change), given), editions=editions)
    assert len(plans) == started
    for loads in plans:
        for load in loads:
            load()  # a helper would hide the error of a module that has moved


def test_a_remote_store_is_not_searched_for_the_sake_of_a_head_start(tmp_path, monkeypatch):
    (tmp_path / "a.jsonl").write_text('{"text": "The harbour reopened on Monday morning."}')
    asked, store = [], Store("memory://head-start")
    monkeypatch.setattr(head_start, "start_helper", lambda _: None)
    monkeypatch.setattr(store, "manifest", lambda *place: asked.append(place))
    given = {"files": list_files([str(tmp_path)])}
    head_start.start_ahead(Walk(REPORT, Run(store, helpers=2), Settings(), given))
    assert asked == []


def test_work_waits_for_a_helper_that_is_loading_even_if_the_load_fails(tmp_path):
    start_helper([lambda: (tmp_path / str(os.getpid())).touch(), lambda: 1 / 0])
    assert (tmp_path / str(in_helper(os.getpid))).exists()


def test_a_helper_outlives_an_error_and_a_killed_one_is_replaced():
    first = in_helper(os.getpid)
    with pytest.raises(InputError, match="holds a password"):
        in_helper(partial(absolute, "s3://name:word@bucket"))
    assert in_helper(os.getpid) == first != os.getpid()
    os.kill(first, signal.SIGKILL)
    assert in_helper(os.getpid) != first


def test_an_error_that_cannot_be_pickled_comes_back_as_one_to_retry():
    def fail():
        raise ConnectionError(threading.Lock())

    with pytest.raises(OSError, match="ConnectionError") as raised:
        in_helper(fail)
    assert may_pass(raised.value)


def test_an_interrupt_ends_the_work_and_does_not_start_it_again(tmp_path):
    def work():
        (tmp_path / str(os.getpid())).touch()
        time.sleep(600)

    with ThreadPoolExecutor(1) as threads, pytest.raises(KeyboardInterrupt), interruptible():
        call = threads.submit(in_helper, work)
        wait_until(lambda: any(tmp_path.iterdir()), "the work to start")
        raise KeyboardInterrupt
    assert "interrupted" in str(call.exception())
    assert len(list(tmp_path.iterdir())) == 1


@pytest.mark.parametrize("ending", ["killed", "interrupted", "stopped"])
def test_a_helpers_temporary_files_go_with_it(tmp_path, ending):
    note = tmp_path / "note"

    def work():
        with note.open("a") as listed:
            print(tempfile.mkdtemp(), file=listed)
        if ending == "killed":
            signal.raise_signal(signal.SIGKILL)
        time.sleep(600 * (ending == "interrupted"))

    with ThreadPoolExecutor(1) as threads, suppress(KeyboardInterrupt), interruptible():
        threads.submit(in_helper, work)
        wait_until(lambda: note.exists() and note.read_text(), "the work to start")
        if ending == "interrupted":
            raise KeyboardInterrupt
    stop_helpers()
    assert not any(Path(folder).exists() for folder in note.read_text().splitlines())


def test_work_that_kills_every_helper_is_one_message():
    with pytest.raises(RunError, match="lack of memory"):
        in_helper(partial(signal.raise_signal, signal.SIGKILL))


def test_a_helper_ends_with_a_killed_flow():
    script = (
        "import os, tempfile; from conspectus.engine.processes import in_helper;"
        "print(in_helper(os.getpid), in_helper(tempfile.mkdtemp), sep='\\n', flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as flow:
        helper = psutil.Process(int(flow.stdout.readline()))
        scratch = Path(flow.stdout.readline().decode().strip())
        assert scratch.is_dir()
        flow.kill()
    wait_until(
        lambda: not helper.is_running() or helper.status() == psutil.STATUS_ZOMBIE, "the helper to end"
    )
    assert not scratch.exists()
