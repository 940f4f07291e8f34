"""Speed and memory, each case as a whole process on the embedded Prefect server. Run it on an idle machine.

CONSPECTUS_TEST_DATA=FOLDER python benchmarks/speed.py [CASE...] [--stages] [--checkout FOLDER]

With --checkout the commands are those of another checkout, such as a release's, in this environment.
"""

import argparse
import json
import os
import shutil
import sys
import tempfile
import time
import tomllib
from collections.abc import Iterator
from pathlib import Path

import polars as pl
import speed_corpora as corpora
from playwright.sync_api import sync_playwright
from speed_meter import Cost, Measured, measure
from speed_storylines import agreement, write_archive

from conspectus.engine.processes import ONE_THREAD

BBC = corpora.DATA / "bbc-news.jsonl.gz"
QUERIES = ("earthquake OR tsunami", "election AND (vote* OR poll*)")
STORED, SCALES, ON_DASK = 20_000, (30_000, 300_000), 10_000
"""The numbers of articles in the cases `again`, `scale` and `dask`."""
Result = Iterator[tuple[str, Measured, str]]

BERTOPIC = """
import gzip, json, sys, time
from bertopic import BERTopic
texts = [json.loads(line)["text"] for line in gzip.open(sys.argv[1])]
print("imports: done", flush=True)
BERTopic().fit(texts)
print("embed and fit: done", flush=True)
"""
EMPTY_FLOW = """
import flows
from prefect import flow, task
flow(lambda: task(lambda: None, name="nothing")(), name="nothing")()
"""
PYTHON_CALL = """
import sys
from conspectus import make_report
print("imports: done", flush=True)
make_report(sys.argv[1], out=sys.argv[2])
print("call: done", flush=True)
"""
ON_A_CLUSTER = f"""
import subprocess, sys
from distributed import LocalCluster
options = dict(threads_per_worker=1, dashboard_address=None, memory_limit=0, env={ONE_THREAD})
with LocalCluster(n_workers=int(sys.argv[1]), host="127.0.0.1", **options) as cluster:
    print("cluster: done", flush=True)
    subprocess.run([*sys.argv[2:], "--scheduler", cluster.scheduler_address], check=True)
"""
INGEST = """
import sys
from conspectus.pipeline import Settings, Store, advance
advance(Store(sys.argv[2]), [sys.argv[1]], Settings(selection={"until": "1900-01-01"}), "select")
"""


def command(folder: Path, name: str, source: Path, *options: object) -> list[object]:
    """A `conspectus` command of the checkout that is measured."""
    project = tomllib.loads((Path(os.environ["PYTHONPATH"]) / "pyproject.toml").read_text())["project"]
    module, function = project["scripts"]["conspectus"].split(":")
    program = [sys.executable, "-c", f"from {module} import {function}; {function}()"]
    return [*program, name, source, "--store", folder / "store", "--out", folder / "out", *options]


def run(folder: Path, name: str, source: Path, *options: object) -> Measured:
    return measure(command(folder, name, source, *options))


def stages(folder: Path) -> dict[str, dict[str, float]]:
    return json.loads((folder / "out/run.json").read_text())["stages"]


def computed(folder: Path) -> str:
    return f"{sum(stage['computed'] for stage in stages(folder).values())} tasks computed"


def undivided(folder: Path) -> str:
    """The share of the work that more workers cannot shorten."""
    seconds = {name: stage["seconds"] for name, stage in stages(folder).items()}
    alone = [name for name, stage in stages(folder).items() if stage["computed"] + stage["cached"] == 1]
    longest = ", ".join(f"{name} {seconds[name]:.0f} s" for name in sorted(alone, key=seconds.get)[:-4:-1])
    share = sum(seconds[name] for name in alone) / sum(seconds.values())
    return f"{share:.0%} of the tasks' time in stages of one unit ({longest})"


def past(measured: Measured, step: str) -> Cost:
    """What came after the line "<step>: done"."""
    costs = list(measured.stages.values())[list(measured.stages).index(step) + 1 :]
    return Cost(sum(cost.wall for cost in costs), sum(cost.cpu for cost in costs))


def bertopic(_: Path) -> Result:
    peer = measure([sys.executable, "-c", BERTOPIC, BBC])
    yield (
        "BERTopic on BBC News",
        peer,
        f"embed and fit, imports aside: {peer.stages['embed and fit'].wall:.1f} s",
    )


def bbc(folder: Path) -> Result:
    yield "BBC News from an empty store", run(folder, "report", BBC), ""
    yield "The same command again", run(folder, "report", BBC), computed(folder)
    called = measure([sys.executable, "-c", PYTHON_CALL, BBC, folder / "called"])
    yield "BBC News by `make_report`", called, f"imports aside: {called.stages['call'].wall:.1f} s"
    empty = measure([sys.executable, "-c", EMPTY_FLOW])
    yield "A flow of one empty task, on Prefect's own temporary server", empty, ""


