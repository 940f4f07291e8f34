"""register: the people, organizations and places of a sample of the reported articles, and their spellings."""

from collections.abc import Sequence
from functools import partial

import polars as pl

from conspectus.analysis.entities.verdicts import TAGGER, Snippet, recognized_kinds, word_classes
from conspectus.earlier_releases import UNTALLIED_NAMES
from conspectus.engine.memo import Memo
from conspectus.engine.stage import PREVIOUS, Inputs, Stage
from conspectus.languages import decided
from conspectus.models.spacy_pipelines import load_spacy
from conspectus.pipelines.report import filter as filtering
from conspectus.pipelines.report import names
from conspectus.settings import Settings
from conspectus.store.artifact import Output

PART = 25_000
"""About the most articles whose names are counted in one piece."""
TALLY = "memory_mentions"
"""With a part's number, the table from which the next edition counts the articles that this one has counted."""
_WORTH_CARRYING = 2000
"""Fewer articles are counted afresh each night."""
_MOST_TURNOVER = 0.25
"""All are counted afresh once this share has come since the last time: their surnames were read by older registers."""


def compute(inputs: Inputs, settings: Settings) -> Output:
    from conspectus.analysis.entities.learning import learn_names, sample_of

    shards = inputs.refs["names"]
    parts = min(len(shards), -(-sum(shard.items for shard in shards) // PART)) or 1
    spans = [(len(shards) * n // parts, len(shards) * (n + 1) // parts) for n in range(parts)]
    lengths = pl.concat(
        inputs.store.table(shard, "lengths").with_columns(part=n)
        for n, span in enumerate(spans)
        for shard in shards[slice(*span)]
    ).unique("record", keep="first")
    reported = inputs.table("dedupe", "articles", ["record", "status", "source"]).filter(status="reported")
    articles = reported.join(lengths, on="record", maintain_order="left")

    sample, memo = sample_of(articles), Memo(inputs, "register")
    register, site_text = learn_names(
        articles,
        pl.concat(inputs.batches_of(sample, "names", "candidates")),
        dict(inputs.rows("filter", "articles", sample, ["text"]).iter_rows()),
        partial(_verdicts, memo, settings) if settings.models.spacy else None,
        settings.entities,
        decided(settings.language),
    )
    learned = register.tables()
    tables = learned | {"site_text": site_text}
    kept = articles.clear()
    before = inputs.previous("memory_articles") if earlier_tallies(inputs) else None
    if before is not None:
        before = before.filter(status="reported").select("record", "source")
        tables["departed"] = before.join(articles, on="record", how="anti", maintain_order="left")
        kept = articles.join(before, on="record", how="semi", maintain_order="left")
    tables["carried"] = _carried(kept, articles.height, memo).select("record", "source")
    tables |= {f"articles_{n}": articles.filter(part=n).select("record", "source") for n in range(parts)}
    return Output(
        tables=tables | memo.tables(),
        meta={"register": list(learned), "spans": spans, "recounted": before is not None},
        items=len(sample),
    )


def earlier_tallies(inputs: Inputs) -> list[str]:
    """The names of the previous edition's."""
    files = (file for ref in inputs.refs[PREVIOUS] for file in ref.files)
    return sorted(
        file.removesuffix(".parquet") for file in files if file.startswith((TALLY, UNTALLIED_NAMES))
    )


def _carried(kept: pl.DataFrame, total: int, memo: Memo) -> pl.DataFrame:
    """Those of the articles `kept` from the previous edition that need not be counted afresh: all or none."""
    question = ["turnover", filtering.STAGE.version, names.STAGE.version]
    turnover = float(memo.recall(question) or 1) + 1 - kept.height / max(1, total)
    afresh = turnover > _MOST_TURNOVER or kept.height < _WORTH_CARRYING
    memo.keep(question, f"{0 if afresh else turnover:.6f}".encode())
    return kept.clear() if afresh else kept


def _verdicts(memo: Memo, settings: Settings, snippets: Sequence[Snippet]) -> list[str]:
    """The pipeline reads only what the previous edition has no verdict on, and is loaded only then."""
    verdicts = {one: known.decode() for one in snippets if (known := memo.recall(one))}
    if new := [one for one in snippets if one not in verdicts]:
        if decided(settings.language).names_by_capitals:
            found = recognized_kinds(load_spacy(settings.models.spacy, ("ner",)), new)
        else:
            found = word_classes(load_spacy(settings.models.spacy, TAGGER), new)
        for one, verdict in zip(new, found, strict=True):
            verdicts[one] = verdict
            memo.keep(one, verdict.encode())
    return [verdicts[one] for one in snippets]


STAGE = Stage(
    "register",
    1,
    needs=("names", "dedupe", "filter", "previous"),
    # `filter` and `recognizer` change the candidates, so nothing is carried across a change in them.
    reads=(
        "entities.track",
        "entities.aliases",
        "entities.limit",
        "models.spacy",
        "language",
        "filter",
        "recognizer",
    ),
    compute=compute,
    part_of="entities",
)
