"""Faults in the top-20 lists of people, organizations and places, beside raw spaCy on a sample.

CONSPECTUS_TEST_DATA=FOLDER python benchmarks/entities.py

A fault is a name of the wrong type, or a second name for something higher in its list, by the model-labelled
entity_labels.yaml. A name that it does not list under that type counts as a fault; --lists shows which.
"""

import argparse
import os
import tempfile
import time
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import yaml
from gensim.test.utils import datapath

from conspectus.analysis.entities.kinds import KINDS
from conspectus.models.spacy_pipelines import load_spacy
from conspectus.pipeline import advance
from conspectus.settings import Settings
from conspectus.store.store import Store

CORPORA = ("bbc-news", "news-articles", "20newsgroups", "cnndm-validation", "cnndm-test")
TOP, SAMPLE = 20, 200
SPACY_LABELS = dict(zip(("PERSON", "ORG", "GPE"), KINDS, strict=True))


def raw_spacy(texts: Sequence[str]) -> dict[str, list[str]]:
    """spaCy's spans as they come, ranked by articles."""
    found: dict[str, Counter[str]] = {kind: Counter() for kind in KINDS}
    for doc in load_spacy(Settings().models.spacy, ("ner",)).pipe(texts, batch_size=16):
        for label, name in sorted({(span.label_, " ".join(span.text.split())) for span in doc.ents}):
            if label in SPACY_LABELS:
                found[SPACY_LABELS[label]][name] += 1
    return {kind: [name for name, _ in names.most_common(TOP)] for kind, names in found.items()}


def faults(names: Sequence[str], labelled: str) -> list[str]:
    """`labelled` is the entities of one type, separated by semicolons, each with its names joined by =."""
    entities = " ".join(labelled.split()).split("; ")
    entity_of = {name: entity for entity in entities for name in entity.split(" = ")}
    listed = [entity_of.get(name) for name in names]
    return [name for at, name in enumerate(names) if not listed[at] or listed[at] in listed[:at]]


def main(store: Store, show_lists: bool) -> None:
    labels = yaml.safe_load(Path(__file__).with_name("entity_labels.yaml").read_bytes())
    paths = [f"{os.environ['CONSPECTUS_TEST_DATA']}/{name}.jsonl.gz" for name in CORPORA]
    load_spacy(Settings().models.spacy, ("ner",))
    print(
        "| Corpus | Method | Articles | People | Organizations | Places | CPU s |\n|---|---|---|---|---|---|---|"
    )
    for path in [*paths, datapath("lee_background.cor")]:
        cleaned = advance(store, [path], Settings(), until="dedupe")
        records = cleaned.table("dedupe", "articles").filter(status="reported")["record"].sort()
        texts = cleaned.rows("filter", "articles", records.head(SAMPLE), ["text"])["text"].to_list()
        for method, articles in (("Conspectus", len(records)), ("raw spaCy", len(texts))):
            start = time.process_time()
            if method == "Conspectus":
                stages = ["names", "register", "census", "entities"]
                done = advance(store, [path], Settings(), until="entities", rerun=stages)
                totals = done.table("entities", "totals")
                lists = {kind: totals.filter(type=kind)["name"].head(TOP).to_list() for kind in KINDS}
            else:
                lists = raw_spacy(texts)
            seconds = time.process_time() - start
            wrong = {kind: faults(names, labels[kind]) for kind, names in lists.items()}
            counts = " | ".join(str(len(names)) for names in wrong.values())
            print(
                f"| {Path(path).name.split('.')[0]} | {method} | {articles:,} | {counts} | {seconds:.1f} |",
                flush=True,
            )
            for kind in KINDS if show_lists else ():
                print(
                    f"{kind}:", "; ".join(f"*{name}" if name in wrong[kind] else name for name in lists[kind])
                )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lists", action="store_true", help="print the lists, with * before each fault")
    parser.add_argument("--store", help="a store to reuse; by default a temporary one")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        main(Store(arguments.store or scratch), arguments.lists)
