"""Settings that name the pretrained models."""

from pydantic import Field

from conspectus.settings.section import Section

PINNED_SPACY_MODEL = "en_core_web_sm-3.8.0"


class Models(Section):
    """Pretrained models. Each is downloaded once."""

    spacy: str = Field(
        PINNED_SPACY_MODEL,
        description="spaCy pipeline for sentences, parses and names: a package, folder or hub repository.",
    )
    vectors: str = Field(
        "sentence-transformers/all-MiniLM-L6-v2",
        description="Model whose word-piece table gives the word vectors: a folder or hub repository.",
    )
