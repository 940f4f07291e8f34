"""An experiment's phases after training: cluster, generate, score and publish."""

from collections.abc import Mapping
from dataclasses import dataclass

from conspectus.jads.experiment import Mixed, Runner, limits, run_named
from conspectus.jads.stages import PUBLISH
from conspectus.jads.step import Step, model_stamp
from conspectus.jads.systems import Training, Trial, summarizer, trials
from conspectus.jads.trial_stages import ASPECTS, BERTOPIC, JOINT, KMEANS, SCORE, SUMMARIZE
from conspectus.settings.aspects import AspectSettings
from conspectus.settings.jads import JadsSettings
from conspectus.store.artifact import Ref


@dataclass(frozen=True)
class Models:
    start: Ref
    trained: Mapping[Training, Ref]

    def of(self, training: Training | None) -> Ref:
        return self.trained[training] if training else self.start


def evaluate(run: Runner, settings: JadsSettings, mixed: Mixed, models: Models) -> Ref:
    """The artifact whose files are the results: tables, the page and the raters' sheet."""
    clusters = _cluster(run, settings, mixed, models)
    outputs = _generate(run, settings, mixed, models, clusters)
    return _publish(run, settings, mixed, models, _score(run, settings, mixed, outputs))


def _cluster(run: Runner, settings: JadsSettings, mixed: Mixed, models: Models) -> dict[Trial, Ref]:
    baseline, steps = settings.baseline, {}
    for trial in trials(settings):
        test = mixed.test[trial.k, trial.seed]
        if trial.system == "k-means":
            stamp = model_stamp(baseline.encoder)
            steps[trial] = KMEANS.step(trial.name, stamp=stamp, test=test, sentence_encoder=baseline.encoder)
        elif trial.system.startswith("two-step"):
            encoder = models.of(trial.model) if trial.model else baseline.untuned or settings.model.name
            steps[trial] = BERTOPIC.step(
                trial.name,
                stamp=model_stamp(encoder),
                test=test,
                encoder=encoder,
                min_topic_size=baseline.min_topic_size,
                neighbours=baseline.neighbours,
                mappings=baseline.mappings,
            )
    return run_named(run, steps)


def _generate(
    run: Runner, settings: JadsSettings, mixed: Mixed, models: Models, clusters: Mapping[Trial, Ref]
) -> dict[Trial, Ref]:
    def step(trial: Trial) -> Step:
        test = mixed.test[trial.k, trial.seed]
        if trial.system == "aspects":
            return ASPECTS.step(trial.name, test=test, aspects=AspectSettings(seed=trial.seed))
        if trial.joint:
            most = limits(settings, max(trial.k, *(trial.model.ks if trial.model else settings.mix.k)))
            model = models.of(trial.model)
            return JOINT.step(trial.name, test=test, model=model, limits=most, decoding=settings.decoding)
        writer = settings.baseline.summarizer or models.of(summarizer(settings, trial))
        return SUMMARIZE.step(
            trial.name,
            stamp=model_stamp(writer),
            test=test,
            clusters=clusters.get(trial),
            summarizer=writer,
            limits=limits(settings, 1),
            decoding=settings.decoding,
        )

    return run_named(run, {trial: step(trial) for trial in trials(settings)})


def _score(
    run: Runner, settings: JadsSettings, mixed: Mixed, outputs: Mapping[Trial, Ref]
) -> dict[Trial, Ref]:
    bertscore = (settings.scoring.encoder, settings.scoring.layer)
    steps = {
        trial: SCORE.step(
            trial.name,
            stamp=model_stamp(settings.scoring.encoder),
            test=mixed.test[trial.k, trial.seed],
            outputs=written,
            bertscore=bertscore if trial.joint else None,
        )
        for trial, written in outputs.items()
    }
    return run_named(run, steps)


def _publish(
    run: Runner, settings: JadsSettings, mixed: Mixed, models: Models, scores: Mapping[Trial, Ref]
) -> Ref:
    step = PUBLISH.step(
        "results",
        settings=settings,
        scores=[scores[trial] for trial in trials(settings)],
        tests=[mixed.test[k, settings.seeds[0]] for k in settings.mix.k],
        names=[training.name for training in models.trained],
        models=list(models.trained.values()),
    )
    return run([step])[0]
