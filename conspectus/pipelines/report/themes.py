"""themes: the vectors of the themes that may head a storyline. They follow from the model alone."""

from collections.abc import Iterator

from conspectus.engine.stage import Inputs, Known, Stage, Unit
from conspectus.languages import decided
from conspectus.settings import Settings
from conspectus.store.artifact import Output


def compute(inputs: Inputs, settings: Settings) -> Output:
    from conspectus.analysis.headings.known_vectors import KnownVectors
    from conspectus.analysis.headings.proposals import theme_descriptions

    encode, descriptions = KnownVectors(settings.models.vectors), theme_descriptions()
    encode(descriptions)
    return Output(tables={"vectors": encode.table(descriptions)}, items=len(descriptions))


def _if_used(known: Known, settings: Settings) -> Iterator[Unit]:
    """It waits for `select` to tell the language, but no article enters its key."""
    if settings.titles.heading == "theme" and decided(settings.language).fitted_words:
        yield Unit(0, {})


STAGE = Stage(
    "themes",
    1,
    needs=("select",),
    reads=("models.vectors",),
    compute=compute,
    units=_if_used,
    part_of="headings",
)
