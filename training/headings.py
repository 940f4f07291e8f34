"""Fit `conspectus/analysis/headings/proposals.json`: python training/headings.py DATA STORE

`headings.csv` has model-labelled headings for the storylines of six corpora. A storyline is known by its most
central article. Each corpus is scored by weights fitted on the others, and those that ship are fitted on all.
"""

import json
import sys
from collections import Counter
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from conspectus.analysis.headings.background import telling_keys
from conspectus.analysis.headings.members import Group
from conspectus.analysis.headings.proposals import THEME, WEIGHTS, Proposal, Weights, proposals, weighed
from conspectus.analysis.headings.samples import groups_of, openings_of, samples_of
from conspectus.languages.english import ENGLISH
from conspectus.models.encoder import sentence_vectors
from conspectus.models.spacy_pipelines import load_spacy
from conspectus.models.vectors import word_vectors
from conspectus.pipeline import advance
from conspectus.pipelines.report.openings import shard_readers
from conspectus.pipelines.report.stories import corpus_of
from conspectus.settings import Settings
from conspectus.store.store import Store

LABELS = Path(__file__).with_suffix(".csv")
VERDICTS = {"printed": "print", "misleads": "false"}
"""The third label is `true`: not false, but no editor would print it."""


class Example(NamedTuple):
    corpus: str
    judged: list[tuple[Proposal, str]]


def storylines(store: Store, path: Path) -> dict[str, tuple[Group, list[Proposal]]]:
    """Each storyline of a corpus and what is proposed for it, by the id of its most central article."""
    made, models = advance(store, [str(path)], Settings(), until="stories"), Settings().models
    corpus = corpus_of(made, ENGLISH)
    samples = samples_of(corpus, corpus.outline.filter("leaf", kind="topic"))
    [openings] = openings_of([samples], *shard_readers(made), corpus)
    groups = groups_of(samples, openings, ENGLISH)
    members = made.table("stories", "members").join(
        made.table("stories", "stories", ["story", "storyline"]), on="story"
    )
    central = dict(members.sort("centrality", "id").select("storyline", "id").rows())
    read = list(groups.values())
    encode, embed = (partial(vectors, model=models.vectors) for vectors in (sentence_vectors, word_vectors))
    tagger = load_spacy(models.spacy, ("tok2vec", "tagger"))
    found = proposals(read, telling_keys(read), encode, embed, tagger, [""] * len(read))
    return {
        central[storyline]: (groups[storyline], own) for storyline, own in zip(groups, found, strict=True)
    }


def examples(store: Store, folder: Path) -> list[Example]:
    found = []
    for (corpus,), rows in pl.read_csv(LABELS, infer_schema=False).group_by("corpus", maintain_order=True):
        labels = {(article, heading): label for _, article, heading, label in rows.rows()}
        for article, (_, own) in storylines(store, folder / str(corpus)).items():
            if judged := [(one, labels[article, one.text]) for one in own if (article, one.text) in labels]:
                found.append(Example(str(corpus), judged))
    return found


def fit(found: list[Example]) -> Weights:
    def logistic(kind: str, label: str) -> dict[str, float]:
        rows = [pair for example in found for pair in example.judged if pair[0].kind == kind]
        table = DictVectorizer(sparse=False)
        features = table.fit_transform([one.features for one, _ in rows])
        # Scaled by their spread, the rarest themes would count most.
        themes = [name.startswith(THEME) for name in table.feature_names_]
        scale = np.where(themes, 1 / 3, features.std(axis=0) + 1e-9)
        model = LogisticRegression(C=0.1, max_iter=500)
        model.fit((features - features.mean(axis=0)) / scale, [own == label for _, own in rows])
        slopes = model.coef_[0] / scale
        weights = dict(zip(table.feature_names_, slopes, strict=True))
        weights["intercept"] = model.intercept_[0] - slopes @ features.mean(axis=0)
        return {name: round(float(weight), 3) for name, weight in weights.items()}

    return {
        kind: {name: logistic(kind, label) for name, label in VERDICTS.items()}
        for kind in ("phrase", "taxonomy")
    }


def main(folder: Path, store: Store) -> None:
    found = examples(store, folder)
    for corpus in dict.fromkeys(example.corpus for example in found):
        weights = fit([example for example in found if example.corpus != corpus])
        held = [example.judged for example in found if example.corpus == corpus]
        chosen = Counter(max(own, key=lambda pair: weighed(pair[0], weights).merit)[1] for own in held)
        sys.stdout.write(
            f"{corpus}: of {len(held)} headings, {chosen['print']} printed and {chosen['false']} false\n"
        )
    WEIGHTS.write_text(json.dumps(fit(found), indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Store(sys.argv[2]))
