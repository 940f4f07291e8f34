"""JADS beside the systems that cluster first and the unmixed articles: conf/jads-cpu.yaml on the CNN files.

    CONSPECTUS_TEST_DATA=FOLDER python -m benchmarks.jads [--store PATH] [KEY=VALUE ...]

It makes the artifacts that `conspectus jads run` makes, so the two can share a store. A killed run resumes.
"""

import argparse
import os
from pathlib import Path

import numpy as np
import polars as pl
from scipy.stats import bootstrap

from conspectus.engine.run import Run
from conspectus.engine.walk import Walk
from conspectus.jads.reduce_to_k import UNMAPPED
from conspectus.jads.sources import SPLITS
from conspectus.pipelines.jads import JADS, given_for
from conspectus.settings.jads import JadsSettings
from conspectus.settings.load import load_settings
from conspectus.store.store import Store

JOINT = "jads-var"
MEASURES = {
    "ROUGE-1": pl.col("rouge1"),
    "ROUGE-2": pl.col("rouge2"),
    "ROUGE-L": pl.col("rougeL"),
    "Right number of summaries, %": 100.0 * (pl.col("clusters") == pl.col("k")),
    "Topics covered, %": 100 * pl.col("covered") / pl.col("k"),
}


def interval(values: np.ndarray) -> str:
    """The mean, and its 95% interval over mixtures."""
    found = bootstrap((values,), np.mean, method="percentile", rng=0).confidence_interval
    return f"{values.mean():.1f} ({found.low:.1f} to {found.high:.1f})"


def print_table(title: str, scores: pl.DataFrame) -> None:
    ordered = scores.sort("seed", "k", "sample")
    systems = {
        name: ordered.filter(system=name).select(**MEASURES).to_numpy()
        for name in scores["system"].unique(maintain_order=True)
    }
    if JOINT in systems:
        systems |= {
            f"{JOINT} less {name}": systems[JOINT] - own for name, own in systems.items() if name != JOINT
        }
    print(f"\n| {title} |", " | ".join(MEASURES), "|\n|---|" + "--:|" * len(MEASURES))
    for name, values in systems.items():
        print(f"| {name} |", " | ".join(map(interval, values.T)), "|")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--store", default="data/store")
    parser.add_argument("assignments", nargs="*")
    arguments = parser.parse_args()
    folder = Path(os.environ["CONSPECTUS_TEST_DATA"]).absolute()
    files = [f"data.{split}={folder}/cnndm-{split}.jsonl.gz" for split in SPLITS]
    settings = load_settings(JadsSettings, "jads-cpu", [*files, *arguments.assignments])
    store = Store(arguments.store)
    store.create()
    walk = Walk(JADS, Run(store), settings, given_for("run"))
    walk.compute("check")
    scores = walk.compute("publish").table("publish", "scores")
    unknown = scores.filter((pl.col("mapping") == UNMAPPED) | (pl.col("system") == "ceiling"))
    print_table("K unknown", unknown)
    for k in settings.mix.k:
        print_table(f"K unknown, at K = {k}", unknown.filter(k=k))
    print_table("K known", scores.filter("main"))


if __name__ == "__main__":
    main()
