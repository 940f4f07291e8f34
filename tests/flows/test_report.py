import random
import shutil

import polars as pl
import pytest
from prefect.context import TaskRunContext

from conspectus.engine.run import Batch, Run
from conspectus.engine.walk import Walk
from conspectus.errors import InputError
from conspectus.inputs.archive.files import list_files
from conspectus.pipelines.plan import plan
from conspectus.pipelines.report.graph import REPORT
from conspectus.store.folder import Folder
from conspectus.store.store import Store
from tests import newsroom
from tests.flows.running import computed, content, load, make_report, sentences, settings


@pytest.fixture
def warm(undisturbed, tmp_path):
    """A copy of a finished run's store and output."""
    shutil.copytree(undisturbed, tmp_path / "warm")
    return tmp_path / "warm"


def planned(source, folder, *assignments, rerun=()):
    inputs, run = [str(source)], Run(Store(folder / "store"), rerun=rerun)
    walk = Walk(REPORT, run, settings(*assignments), {"files": list_files(inputs)})
    steps = plan(walk, inputs, Folder(folder / "out"))
    return {step.stage: "; ".join(step.reasons) for step in steps if step.reasons}


def assert_sound(out, read):
    report, articles = load(out / "report.json"), pl.read_parquet(out / "articles.parquet")
    counts = report["counts"]
    assert counts["read"] == read == sum(counts.values()) - counts["read"]
    texts = dict(articles.select("id", "text").rows())
    assert len(texts) == articles.height
    assert sentences(report)
    for sentence in sentences(report):
        assert texts[sentence["article"]][sentence["start"] : sentence["end"]] == sentence["text"]
    assert sum(section["articles"] for section in report["sections"]) == counts["reported"]
    return report


def test_counts_add_up_and_every_sentence_is_evidence(undisturbed):
    assert_sound(undisturbed / "out", len(newsroom.articles()))
    record = load(undisturbed / "out/run.json")
    assert record["format"] == 1
    assert computed(record) == set(REPORT.names)


def test_prefect_shows_each_stage_by_name_with_edges_from_its_needs(corpus, warm, monkeypatch):
    shown, stages, settle = {}, {}, Batch.settle

    def note_the_task(batch, make):
        shown[batch.stage.name] = TaskRunContext.get().task_run
        stages[shown[batch.stage.name].id] = batch.stage.name
        return settle(batch, make)

    monkeypatch.setattr(Batch, "settle", note_the_task)
    make_report(corpus, warm)
    assert shown["filter"].name == "filter batch 1 of 1, 76 articles"
    for name in REPORT.names:
        assert shown[name].name.split()[0] == name
        edges = {stages[edge.id] for edges in shown[name].task_inputs.values() for edge in edges}
        assert edges == set(REPORT.after[name]), name


def test_a_second_run_computes_nothing(corpus, warm, expected):
    assert planned(corpus, warm) == {}
    assert computed(make_report(corpus, warm)) == set()
    assert content(warm / "out") == expected


def test_a_changed_setting_leaves_earlier_and_unrelated_stages_cached(corpus, warm):
    steps = planned(corpus, warm, "topics.k=2")
    assert steps["topics"] == "topics.k changed from None to 2"
    assert steps["stories"] == "follows storylines, grouping"
    done = computed(make_report(corpus, warm, "topics.k=2"))
    assert {"topics", "assemble", "publish"} <= done <= set(steps)
    assert not set(steps) & {"ingest", "filter", "dedupe", "summarize", "entities"}


def test_rerun_forces_one_stage(corpus, warm):
    assert planned(corpus, warm, rerun=["topics"]) == {"topics": "--rerun"}
    assert computed(make_report(corpus, warm, rerun=["topics"])) == {"topics"}


def test_rerun_forces_the_parts_of_a_stage_with_it(corpus, warm):
    parts = {
        "bags": {"vocabulary"},
        "stories": {"grouping"},
        "headings": {"themes", "openings", "proposals"},
        "entities": {"register", "census"},
        "assemble": {"accounts", "search"},
    }
    for whole, own in parts.items():
        assert planned(corpus, warm, rerun=[whole]) == dict.fromkeys({whole, *own}, "--rerun")
    assert planned(corpus, warm, rerun=["census"]) == {"census": "--rerun"}
    assert computed(make_report(corpus, warm, rerun=list(parts))) == set(parts).union(*parts.values())


@pytest.mark.slow
def test_an_added_file_is_the_only_one_summarized_and_order_does_not_matter(tmp_path, expected):
    rows = newsroom.articles()
    random.Random(0).shuffle(rows)
    archive = tmp_path / "archive"
    archive.mkdir()
    newsroom.write(archive / "b.jsonl", rows[:-7])
    make_report(archive, tmp_path)
    newsroom.write(archive / "a.jsonl", rows[-7:])
    assert planned(archive, tmp_path)["ingest"] == "new input: 1 of 2 files"
    stages = make_report(archive, tmp_path)["stages"]
    assert stages["ingest"]["items_computed"] == stages["summarize"]["items_computed"] == 7
    assert content(tmp_path / "out") == expected


@pytest.mark.parametrize(
    ("folder", "stage", "damage"),
    [("shard", "ingest", "delete"), ("summarize", "summarize", "truncate"), ("topics", "topics", "manifest")],
)
def test_a_damaged_artifact_is_computed_again(corpus, warm, expected, folder, stage, damage):
    file = next(
        (warm / "store/artifacts" / folder).glob("*/manifest.json" if damage == "manifest" else "*/*.parquet")
    )
    if damage == "delete":
        file.unlink()
    else:
        file.write_bytes(file.read_bytes()[:40])
    assert planned(corpus, warm)[stage] == "damaged output"
    assert computed(make_report(corpus, warm)) == {stage}
    assert content(warm / "out") == expected


