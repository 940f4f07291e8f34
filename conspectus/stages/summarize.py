"""summarize: each article's sentences, terms and Semantic WordRank summary."""

from collections import Counter
from itertools import chain

import polars as pl

from conspectus.settings import Settings
from conspectus.stages.stage import Inputs, Stage
from conspectus.store.artifact import Output

_NUMBERS = pl.List(pl.Int32)
_SUMMARIES = pl.Schema(
    {"record": pl.String(), "starts": _NUMBERS, "ends": _NUMBERS, "chosen": _NUMBERS, "summary": pl.String()}
)
_TERMS = pl.Schema(
    {
        "record": pl.String(),
        "stems": pl.List(pl.String),
        "spellings": pl.List(pl.String),
        "counts": _NUMBERS,
        "summary_counts": _NUMBERS,
        "words": pl.Int32(),
    }
)


def compute(inputs: Inputs, settings: Settings) -> Output:
    from conspectus.summarize.documents import summarize_texts
    from conspectus.text.words import content_words, stem

    articles = inputs.table("filter", "articles", ["record", "title", "text", "reason"])
    articles = articles.filter(pl.col("reason").is_null()).drop("reason")
    results = summarize_texts(articles["text"].to_list(), settings.summarize, settings.models)
    summaries, terms = [], []
    for (record, title, text), result in zip(articles.iter_rows(), results, strict=True):
        starts, ends = [start for start, _ in result.spans], [end for _, end in result.spans]
        summary = " ".join(text[starts[k] : ends[k]] for k in result.chosen)
        summaries.append((record, starts, ends, result.chosen, summary))
        words = list(chain(content_words(title or ""), *result.words))
        stems = list(map(stem, words))
        counts, spellings = Counter(stems), dict(zip(stems, words, strict=True))
        chosen = Counter(stem(word) for k in result.chosen for word in result.words[k])
        in_summary = [chosen.get(term, 0) for term in counts]
        columns = list(counts), list(spellings.values()), list(counts.values()), in_summary
        terms.append((record, *columns, len(text.split())))
    return Output(
        tables={
            "summaries": pl.DataFrame(summaries, schema=_SUMMARIES, orient="row"),
            "terms": pl.DataFrame(terms, schema=_TERMS, orient="row"),
        },
        items=articles.height,
    )


STAGE = Stage("summarize", 1, needs=("filter",), reads=("summarize", "models"), compute=compute, per="shard")
