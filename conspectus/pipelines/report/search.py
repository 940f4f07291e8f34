"""search: the articles' part of the page's index, packed. An edit that only changes words leaves it as it is."""

import polars as pl

from conspectus.engine.stage import Inputs, Stage
from conspectus.languages import decided
from conspectus.languages.language import Language
from conspectus.pipelines.report.accounts import texts_of
from conspectus.settings import Settings
from conspectus.store.artifact import Output


def compute(inputs: Inputs, settings: Settings) -> Output:
    from conspectus.document.index import packed_articles

    index, names = index_of(inputs, decided(settings.language)), inputs.table("assemble", "names")
    text, places = packed_articles(index, names, settings.report.index, settings.entities.aliases)
    return Output(tables={"places": places}, files={"articles.txt": text.encode()}, items=places.height)


def index_of(inputs: Inputs, language: Language) -> pl.DataFrame:
    from conspectus.document.index import index_table

    site_text = inputs.table("boilerplate", "phrases")["text"]
    return index_table(inputs.table("assemble", "indexed"), texts_of(inputs), site_text, language)


STAGE = Stage(
    "search",
    1,
    needs=("assemble.indexed", "assemble.names", "filter", "summarize", "boilerplate"),
    reads=("report.index", "entities.aliases", "language"),
    compute=compute,
    one_thread=False,
    part_of="assemble",
)
