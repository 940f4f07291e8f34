"""Which stages a walk would compute, and why, from the store alone."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from conspectus.engine.stage import Stage, Work
from conspectus.engine.walk import Walk
from conspectus.store.artifact import Ref
from conspectus.store.store import Store


@dataclass
class Step:
    """A stage in the plan. It would run if there is any reason."""

    stage: str
    reasons: list[str]


def look_ahead(walk: Walk, targets: Sequence[str], changed: Mapping[str, str]) -> list[Step]:
    """Take the walk as far as the store's manifests lead, writing nothing.

    `changed` has the words for each setting that has changed, by its dotted name.
    """
    needed, steps, sound = walk.graph.leading_to(targets), [], True
    for stage in (stage for stage in walk.graph if stage.name in needed):
        lost, missing = _look_up(walk, stage, sound)
        sound &= not lost
        sections = tuple(f"{read}." for read in stage.reads)
        own = [text for name, text in changed.items() if f"{name}.".startswith(sections)]
        reasons = lost + ((own or [missing]) if missing else [])
        steps.append(Step(stage.name, reasons + ["--rerun"] * walk.run.forces(stage)))
    return steps


def stages_left(walk: Walk, targets: Sequence[str]) -> list[str]:
    """Those of the stages up to `targets` that may have work to do."""
    ahead = as_far_as_stored(
        walk, targets, but=[stage.name for stage in walk.graph if walk.run.forces(stage)]
    )
    return [name for name in walk.graph.leading_to(targets) if name not in ahead.made]


def as_far_as_stored(walk: Walk, targets: Sequence[str], but: Sequence[str] = ()) -> Walk:
    """A branch that has finished each stage whose manifests are there. No artifact is checked, so it is quick."""
    ahead, store = walk.branch(walk.settings, ""), walk.run.store
    for name in walk.graph.leading_to(targets):
        if name not in (*ahead.made, *but) and all(need in ahead.made for need in walk.graph.after[name]):
            stored = walk.graph[name].stored
            found = {work.unit.name: store.manifest(stored, work.job.key) for work in ahead.works(name)}
            if all(found.values()):
                ahead.finish(name, {unit: manifest.ref for unit, manifest in found.items() if manifest})
    return ahead


def _look_up(walk: Walk, stage: Stage, sound: bool) -> tuple[list[str], str]:
    """How the stage's output is lost, if any is, and what is missing. `sound` says that no earlier output is lost.

    A lost artifact comes out the same when it is made again, so later stages are looked up as if it were whole.
    """
    store, known = walk.run.store, walk.results.refs
    if unknown := [name for name in stage.upstream if name not in known]:
        followed = [name for name in unknown if name in walk.graph.names and walk.graph[name].per != "file"]
        return [], f"follows {', '.join(followed)}" if followed else "new input"
    works = walk.works(stage.name)
    manifests = {work.unit.name: store.manifest(stage.stored, work.job.key) for work in works}
    distinct = {work.job.key: work for work in works}
    held = [work for key, work in distinct.items() if (store.artifacts / f"{stage.stored}/{key}").names()]
    lost = sorted({_loss(store, work) for work in held if not work.find(store)})
    new = len(distinct) - len(held)
    if all(manifests.values()):
        walk.finish(stage.name, {name: found.ref for name, found in manifests.items() if found})
    elif stage.gives and stage.needs and sound:
        # What it gives decides which artifacts later stages look for, so it is worked out in memory.
        metas = [stage.run(store, work.unit.refs, walk.settings).meta for work in works]
        walk.derive(stage.name, [Ref(stage="", key="", files={}, meta=m, items=0, seconds=0) for m in metas])
    if new and _outdated(store, stage):
        return lost, "changed by an upgrade"
    share = f": {new:,} of {len(distinct):,} {stage.per}s" if stage.per != "run" else ""
    return lost, f"new input{share}" if new else ""


def _loss(store: Store, work: Work) -> str:
    ref = store.verified(work.job)
    lacking = [one for one in work.held_by(ref) if not store.intact(one)] if ref else []
    pruned = lacking and not any((store.artifacts / f"{one.stage}/{one.key}").names() for one in lacking)
    return "pruned output" if pruned else "damaged output"


def _outdated(store: Store, stage: Stage) -> bool:
    """Whether the store holds the stage's output, but only as other versions of the stage made it."""
    held = False
    for key in (store.artifacts / stage.stored).names():
        if manifest := store.manifest(stage.stored, key):
            if manifest.version == stage.version:
                return False
            held = True
    return held
