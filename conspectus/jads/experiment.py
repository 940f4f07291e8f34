"""An experiment's phases up to its trained models. Each phase hands a batch of independent steps to a runner."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from conspectus.errors import InputError
from conspectus.jads.mixtures import Blend
from conspectus.jads.sources import SPLITS, data_files
from conspectus.jads.stages import CHECK, LOAD, MIX, PRETRAIN, START, TRAIN
from conspectus.jads.step import Step, model_stamp
from conspectus.jads.systems import Training, pretraining, trainings
from conspectus.jads.tokens import Limits
from conspectus.settings.jads import JadsSettings
from conspectus.store.artifact import Ref

Runner = Callable[[Sequence[Step]], list[Ref]]
"""Finds or computes the artifact of each step."""
Name = TypeVar("Name", bound=Hashable)


@dataclass(frozen=True)
class Mixed:
    """The mixtures of an experiment."""

    train: dict[Training, Ref]
    validation: dict[Training, Ref]
    test: dict[tuple[int, int], Ref]
    """By K and seed."""


def run_named(run: Runner, steps: Mapping[Name, Step]) -> dict[Name, Ref]:
    """Steps that have one key under several names are run once."""
    distinct = {step.job.key: step for step in steps.values()}
    refs = dict(zip(distinct, run(list(distinct.values())), strict=True))
    return {name: refs[step.job.key] for name, step in steps.items()}


def limits(settings: JadsSettings, topics: int) -> Limits:
    return Limits(
        topics=topics,
        input_tokens=topics * settings.mix.article_tokens,
        output_tokens=topics * settings.mix.summary_tokens,
    )


def check(run: Runner, settings: JadsSettings, *, scoring: bool) -> None:
    """Refuse models that cannot be loaded and lengths that they cannot hold."""
    stamp = model_stamp(settings.model.name, settings.baseline.summarizer, settings.scoring.encoder)
    run([CHECK.step("settings", stamp=stamp, settings=settings, scoring=scoring)])


def load(run: Runner, settings: JadsSettings) -> dict[str, Ref]:
    """The corpora, under the names of their settings. One too small to mix is refused."""
    wanted = {"data": (settings.data, list(SPLITS), max(settings.mix.k))}
    if any(training.role == "pre" for training in trainings(settings)):
        wanted["pretrain.data"] = (settings.pretrain.data, ["validation", "train"], settings.pretrain.k)
    steps = {
        section: LOAD.step(
            section,
            stamp=[data_files(data), model_stamp(settings.model.name)],
            data=data,
            section=section,
            splits=splits,
            tokenizer=settings.model.name,
            tokens=(settings.mix.article_tokens, settings.mix.summary_tokens),
        )
        for section, (data, splits, _) in wanted.items()
    }
    corpora = run_named(run, steps)
    for section, (_, splits, k) in wanted.items():
        counts = corpora[section].meta
        if short := [split for split in splits if counts[split] < k]:
            raise InputError(
                f"{section}: the {short[0]} split has {counts[short[0]]} usable articles, too few to mix {k} "
                f"({counts['empty']} rows lack a text or summary, {counts['repeated']} repeat another's text); "
                "give more articles or lower K"
            )
    return corpora


def mix(run: Runner, settings: JadsSettings, corpora: Mapping[str, Ref]) -> Mixed:
    def step(blend: Blend, section: str = "data") -> Step:
        label = f"{blend.split} K={','.join(map(str, blend.ks))}, seed {blend.seed}"
        return MIX.step(label, stamp=model_stamp(blend.encoder), corpus=corpora[section], blend=blend)

    train, validation = {}, {}
    for training in trainings(settings):
        blend = _training_blend(settings, training)
        section = "pretrain.data" if training.role == "pre" else "data"
        train[training] = step(blend, section)
        held_out = replace(blend, split="validation", samples=settings.mix.validation_samples)
        validation[training] = step(held_out, section)
    test = {
        (k, seed): step(_blend(settings, "test", (k,), seed, settings.mix.test_samples))
        for seed in settings.seeds
        for k in settings.mix.k
    }
    steps = [*train.values(), *validation.values(), *test.values()]
    refs = run_named(run, {one.job.key: one for one in steps})

    def made(named: Mapping[Name, Step]) -> dict[Name, Ref]:
        return {name: refs[one.job.key] for name, one in named.items()}

    return Mixed(made(train), made(validation), made(test))


def _blend(settings: JadsSettings, split: str, ks: tuple[int, ...], seed: int, samples: int | None) -> Blend:
    encoder = settings.mix.encoder if settings.mix.selection == "min-similarity" else None
    return Blend(split, ks, seed, samples, settings.mix.order, settings.mix.uneven, encoder)


def _training_blend(settings: JadsSettings, training: Training) -> Blend:
    if training.role == "pre":
        return Blend("train", training.ks, training.seed, settings.pretrain.samples, "cross-sample")
    if training.role == "single":
        return Blend("train", training.ks, training.seed, settings.baseline.train_samples, "none")
    return _blend(settings, "train", training.ks, training.seed, settings.mix.train_samples)


def prepare(run: Runner, settings: JadsSettings) -> Ref:
    """The untrained model, with its separator."""
    return run([START.step("model", stamp=model_stamp(settings.model.name), model=settings.model)])[0]


def train(run: Runner, settings: JadsSettings, start: Ref, mixed: Mixed) -> dict[Training, Ref]:
    """Pre-train if any system needs it, then train."""

    def step(training: Training, origin: Ref) -> Step:
        pre = training.role == "pre"
        epochs = settings.pretrain.epochs if pre else settings.train.epochs
        return (PRETRAIN if pre else TRAIN).step(
            training.name,
            unkeyed={"processes": settings.train.processes},
            start=origin,
            samples=mixed.train[training],
            validation=mixed.validation[training],
            train=settings.train.model_dump(exclude={"processes"}) | {"epochs": float(epochs)},
            limits=limits(settings, max(training.ks)),
            seed=training.seed,
        )

    pretrained = run_named(run, {one: step(one, start) for one in mixed.train if one.role == "pre"})
    tuning = {
        one: step(one, pretrained[pretraining(settings, one.seed)] if one.role == "jads-pre" else start)
        for one in mixed.train
        if one.role != "pre"
    }
    return pretrained | run_named(run, tuning)
