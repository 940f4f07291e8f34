"""The files of an experiment's output folder."""

from collections.abc import Mapping, Sequence

import polars as pl

from conspectus.jads.display import HEADLINE
from conspectus.jads.page import results_page
from conspectus.jads.results import labelled, summarize_scores
from conspectus.jads.sheet import rating_sheet
from conspectus.jads.systems import trials
from conspectus.settings.jads import JadsSettings
from conspectus.store.artifact import Output, Ref
from conspectus.store.store import Store


def write_results(
    store: Store,
    settings: JadsSettings,
    scores: Sequence[Ref],
    tests: Sequence[Ref],
    models: Mapping[str, Ref],
) -> Output:
    """`scores` has a Ref for each trial, and `tests` the first seed's mixtures for each K."""
    figures, texts = [], []
    for trial, ref in zip(trials(settings), scores, strict=True):
        table = labelled(settings, trial, store.table(ref, "scores"))
        figures.append(table.drop("summaries", "labels"))
        if trial.seed == settings.seeds[0]:
            texts.append(table.filter("main").select("system", "k", "seed", "sample", "summaries", "labels"))
    all_scores, outputs = pl.concat(figures), pl.concat(texts)
    summary = summarize_scores(all_scores, settings.systems)
    mixtures = pl.concat(store.table(ref, "mixtures") for ref in tests)
    curves = {name: store.table(ref, "curve") for name, ref in models.items()}
    page = results_page(settings, summary, curves, mixtures, outputs)
    sheets = rating_sheet(outputs, mixtures, settings.scoring.sheet_samples, settings.seeds[0])
    return Output(
        tables={"scores": all_scores, "summary": summary, "outputs": outputs},
        files={"results.html": page.encode(), **sheets},
        meta={"results": summary.filter("main").select("system", "k", *HEADLINE).to_dicts()},
        items=len(all_scores),
    )
