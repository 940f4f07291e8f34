"""titles: a headline for each story, storyline and section, and the headings that are made from headlines."""

from conspectus.engine.memo import Memo
from conspectus.engine.stage import Inputs, Stage
from conspectus.languages import decided
from conspectus.pipelines.report.digest import all_stories, as_told
from conspectus.pipelines.report.stories import corpus_of
from conspectus.settings import Settings
from conspectus.store.artifact import Output


def compute(inputs: Inputs, settings: Settings) -> Output:
    from conspectus.analysis.headlines.outline import Telling, headline_tables
    from conspectus.models.spacy_pipelines import PARSER, load_spacy

    language, memo = decided(settings.language), Memo(inputs, "headlines")
    telling = Telling(
        stories=all_stories(inputs),
        sentences=as_told(inputs, "sentences"),
        leads=as_told(inputs, "leads"),
        headings=inputs.table("choices", "labels")
        if "choices" in inputs.refs
        else inputs.table("headings", "memory_labels"),
        leftovers="Unrelated articles" if settings.stories.enabled else "Other Topics",
    )
    tables = headline_tables(
        corpus_of(inputs, language),
        telling,
        lambda: load_spacy(settings.models.spacy, PARSER) if language.penn_parse else None,
        memo,
        settings.titles,
    )
    return Output(tables=tables | memo.tables(), items=sum(table.height for table in tables.values()))


STAGE = Stage(
    "titles",
    8,
    needs=("digest", "headings", "stories", "dedupe", "filter", "summarize", "previous"),
    reads=("titles", "stories.enabled", "models.spacy", "language"),
    compute=compute,
)
