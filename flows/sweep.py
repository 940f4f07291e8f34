"""The sweep flow: a report at each λ, ranked, and the clusterings at each K."""

import tempfile
from pathlib import Path
from typing import Any

from conspectus.engine.stage import Inputs
from conspectus.engine.walk import Walk
from conspectus.evaluation.evaluation import Measures, timed
from conspectus.evaluation.page import sweep_page
from conspectus.evaluation.ratings import collect_ratings, read_sheets
from conspectus.evaluation.sweep import (
    CLUSTERINGS,
    ScoredClusterings,
    Trial,
    Variant,
    rank_reports,
    score_trials,
    with_clustering,
    with_ratio,
)
from conspectus.inputs.archive.catalogue import how_read, problems_of
from conspectus.pipeline import advance, ingest, list_input, publish, require_articles
from conspectus.pipelines.consulting import say_unassisted
from conspectus.pipelines.sweep import SWEEP
from conspectus.series.output import for_readers, write_json, write_record
from conspectus.series.ownership import EVALUATION, write_marked
from conspectus.settings import Settings
from conspectus.store.folder import Folder
from conspectus.store.store import Store
from flows.artifacts import show_location, show_problems, show_table
from flows.definition import conspectus_flow
from flows.destination import own_folder
from flows.parameters import (
    DEFAULT_STORE,
    REPLACE,
    InputPaths,
    OutPath,
    Replace,
    Scheduler,
    StorePath,
    Workers,
)
from flows.runtime import located_inputs, open_run
from flows.shortcuts import DATES, QUERY
from flows.workers import choose_helpers
from tasks.cached import with_retries

_WARM_UP_ARTICLES = 12


@conspectus_flow("sweep", {"ratios": "sweep.ratios", "ks": "sweep.ks"} | QUERY | DATES)
def sweep(
    inputs: InputPaths,
    out: OutPath = "data/sweep",
    store: StorePath = DEFAULT_STORE,
    settings: Settings = Settings(),
    workers: Workers = 1,
    scheduler: Scheduler = "",
    replace: Replace = REPLACE,
) -> dict[str, Any]:
    """Compare summary lengths λ and numbers of topics K on one corpus.

    The values to try are `ratios` and `ks`. To count the ratings in an earlier sweep's folder, turn on `replace`.
    """
    inputs = located_inputs(inputs)
    with (
        own_folder(out, "reports", replace, inputs) as out,
        open_run(store, settings, inputs, (), workers or 1, scheduler, choose_helpers) as run,
    ):
        folder = Folder(out)
        with_retries("check ratings", read_sheets, folder)
        files = with_retries("list input", list_input, run, inputs, folder.url)
        say_unassisted(run, settings, "a sweep")
        base = ingest(run, settings, files, SWEEP)
        require_articles(base)
        if workers <= 1 and not scheduler:
            with_retries("load models", warm_up, base.results, base.settled)
        variants = [_report_at(ratio, base, folder) for ratio in settings.sweep.ratios]
        scored = _sweep_k(base)
        record = with_retries("rank and write", _write_results, variants, scored, base, folder)
    rows = [[report["ratio"], report["rank"], f"{report['closeness']:.3f}"] for report in record["reports"]]
    show_problems(record["problems"])
    show_table("ranking", "The reports, by summary length", ["λ", "Rank", "Closeness"], rows)
    show_location(f"{out}/sweep.html")
    return record


def warm_up(inputs: Inputs, settings: Settings) -> None:
    """Make a tiny report and discard it, or the first λ to be timed would pay for loading every model."""
    records = inputs.table("dedupe", "articles", ["record", "status"]).filter(status="reported")["record"]
    articles = inputs.rows("filter", "articles", records.head(_WARM_UP_ARTICLES), ["title", "text"])
    shaping = ("language", "filter", "summarize", "digest", "titles", "models")
    with tempfile.TemporaryDirectory() as scratch:
        articles.select("title", "text").write_ndjson(Path(scratch) / "articles.jsonl")
        small = Settings(**{name: getattr(settings, name) for name in shaping})
        advance(Store(f"{scratch}/store"), [f"{scratch}/articles.jsonl"], small)


def _report_at(ratio: float, base: Walk, out: Folder) -> Variant:
    name = f"ratio-{ratio}"
    pipeline, folder = base.branch(with_ratio(base.settings, ratio), f"λ = {ratio}"), out / name
    record = publish(pipeline, folder.url)
    with_retries("write run.json", write_record, folder, record)
    found = pipeline.compute("measure").meta("measure")
    evaluation = timed(Measures(**found["measures"]), record["stages"]).model_dump()
    with_retries(f"write {EVALUATION}", write_json, folder, EVALUATION, evaluation)
    return Variant(**evaluation, ratio=ratio, folder=name, text_digest=found["text_digest"])


def _sweep_k(base: Walk) -> ScoredClusterings:
    summarized = base.branch(base.settings, "")
    if base.settings.sweep.ks:
        summarized.compute("bags")
    clusterings = {}
    for k in base.settings.sweep.ks:
        for method, text in CLUSTERINGS:
            settings = with_clustering(base.settings, method, text, k)
            pipeline = summarized.branch(settings, f"K = {k}, {method} on {text}")
            clusterings[method, text, k] = pipeline.compute("topics")

    def score() -> ScoredClusterings:
        trials = [
            Trial(*key, done.refs["topics"][0].seconds, done.table("topics", "members", ["id", "topic"]))
            for key, done in clusterings.items()
        ]
        return score_trials(trials, base.results.table("dedupe", "articles").filter(status="reported"))

    return with_retries("score clusterings", score)


def _write_results(
    variants: list[Variant], scored: ScoredClusterings, base: Walk, out: Folder
) -> dict[str, Any]:
    ratings = collect_ratings(out, {variant.folder: variant.version for variant in variants})
    ranking = rank_reports(variants, ratings, base.settings.sweep)
    record = {
        "out": out.url,
        **ranking.model_dump(),
        **scored,
        "read": how_read(base.made["ingest"]),
        "problems": problems_of(base.results.refs["ingest"]),
        "settings": for_readers(base.settings.model_dump(mode="json")),
    }
    write_marked(out, "sweep.html", sweep_page(ranking, scored).encode())
    write_json(out, "sweep.json", record)
    return record
