"""With no PREFECT_API_URL, a command whose result is stored starts nothing."""

import os
import shutil
import subprocess
import sys

import polars as pl
import pytest

from conspectus.comparing import compare
from conspectus.inputs.archive.destinations import destinations
from conspectus.store.runs import claims, records
from conspectus.store.store import Store
from flows.cli import compare as compare_command
from flows.cli import report as report_command
from tests.flows.running import call_command, computed, content, load


class LaunchedError(Exception):
    pass


@pytest.fixture
def folder(undisturbed, tmp_path, monkeypatch):
    def launch(*_, **__):
        raise LaunchedError

    shutil.copytree(undisturbed / "store", tmp_path / "store")
    monkeypatch.delenv("PREFECT_API_URL")
    for module in (report_command, compare_command):
        monkeypatch.setattr(module, "launch", launch)
    return tmp_path


def report(corpus, folder, *more):
    return call_command("report", corpus, "--store", "store", "--out", "out", *more, cwd=folder)


def test_it_imports_neither_prefect_nor_a_model(corpus, folder, expected):
    arguments = ["report", corpus, "--store", folder / "store", "--out", folder / "out"]
    result = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "flows.cli.main", *arguments],
        env=os.environ,
        capture_output=True,
        text=True,
        check=True,
    )
    imported = {line.split("|")[-1].strip() for line in result.stderr.splitlines()}
    assert "polars" in imported
    assert not imported & {"prefect", "spacy", "sklearn", "gensim", "onnxruntime", "torch"}
    assert result.stdout.startswith("Read news.jsonl as JSON, ")
    assert result.stdout.endswith(f"Report: {folder}/out/report.html\n")
    assert content(folder / "out") == expected


def test_it_leaves_what_prune_and_purge_go_by(corpus, folder):
    store = Store(folder / "store")
    [flow_run] = records(store)
    assert report(corpus, folder).returncode == report(corpus, folder).returncode == 0
    assert computed(load(folder / "out/run.json")) == set()
    assert records(store)[0].id != flow_run.id
    assert claims(store, records(store)[0].id) == claims(store, flow_run.id)
    assert str(folder / "out") in [one.out for one in destinations(store)[0]]


def test_a_file_of_the_users_is_still_refused(corpus, folder):
    (folder / "out").mkdir()
    (folder / "out/report.html").write_text("mine")
    assert report(corpus, folder).returncode == 2
    assert (folder / "out/report.html").read_text() == "mine"


@pytest.mark.parametrize(
    "more", [("--set", "report.title=Other"), ("--rerun", "titles"), ("--query", "ferry")]
)
def test_any_work_is_left_to_the_flow(corpus, folder, more):
    with pytest.raises(LaunchedError):
        report(corpus, folder, *more)


def test_so_is_a_damaged_artifact(corpus, folder):
    next((folder / "store/artifacts/topics").glob("*/*.parquet")).write_bytes(b"")
    with pytest.raises(LaunchedError):
        report(corpus, folder)
    assert not (folder / "out").exists()


def test_a_users_server_gets_every_run(corpus, folder, prefect_server, monkeypatch):
    monkeypatch.setenv("PREFECT_API_URL", prefect_server)
    with pytest.raises(LaunchedError):
        report(corpus, folder)


def test_a_comparison_too(corpus, folder, undisturbed):
    names = pl.read_parquet(undisturbed / "out/entities.parquet")["name"].unique(maintain_order=True)[:2]
    made = compare(corpus, names.to_list(), store=folder / "store")
    flags = [part for name in names for part in ("--name", name)]
    assert (
        call_command("compare", corpus, *flags, "--store", "store", "--out", "out", cwd=folder).returncode
        == 0
    )
    assert load(folder / "out/compare.json") == made.json
