"""The JADS flows: the whole experiment, and its three parts."""

from typing import Any

from prefect import flow

from conspectus.jads import comparison, experiment
from conspectus.settings.jads import JadsSettings
from flows.jads_runner import Runner, open_experiment
from flows.parameters import DEFAULT_STORE, OutPath, Rerun, Scheduler, StorePath, Workers

DEFAULT_OUT = "data/jads"
_DEFAULTS = JadsSettings()


@flow(name="jads-run", persist_result=False)
def jads_run(
    out: OutPath = DEFAULT_OUT,
    store: StorePath = DEFAULT_STORE,
    settings: JadsSettings = _DEFAULTS,
    rerun: Rerun = (),
    workers: Workers = 1,
    scheduler: Scheduler = "",
) -> dict[str, Any]:
    """Mix a dataset, train JADS models, and score them against the baselines."""
    with open_experiment(out, store, settings, rerun, workers, scheduler) as run:
        mixed = _mix(run, scoring=True)
        models = _train(run, mixed)
        run.export_models(models.trained)
        run.export_results(comparison.evaluate(run, run.settings, mixed, models))
        return run.finish()


@flow(name="jads-mix", persist_result=False)
def jads_mix(
    out: OutPath = DEFAULT_OUT,
    store: StorePath = DEFAULT_STORE,
    settings: JadsSettings = _DEFAULTS,
    rerun: Rerun = (),
    workers: Workers = 1,
    scheduler: Scheduler = "",
) -> dict[str, Any]:
    """Make the training, validation and test mixtures."""
    with open_experiment(out, store, settings, rerun, workers, scheduler) as run:
        run.export_mixtures(_mix(run, scoring=False))
        return run.finish()


@flow(name="jads-train", persist_result=False)
def jads_train(
    out: OutPath = DEFAULT_OUT,
    store: StorePath = DEFAULT_STORE,
    settings: JadsSettings = _DEFAULTS,
    rerun: Rerun = (),
    workers: Workers = 1,
    scheduler: Scheduler = "",
) -> dict[str, Any]:
    """Train the models that the chosen systems need. A run that was killed goes on from its checkpoint."""
    with open_experiment(out, store, settings, rerun, workers, scheduler) as run:
        run.export_models(_train(run, _mix(run, scoring=False)).trained)
        return run.finish()


@flow(name="jads-eval", persist_result=False)
def jads_eval(
    out: OutPath = DEFAULT_OUT,
    store: StorePath = DEFAULT_STORE,
    settings: JadsSettings = _DEFAULTS,
    rerun: Rerun = (),
    workers: Workers = 1,
    scheduler: Scheduler = "",
) -> dict[str, Any]:
    """Score the trained models in the store against the baselines. It never trains."""
    with open_experiment(out, store, settings, rerun, workers, scheduler, may_train=False) as run:
        mixed = _mix(run, scoring=True)
        run.export_results(comparison.evaluate(run, run.settings, mixed, _train(run, mixed)))
        return run.finish()


def _mix(run: Runner, *, scoring: bool) -> experiment.Mixed:
    experiment.check(run, run.settings, scoring=scoring)
    return experiment.mix(run, run.settings, experiment.load(run, run.settings))


def _train(run: Runner, mixed: experiment.Mixed) -> comparison.Models:
    start = experiment.prepare(run, run.settings)
    return comparison.Models(start, experiment.train(run, run.settings, start, mixed))