def nightly(folder: Path) -> Result:
    def night(at: Path, n: int) -> Measured:
        return run(at, "nightly", folder / "feed", "--date", corpora.day(n), "--window", 51)

    small, large = folder / "small", folder / "large"
    corpora.write_days(folder / "feed", range(50))
    first = night(small, 49)
    yield "First night, 20,000 articles", first, ""
    shutil.copytree(small, large)
    corpora.write_days(folder / "feed", range(50, 51))
    second = night(small, 50)
    yield (
        "Next night, 2% more",
        second,
        f"{second.total.cpu / first.total.cpu:.0%} of the first night's CPU time",
    )

    corpora.write_days(folder / "feed/old", range(-460, -1))
    measure([sys.executable, "-c", INGEST, folder / "feed/old", large / "store"])
    third = night(large, 50)
    yield (
        "That night over ten times the archive",
        third,
        f"{third.total.wall / second.total.wall - 1:+.0%} wall time, {third.total.cpu / second.total.cpu - 1:+.0%} CPU",
    )


def again(folder: Path) -> Result:
    words = corpora.write(source := folder / "in.jsonl", corpora.real()[:STORED])
    cold = run(folder, "report", source)
    yield f"{STORED:,} real articles", cold, f"{words / 1e6:.1f} million words"
    yield "The same command again", run(folder, "report", source), computed(folder)
    storyline = json.loads((folder / "out/report.json").read_text())["sections"][0]["sections"][0]["id"]
    (folder / "edits.yaml").write_text(f"rename: {{{storyline}: Renamed}}")
    for option, value in (("--edits", folder / "edits.yaml"), *(("--query", query) for query in QUERIES)):
        measured = run(folder, "report", source, option, value)
        reported = json.loads((folder / "out/report.json").read_text())["counts"]["reported"]
        # Prefect has started the flow by the end of ingest, which is cached in all but the first run.
        own, first = past(measured, "ingest"), past(cold, "ingest")
        yield (
            f"The same with `{option}`" + f" `{value}`" * (option == "--query"),
            measured,
            f"{reported:,} reported; Prefect's start aside, {own.wall:.1f} s and {own.cpu:.1f} CPU s, "
            f"or {own.wall / first.wall:.0%} and {own.cpu / first.cpu:.0%} of the first",
        )


def paper(folder: Path) -> Result:
    words = corpora.write(folder / "in.jsonl", corpora.long_articles())
    yield (
        "5,300 long articles",
        run(folder, "report", folder / "in.jsonl"),
        f"{words / 1e6:.1f} million words",
    )


def scale(folder: Path) -> Result:
    paces = []
    for count in SCALES:
        words = write_archive((own := folder / str(count)) / "in", count)
        measured = run(own, "report", own / "in")
        paces.append(measured.total.wall / count * 1e3)
        yield (
            f"{count:,} generated articles of {words:.0f} words",
            measured,
            f"{paces[-1]:.2f} ms each, {paces[-1] / paces[0]:.2f} times the first; {undivided(own)}; {found(own)}",
        )
        shutil.rmtree(own)


def found(folder: Path) -> str:
    """How well a report on generated articles knows their storylines, and what its page weighs."""
    table = pl.read_parquet(folder / "out/articles.parquet", columns=["id", "status", "strand", "storyline"])
    table = table.filter(status="reported")
    size = (page := folder / "out/report.html").stat().st_size / 1e6
    return (
        f"{table.height:,} reported; AMI {agreement(table, 'strand'):.3f} by {table['strand'].n_unique():,} strands, "
        f"{agreement(table, 'storyline'):.3f} by storyline; HTML {size:.1f} MB, open in {seconds_to_open(page):.1f} s"
    )


def dask(folder: Path) -> Result:
    words, walls = write_archive(folder / "in", ON_DASK), []
    for workers in (1, 2):
        report = command(own := folder / str(workers), "report", folder / "in")
        measured = measure([sys.executable, "-c", ON_A_CLUSTER, workers, *report])
        walls.append(past(measured, "Prefect").wall)
        yield (
            f"{ON_DASK:,} generated articles of {words:.0f} words, Dask workers: {workers}",
            measured,
            f"Dask's and Prefect's start aside, {walls[-1]:.1f} s, {walls[0] / walls[-1]:.2f} times as fast as one; "
            + undivided(own),
        )


def seconds_to_open(page: Path) -> float:
    """From a blank tab in Chromium to the loaded page."""
    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        start = time.perf_counter()
        tab.goto(page.as_uri())
        return time.perf_counter() - start


CASES = {case.__name__: case for case in (bertopic, bbc, nightly, again, paper, scale, dask)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", metavar="CASE", help=f"of {', '.join(CASES)}; all by default")
    parser.add_argument("--stages", action="store_true", help="also print each stage")
    parser.add_argument(
        "--checkout", type=Path, default=Path(__file__).parents[1], help="the code to measure"
    )
    arguments = parser.parse_args()
    os.environ.update(PYTHONPATH=str(arguments.checkout.resolve()), PYTHONSAFEPATH="1")
    os.environ.pop("PREFECT_API_URL", None)
    print("| Case | Wall | CPU | Peak memory | |\n|---|--:|--:|--:|---|")
    for name in arguments.cases or CASES:
        with tempfile.TemporaryDirectory() as folder:
            for case, measured, note in CASES[name](Path(folder)):
                print(f"| {case} | {measured.total} | {note} |", flush=True)
                for stage, cost in measured.stages.items() if arguments.stages else ():
                    print(f"| … {stage} | {cost} | |", flush=True)


if __name__ == "__main__":
    main()