def test_a_deleted_output_file_is_put_back(corpus, warm, expected):
    (warm / "out/report.html").unlink()
    assert set(planned(corpus, warm)) == computed(make_report(corpus, warm)) == {"publish"}
    assert content(warm / "out") == expected


def test_a_failed_run_resumes_at_the_failed_stage(corpus, tmp_path, expected):
    obstacle = tmp_path / "store/artifacts/titles"
    obstacle.parent.mkdir(parents=True)
    obstacle.touch()
    with pytest.raises(NotADirectoryError):
        make_report(corpus, tmp_path)
    assert not (tmp_path / "out").exists()
    obstacle.unlink()
    # These are made beside the titles, so the failure may have come before them or after.
    assert computed(make_report(corpus, tmp_path)) - {"quotes", "accounts"} == {
        "titles",
        "changes",
        "assemble",
        "search",
        "publish",
    }
    assert content(tmp_path / "out") == expected


def test_selection_is_a_mask_over_cached_shards(corpus, warm):
    rows = newsroom.articles()
    source = rows[0]["source"]
    inside = [row for row in rows if "2025-03-05" <= row["published"][:10] <= "2025-03-20"]
    record = make_report(
        corpus,
        warm,
        "selection.since=2025-03-05",
        "selection.until=2025-03-20",
        f"selection.sources={source.upper()}",
    )
    counts = assert_sound(warm / "out", len(rows))["counts"]
    assert counts["outside_window"] == len(rows) - len(inside)
    assert counts["not_selected"] == sum(row["source"] != source for row in inside)
    assert not computed(record) & {"ingest", "filter", "summarize"}


@pytest.mark.slow
def test_articles_outside_the_window_have_no_say_even_in_the_same_shard(corpus, warm, tmp_path):
    newsroom.write(
        tmp_path / "late.jsonl", [row for row in newsroom.articles() if row["published"] >= "2025-03-14"]
    )
    make_report(corpus, warm, "selection.since=2025-03-14")
    make_report(tmp_path / "late.jsonl", tmp_path, "selection.since=2025-03-14")
    assert load(warm / "out/report.json")["sections"] == load(tmp_path / "out/report.json")["sections"]


@pytest.mark.slow
@pytest.mark.parametrize(("size", "copies"), [(1, 1), (2, 1), (10, 1), (1, 12)])
def test_a_few_articles_make_a_small_report(tmp_path, size, copies):
    newsroom.write(tmp_path / "few.jsonl", newsroom.articles()[:size] * copies)
    make_report(tmp_path / "few.jsonl", tmp_path)
    counts = assert_sound(tmp_path / "out", size * copies)["counts"]
    assert (counts["reported"], counts["duplicate"]) == (size, size * (copies - 1))


GERMAN = (
    "Der Stadtrat hat am Dienstag beschlossen, die alte Brücke über den Fluss im nächsten Jahr abzureißen. "
)


@pytest.mark.parametrize(
    ("rows", "assignments", "cause"),
    [
        ([], [], "empty"),
        ([{"text": GERMAN * 3}], ["filter.english_only=true"], "English"),
        (newsroom.articles()[:3], ["selection.since=2030-01-01"], "the input runs from 2025-03-03"),
        (newsroom.articles()[:3], ["selection.match=zeppelin"], "--match"),
    ],
)
def test_nothing_to_report_names_the_cause(tmp_path, rows, assignments, cause):
    newsroom.write(tmp_path / "in.jsonl", rows)
    with pytest.raises(InputError, match=cause):
        make_report(tmp_path / "in.jsonl", tmp_path, *assignments)


@pytest.mark.slow
def test_a_corrupt_file_among_a_hundred_is_named_unless_strict(tmp_path):
    archive, rows = tmp_path / "archive", newsroom.articles()
    archive.mkdir()
    for n in range(99):
        newsroom.write(archive / f"{n}.jsonl", [rows[n % len(rows)]])
    (archive / "broken.jsonl.gz").write_bytes(b"\x1f\x8b\x08\x00" + bytes(range(200)))
    with pytest.raises(InputError, match=r"broken\.jsonl\.gz"):
        make_report(archive, tmp_path, "strict=true")
    assert "broken.jsonl.gz" in make_report(archive, tmp_path)["problems"][0]
    assert assert_sound(tmp_path / "out", 99)["counts"]["reported"] == len(rows)
    assert "broken.jsonl.gz" in (tmp_path / "out/report.html").read_text()


@pytest.mark.slowest
@pytest.mark.parametrize(("name", "read"), [("bbc-news", 2225), ("news-articles", 3824)])
def test_real_corpora_in_any_order(data, tmp_path, name, read):
    import gzip

    lines = gzip.decompress((data / f"{name}.jsonl.gz").read_bytes()).splitlines()
    random.Random(1).shuffle(lines)
    (tmp_path / "shuffled").mkdir()
    for n in range(3):
        (tmp_path / f"shuffled/{n}.jsonl").write_bytes(b"\n".join(lines[n::3]))
    make_report(data / f"{name}.jsonl.gz", tmp_path / "a")
    make_report(tmp_path / "shuffled", tmp_path / "b")
    assert assert_sound(tmp_path / "a/out", read) == load(tmp_path / "b/out/report.json")
