"""From the edited body to report.json and the tables that are published with it."""

from pathlib import PurePath

import polars as pl
from pydantic import BaseModel, JsonValue

from conspectus.inputs.archive.select_articles import Tally
from conspectus.languages import decided
from conspectus.report import accounts, coverage
from conspectus.report.body import Body
from conspectus.report.model import Edition, ReportData, cited, walk
from conspectus.report.names import NameTables, chosen_names
from conspectus.report.outline import answer, biggest_stories, main_storylines, todays_stories
from conspectus.report.quotes import chosen_quotes, quote_table, without_echoes
from conspectus.report.texts import Texts
from conspectus.settings import Settings

SHOWN_SETTINGS = tuple(
    name
    for name in Settings.model_fields
    if name not in ("nightly", "collect", "strict", "sweep", "ask", "compare", "edits", "assistant")
)
"""The others decide when a run starts or fails, belong to another flow, or have their own place in the report."""


def assembled(
    body: Body,
    names: NameTables,
    quotations: pl.DataFrame,
    texts: Texts,
    selection: Tally,
    edition: Edition | None,
    warnings: list[str],
    settings: Settings,
) -> tuple[ReportData, dict[str, pl.DataFrame]]:
    language = decided(settings.language)
    articles, reported, drafts, sections = body.articles, body.reported, body.drafts, body.sections
    said = quote_table(quotations, articles)
    quotes = chosen_quotes(
        without_echoes(said, quotations, reported),
        reported,
        texts,
        sections,
        names.totals,
        settings.quotes,
        language,
    )
    summary = answer(drafts, reported, texts, language)
    listed = [sentence.article for sentence in (*summary, *cited(sections))]
    listed += [article for _, section in walk(sections) for article in section.leading]
    listed += [quote.article for quote in quotes.shown()]

    carried = coverage.carried(articles)
    outlets = coverage.outlet_table(carried)
    coverage.mark_shares(sections, outlets)
    if settings.stories.enabled:
        coverage.mark_headlines(sections, carried, drafts.by_centrality())

    counts = accounts.count(articles, selection)
    report = ReportData(
        title=settings.report.title,
        edition=edition,
        counts=counts,
        **accounts.date_range(reported["published"]),
        volume=body.volume,
        outlets=reported["outlets"].explode().drop_nulls().n_unique(),
        changes=body.changes,
        edits=body.edits,
        biggest=body.biggest(biggest_stories(sections)),
        main=body.main(main_storylines(sections)) if settings.stories.enabled else [],
        today=todays_stories(drafts, sections),
        summary=summary,
        sections=sections,
        names=chosen_names(names, settings.report.names),
        quotes=quotes,
        references=accounts.references(articles, listed, texts),
        reasons=accounts.reasons(articles, counts),
        warnings=warnings + body.warnings,
        problems=selection.problems,
        settings=_shown(settings),
    )
    return report, {
        "entities": names.entities,
        "names": names.totals.filter(pl.col("articles") > 0),
        "quotes": said,
        "outlets": outlets,
    }


def _shown(settings: Settings) -> dict[str, JsonValue]:
    values = {name: getattr(settings, name) for name in SHOWN_SETTINGS}
    shown = {name: v.model_dump(mode="json") if isinstance(v, BaseModel) else v for name, v in values.items()}
    # Where a model's folder lies says nothing about the report, and would differ from machine to machine.
    shown["models"] = {
        name: PurePath(model).name if PurePath(model).is_absolute() else model
        for name, model in shown["models"].items()
    }
    return shown
