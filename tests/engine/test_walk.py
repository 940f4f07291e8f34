import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from graphlib import CycleError

import polars as pl
import pytest

from conspectus.engine.batches import batched
from conspectus.engine.graph import Graph
from conspectus.engine.keys import keyed
from conspectus.engine.plan import look_ahead, stages_left
from conspectus.engine.run import Run
from conspectus.engine.stage import Stage, Unit, Work
from conspectus.engine.walk import Walk
from conspectus.errors import InputError
from conspectus.settings import Settings
from conspectus.store.artifact import Output
from conspectus.store.store import Store


def stage(name, *needs, compute=lambda *_: Output(items=1), reads=(), **more):
    return Stage(name, 1, needs, reads, compute, one_thread=False, **more)


def computed(walk):
    return {name for name, stats in walk.stats().items() if stats["computed"]}


@dataclass(frozen=True)
class Threaded(Run):
    pool: ThreadPoolExecutor | None = None

    def start(self, batch, label, after):
        return self.pool.submit(batch.settle, Work.make)


@pytest.fixture
def run(tmp_path):
    return Run(Store(tmp_path / "store"))


def test_the_order_follows_from_needs():
    graph = Graph(stage("c", "b", "previous"), stage("b", "a.rows"), stage("other"), stage("a"))
    assert graph.names == ["a", "b", "c", "other"]
    assert graph.leading_to(["b"]) == ["a", "b"]


def test_a_circle_an_unknown_need_and_an_unknown_rerun_are_refused(run):
    with pytest.raises(CycleError):
        Graph(stage("a", "b"), stage("b", "a"))
    with pytest.raises(ValueError, match="a needs b"):
        Graph(stage("a", "b"))
    with pytest.raises(InputError, match="--rerun b: no such stage; the stages are a"):
        Walk(Graph(stage("a")), replace(run, rerun=("b",)), None)


def test_the_longest_chain_goes_first_and_nothing_needless_runs(run):
    graph = Graph(stage("side"), stage("unused"), stage("a"), stage("b", "a"), stage("end", "side", "b"))
    walk = Walk(graph, run, None)
    walk.compute("end")
    assert list(walk.made) == ["a", "side", "b", "end"]


def test_a_coarse_stage_goes_before_a_chain_that_is_one_stage_longer(run):
    graph = Graph(stage("a"), stage("b", "a"), stage("long", coarse=True), stage("end", "b", "long"))
    walk = Walk(graph, run, None)
    walk.compute("end")
    assert list(walk.made) == ["long", "a", "b", "end"]


def test_a_stage_runs_beside_a_whole_chain(run):
    meeting = threading.Barrier(2, timeout=20)

    def meet(*_):
        meeting.wait()
        return Output(items=1)

    graph = Graph(stage("side", compute=meet), stage("a"), stage("b", "a", compute=meet))
    with ThreadPoolExecutor(2) as pool:
        walk = Walk(graph, Threaded(run.store, slots=2, pool=pool), None)
        walk.compute("side", "b")
    assert computed(walk) == {"side", "a", "b"}


def test_a_stage_that_needs_one_table_sees_and_is_keyed_on_no_other(run):
    def two(_, settings):
        return Output(tables={"same": pl.DataFrame({"n": [1]}), "seed": pl.DataFrame({"n": [settings.seed]})})

    def names(inputs, _):
        return Output(meta={"seen": list(inputs.refs["a"][0].files)})

    graph = Graph(
        stage("a", compute=two, reads=("seed",)), stage("b", "a.same", compute=names), stage("c", "a")
    )
    assert Walk(graph, run, Settings()).compute("b", "c").meta("b") == {"seen": ["same.parquet"]}
    walk = Walk(graph, run, Settings(seed=1))
    walk.compute("b", "c")
    assert computed(walk) == {"a", "c"}


def test_units_with_one_key_are_made_once_and_a_stage_may_have_none(run):
    twins = stage("twins", "none", units=lambda *_: [Unit(name, {}, values={"n": 1}) for name in "xy"])
    walk = Walk(Graph(stage("none", units=lambda *_: []), twins), run, None)
    walk.compute("twins")
    assert walk.made["twins"]["x"] == walk.made["twins"]["y"]
    assert {name: stats["items_computed"] for name, stats in walk.stats().items()} == {"twins": 1}


def test_the_plan_writes_nothing_and_agrees_with_the_walk(run, tmp_path):
    graph = Graph(stage("a"), stage("b", "a"), stage("c", "b"))

    def plan(run):
        return {step.stage: step.reasons for step in look_ahead(Walk(graph, run, None), ["c"], {})}

    assert plan(run) == {"a": ["new input"], "b": ["follows a"], "c": ["follows b"]}
    assert not list(tmp_path.iterdir())
    Walk(graph, run, None).compute("b")
    forced = replace(run, rerun=("a",))
    assert plan(forced) == {"a": ["--rerun"], "b": [], "c": ["new input"]}
    walk = Walk(graph, forced, None)
    walk.compute("c")
    assert computed(walk) == {"a", "c"}


def test_the_stages_left_are_the_missing_ones_and_all_that_follow(run):
    graph = Graph(stage("a"), stage("side", "a"), stage("b", "a"), stage("c", "b"), stage("end", "c", "side"))
    Walk(graph, run, None).compute("side")
    assert stages_left(Walk(graph, run, None), ["end"]) == ["b", "c", "end"]
    assert stages_left(Walk(graph, replace(run, rerun=("a",)), None), ["side"]) == ["a", "side"]
    assert graph.spine == {"a", "b", "c", "end"}


@pytest.mark.parametrize(("slots", "tasks"), [(1, 4), (2, 8), (100, 30)])
def test_many_units_share_a_few_tasks_for_each_slot(run, slots, tasks):
    many = stage("a", per="group", units=lambda *_: [Unit(n, {}, values={"n": n}) for n in range(30)])
    batches = batched(replace(run, slots=slots), Walk(Graph(many), run, None).works("a"))
    assert len(batches) == tasks
    assert sorted(work.unit.name for batch in batches for work in batch.works) == list(range(30))


def test_a_model_folder_is_keyed_on_its_files(tmp_path):
    before = keyed({"models.jads": str(tmp_path)})
    (tmp_path / "model.safetensors").write_text("trained again")
    assert keyed({"models.jads": str(tmp_path)}) != before
