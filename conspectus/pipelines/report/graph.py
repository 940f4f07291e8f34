"""The report's stages."""

from conspectus.engine.graph import Graph
from conspectus.pipelines.report import (
    accounts,
    assemble,
    assistant,
    bags,
    boilerplate,
    census,
    changes,
    communities,
    days_and_form,
    dedupe,
    digest,
    entities,
    grouping,
    headings,
    ingest,
    names,
    openings,
    proposals,
    publish,
    quotations,
    quotes,
    register,
    search,
    select,
    stories,
    storylines,
    summarize,
    themes,
    titles,
    topics,
    vocabulary,
)
from conspectus.pipelines.report import filter as filtering
from conspectus.settings import Settings

REPORT = Graph(
    ingest.STAGE,
    select.STAGE,
    filtering.STAGE,
    dedupe.STAGE,
    summarize.STAGE,
    names.STAGE,
    quotations.STAGE,
    days_and_form.STAGE,
    vocabulary.STAGE,
    boilerplate.STAGE,
    bags.STAGE,
    topics.STAGE,
    communities.STAGE,
    storylines.STAGE,
    grouping.STAGE,
    stories.STAGE,
    themes.STAGE,
    openings.STAGE,
    proposals.STAGE,
    headings.STAGE,
    digest.STAGE,
    titles.STAGE,
    register.STAGE,
    census.STAGE,
    entities.STAGE,
    quotes.STAGE,
    changes.STAGE,
    accounts.STAGE,
    assemble.STAGE,
    search.STAGE,
    publish.STAGE,
)
ASSISTED = Graph(*REPORT, *assistant.STAGES)
"""With a language model to choose and name."""


def report_graph(settings: Settings) -> Graph:
    return ASSISTED if settings.assistant.enabled else REPORT
