"""Starting helpers before their work is there, so that they load what it needs while a core is free."""

from functools import partial
from importlib import import_module

from conspectus.engine.plan import stages_left
from conspectus.engine.processes import Load, has_helpers, start_helper
from conspectus.engine.walk import Walk
from conspectus.languages import LANGUAGES
from conspectus.models.spacy_pipelines import load_ahead
from conspectus.settings import Settings

_WITH_SPACY = ("openings", "proposals", "digest", "register")
_STAGES = partial(import_module, "conspectus.pipelines.report.graph")
_TOPIC_LIBRARIES: list[Load] = [partial(import_module, name) for name in ("sklearn.cluster", "gensim.models")]


def start_ahead(walk: Walk, *, editions: bool = False) -> None:
    """Start those of the run's helpers for which the store shows work. Any others start when work waits for them.

    What `editions` have to do depends on the one before each, so there only new input counts.
    In a bucket, looking takes a request for each artifact, and can cost more than the head start saves.
    """
    if not walk.run.helpers or has_helpers() or not walk.run.store.artifacts.on_disk:
        return
    slow = [name for name in ("topics", *_WITH_SPACY) if name in walk.graph.names]
    try:
        left = stages_left(walk, ["ingest"] if editions else ["ingest", *slow])
    except Exception:  # the run meets the same fault, where it is retried and reported
        return
    spacy = _spacy(walk.settings) if slow else []
    plans: list[list[Load]]
    if "ingest" in left:
        # The first is needed at once, and reading leaves the others nothing to do.
        plans = [spacy if n else [] for n in range(walk.run.helpers)]
    elif "topics" in left:
        # The longest chain goes to the first.
        plans = [[*_TOPIC_LIBRARIES, *spacy], spacy]
    else:
        plans = [spacy] if set(left) & set(_WITH_SPACY) else []
    for loads in plans[: walk.run.helpers]:
        start_helper([_STAGES, *loads])


def _spacy(settings: Settings) -> list[Load]:
    """Until `select` has decided the language, the default's pipeline is the best guess."""
    pipeline = LANGUAGES[settings.asked_language or "en"].pipeline
    own = settings.models.spacy == Settings().models.spacy
    return [partial(load_ahead, pipeline.name)] if pipeline and own else []
