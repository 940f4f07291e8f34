"""assemble: report.json and the tables that are published with it."""

from dataclasses import replace
from functools import cache, partial
from pathlib import Path

import polars as pl

from conspectus.assistant.decisions import warnings_of
from conspectus.document.bands import banded
from conspectus.document.index import leading
from conspectus.edits.apply import corrected
from conspectus.edits.pins import Articles
from conspectus.edits.words import without_dropped_names
from conspectus.engine.stage import Inputs, Stage
from conspectus.inputs.archive.erased import IS_ERASED
from conspectus.inputs.archive.select_articles import Tally
from conspectus.languages import decided
from conspectus.languages.language import Language
from conspectus.pipelines.report.accounts import ARTICLES, articles_file, texts_of
from conspectus.pipelines.report.digest import all_stories, as_told
from conspectus.report import accounts
from conspectus.report.assembly import SHOWN_SETTINGS, assembled
from conspectus.report.body import Body, drafted, with_shown_ids
from conspectus.report.ids import earlier_places, inherited_ids
from conspectus.report.language_warnings import language_warnings
from conspectus.report.model import Assistance, Changes, Edition, cited
from conspectus.report.names import NameTables
from conspectus.report.outline import Drafts
from conspectus.report.peaks import mark_storylines
from conspectus.report.texts import Texts
from conspectus.settings import Settings
from conspectus.store.artifact import Output


def compute(inputs: Inputs, settings: Settings) -> Output:
    language = decided(settings.language)
    texts, inherited = texts_of(inputs), inherited_ids(inputs.previous)
    mentions = inputs.table("entities", "mentions")
    shown = dict(inputs.table("accounts", "ids").rows())
    unedited, memory = with_shown_ids(_drafted(inputs, mentions, texts, language), shown, inherited)
    before = earlier_places(inputs.previous, inherited) if settings.edits.drop else None
    selection = Tally.of(inputs.refs["select"][0])
    pinnable = Articles(
        partial(_with_withdrawn, unedited.articles, inputs),
        selection.not_selected + selection.outside_window,
        cache(partial(_any_erased, inputs)),
    )
    body, carried = corrected(unedited, settings.edits, pinnable, texts, before, language)
    if body.volume:
        mark_storylines(banded(body.sections), body.reported, body.volume)

    warnings = [
        w for stage in ("select", "dedupe", "entities") for w in inputs.meta(stage).get("warnings", [])
    ]
    warnings += language_warnings(selection.languages, settings)
    names, quotations = _names(inputs, mentions, body.reported, texts), inputs.table("quotes", "quotes")
    report, tables = assembled(
        body, names, quotations, texts, selection, _edition(inputs, settings), warnings, settings
    )
    if "choices" in inputs.refs:
        assistance = Assistance.model_validate_json(
            inputs.store.read(inputs.refs["choices"][0], "assistance.json")
        )
        report.assistant = assistance.under(dict(memory["memory_ids"].rows()))
        report.warnings += [*inputs.meta("choices")["warnings"], *warnings_of(assistance)]

    # An article whose headline was renamed keeps its place, so that the index need not be made again.
    listed = [reference.id for reference in report.references] + [
        one.article for one in cited(unedited.sections)
    ]
    tables["indexed"] = leading(body.reported, body.drafts.by_centrality(), listed, settings.report.index)
    files: dict[str, bytes | Path] = {
        "report.json": report.model_dump_json(indent=1).encode() + b"\n",
        "edits.json": carried.model_dump_json().encode(),
    }
    if not body.articles.equals(unedited.articles):
        files[ARTICLES] = articles_file(body.articles, inputs, settings)
    unchanged = {} if ARTICLES in files else {ARTICLES: inputs.refs["accounts"][0]}
    return Output(tables=tables | memory, files=files, unchanged=unchanged, items=body.articles.height)


def _with_withdrawn(articles: pl.DataFrame, inputs: Inputs) -> pl.DataFrame:
    """With the titles and links of withdrawn articles, so that a pin of one can be told why it fails."""
    gone = inputs.table("dedupe", "articles", ["record", "id", "status"]).filter(status="withdrawn")
    words = inputs.rows("shard", "articles", gone["record"], ["title", "url"]).drop("record")
    return pl.concat([articles, gone.drop("record").hstack(words)], how="diagonal")


def _any_erased(inputs: Inputs) -> bool:
    """In the shards that hold a selected article, whether or not the erased one is itself selected."""
    shards = (inputs.store.table(shard, "articles", ["content"]) for shard in inputs.refs["shard"])
    return any(shard.filter(IS_ERASED).height for shard in shards)


def _drafted(inputs: Inputs, mentions: pl.DataFrame, texts: Texts, language: Language) -> Body:
    articles, meta = inputs.table("accounts", "rows"), inputs.meta("changes")
    drafts = Drafts(
        outline=inputs.table("stories", "outline"),
        stories=all_stories(inputs),
        members=inputs.table("stories", "members"),
        sentences=as_told(inputs, "sentences"),
        headlines=inputs.table("titles", "headlines"),
        headings=inputs.table("titles", "headings"),
        summaries=as_told(inputs, "summaries"),
    )
    if "choices" in inputs.refs:
        outline = drafts.outline.update(inputs.table("choices", "scores"), on="id")
        drafts = replace(drafts, outline=outline, strays=inputs.table("choices", "strays"))
    reported = accounts.reported_table(articles, mentions, inputs.table("changes", "added")["id"])
    tally = Changes(added=meta["added"], withdrawn=meta["withdrawn"], items=[]) if meta["linked"] else None
    return drafted(
        articles,
        reported,
        drafts,
        inputs.table("changes", "changes"),
        tally,
        inputs.previous,
        texts,
        language,
    )


def _names(inputs: Inputs, mentions: pl.DataFrame, reported: pl.DataFrame, texts: Texts) -> NameTables:
    table, meta = partial(inputs.table, "entities"), inputs.meta("entities")
    return NameTables(
        entities=without_dropped_names(table("entities"), reported, texts),
        totals=without_dropped_names(table("totals"), reported, texts),
        groups=table("groups"),
        periods=table("periods"),
        mentions=mentions,
        unit=meta["period"],
        unplaced=meta["undated"] + meta["stray_dates"],
    )


def _edition(inputs: Inputs, settings: Settings) -> Edition | None:
    since, until = settings.selection.since, settings.selection.until
    if not (inputs.refs["previous"] and since and until):
        return None
    return Edition(date=str(until), since=str(since), previous=inputs.meta("previous").get("date"))


STAGE = Stage(
    "assemble",
    10,
    needs=(
        *("select", "shard", "filter", "dedupe", "summarize", "stories", "accounts"),
        *("digest", "titles", "entities", "quotes", "changes", "previous"),
    ),
    reads=(*SHOWN_SETTINGS, "edits"),
    compute=compute,
    one_thread=False,
)
