"""Choosing, finding and loading a spaCy pipeline."""

import json
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from conspectus.errors import InputError
from conspectus.languages.language import Language
from conspectus.models.cache import cache_folder
from conspectus.models.hub import snapshot
from conspectus.models.light_spacy import expect_spacy
from conspectus.models.spacy_download import downloaded_pipeline
from conspectus.settings.models import PINNED_PIPELINES, Models

if TYPE_CHECKING:
    from spacy.language import Language as Spacy
    from spacy.tokens import Doc

PARSER = ("tok2vec", "tagger", "morphologizer", "parser", "attribute_ruler", "lemmatizer")
"""The components that give a sentence its tags, its tree and its lemmas."""


def pipeline_for(language: Language, name: str) -> str:
    """The pipeline `name` if it suits the language, or else the language's own. Empty if there is none."""
    own = language.pipeline.name if language.pipeline else ""
    if not name or name in PINNED_PIPELINES:
        return own
    if own == Models().spacy:  # the setting replaces the default, so it is for that language
        return name
    location = spacy_location(name)
    folder = package_folder(location) if isinstance(location, str) else location
    meta = json.loads((Path(str(folder)) / "meta.json").read_bytes())
    # A multilingual pipeline has no parser, which a language's own would bring.
    suits = meta["lang"] == (language.spacy_code or language.code) or (meta["lang"] == "xx" and not own)
    return name if suits else own


@cache
def load_spacy(name: str, components: tuple[str, ...]) -> "Spacy":
    """The pipeline with only these components, such as ("senter",) or ("ner",). Loaded once per process."""
    expect_spacy()
    if name not in PINNED_PIPELINES:  # its other components may be large, or need a package that is missing
        return _loaded(name, components)
    # Most of a load is the vocabulary and the tokenizer, so all choices of components share one.
    whole = _loaded(name)
    nlp = type(whole)(whole.vocab, create_tokenizer=lambda _: whole.tokenizer, batch_size=whole.batch_size)
    for component in whole.pipe_names:
        if component in components:
            nlp.add_pipe(component, source=whole)
    return nlp


def load_ahead(name: str) -> None:
    """Do the slow part of `load_spacy` now, unless that takes a download or the pipeline is the user's own."""
    if name in PINNED_PIPELINES and (cache_folder() / name).is_dir():
        load_spacy(name, PARSER)


@cache
def _loaded(name: str, components: tuple[str, ...] | None = None) -> "Spacy":
    import spacy
    from thinc.api import use_ops

    location = spacy_location(name)
    folder = spacy.util.get_package_path(location) if isinstance(location, str) else location
    present = spacy.util.get_model_meta(folder)["components"]
    unwanted = [] if components is None else [name for name in present if name not in components]
    # NumPy's BLAS is a third faster than the one that spaCy brings.
    with use_ops("numpy", use_blis=False):
        nlp = spacy.load(location, exclude=unwanted)
    for component in nlp.disabled:
        nlp.enable_pipe(component)
    return nlp


def one_sentence(nlp: "Spacy", text: str) -> "Doc":
    """The text, ready for a parser that must not cut it in two."""
    doc = nlp.make_doc(" ".join(text.encode(errors="replace").decode().split()))
    for token in doc:
        token.is_sent_start = token.i == 0
    return doc


def spacy_location(name: str) -> Path | str:
    """The folder or installed package that holds a spaCy pipeline."""
    if name in PINNED_PIPELINES:
        return downloaded_pipeline(PINNED_PIPELINES[name])
    if package_folder(name):
        return name
    advice = "pass --set models.spacy=FOLDER, a folder that holds config.cfg and meta.json"
    if not Path(name).is_dir():
        return snapshot(name, None, advice)
    if not all((Path(name) / file).is_file() for file in ("config.cfg", "meta.json")):
        raise InputError(f"{name} is not a model: {advice}")
    return Path(name)


def package_folder(name: str) -> Path | None:
    package = find_spec(name) if name.isidentifier() and not Path(name).is_dir() else None
    return Path(package.origin).parent if package and package.origin else None
