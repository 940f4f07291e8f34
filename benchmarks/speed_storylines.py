"""An archive of any size whose storylines are known, made from real articles.

A storyline is a few real articles under new names, moved to a day of its own. Each of its articles has up to half of
their sentences in their order, and one from another storyline's.
"""

import json
import random
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack
from functools import cache
from itertools import cycle
from pathlib import Path

import numpy as np
import polars as pl
from scipy.stats import entropy, hypergeom
from sklearn.metrics import mutual_info_score
from speed_corpora import day, real

from conspectus.annotate.sentences import sentence_spans
from conspectus.languages.english import ENGLISH, MONTHS, WEEKDAYS

PER_DAY, SENTENCES = 2000, 28
"""So many sentences make about 600 words."""
_CAPITAL = re.compile(r"\b[A-Z][a-z]{2,}\b")
_SYLLABLES = [c + v for c in "bdfghklmnprstvw" for v in ("a", "e", "i", "o", "an", "er", "el", "on")]


@cache
def _originals() -> tuple[list[list[str]], frozenset[str]]:
    """The sentences of each long article, and the words that are not names."""
    split = [[row["text"][a:b] for a, b in sentence_spans(row["text"], ENGLISH)] for row in real()]
    whole = [[s for s in own if 10 <= len(s.split()) <= 40 and s[-1] in '."'] for own in split]
    common = {word for row in real() for word in re.findall(r"(?<= )[a-z]+(?= )", row["text"])}
    return [own for own in whole if len(own) >= 20], frozenset(
        common | set(map(str.lower, (*MONTHS, *WEEKDAYS)))
    )


def _renamed(sentences: list[str], rng: random.Random) -> list[str]:
    common = _originals()[1]
    names: dict[str, str] = defaultdict(lambda: "".join(rng.choices(_SYLLABLES, k=3)).title())
    return [_CAPITAL.sub(lambda m: m[0] if m[0].lower() in common else names[m[0]], s) for s in sentences]


def _articles(count: int) -> Iterator[dict[str, str]]:
    rng, originals, made, line = random.Random(0), _originals()[0], 0, 0
    unused = cycle(originals)
    while made < count:
        own: list[str] = []
        while len(own) < 2 * SENTENCES:
            own += next(unused)
        own = _renamed(own, rng)
        size, first = min(round(8 + rng.lognormvariate(3, 1)), 400, count - made), made // PER_DAY
        for n in range(size):
            drawn = sorted(rng.sample(range(len(own)), SENTENCES))
            stray = _renamed([rng.choice(rng.choice(originals))], rng)
            yield {
                "id": f"{line}/{n}",
                "published": day(first + int(rng.expovariate(0.5))),
                "source": f"Outlet {rng.randrange(20)}",
                "text": " ".join([*(own[k] for k in drawn), *stray]),
            }
        made, line = made + size, line + 1


def write_archive(folder: Path, count: int) -> float:
    """A file for each day. An id starts with the number of its storyline. Returns the mean number of words."""
    folder.mkdir(parents=True)
    files, words = {}, 0
    with ExitStack() as opened:
        for article in _articles(count):
            if (name := article["published"]) not in files:
                files[name] = opened.enter_context((folder / f"{name}.jsonl").open("w"))
            files[name].write(json.dumps(article) + "\n")
            words += article["text"].count(" ") + 1
    return words / count


def agreement(articles: pl.DataFrame, column: str) -> float:
    """The adjusted mutual information of a column with the known storylines. Those with no value are one group."""
    known = articles["id"].str.extract(r"^(\d+)/").rank("dense").to_numpy() - 1
    found = articles[column].cast(pl.String).fill_null("").rank("dense").to_numpy() - 1
    n, (rows, columns) = len(known), (np.bincount(labels) for labels in (known, found))
    mutual, chance = mutual_info_score(known, found), 0.0
    # scikit-learn sums over all pairs of groups, which takes hours here. Groups of one size add the same.
    sizes, times = np.unique(rows, return_counts=True)
    shared = np.arange(1, sizes.max() + 1)[:, None]
    for size, count in zip(*np.unique(columns, return_counts=True), strict=True):
        terms = (
            np.exp(hypergeom.logpmf(shared, n, size, sizes))
            * shared
            / n
            * np.log(n * shared / (sizes * size))
        )
        chance += count * (terms.sum(axis=0) @ times)
    return (mutual - chance) / ((entropy(rows) + entropy(columns)) / 2 - chance)
