import polars as pl
import pytest

from conspectus.engine.stage import Inputs
from conspectus.store.artifact import Job, Output
from conspectus.store.store import Store

SHARDS = [["a", "b", "b"], [], ["c", "d"], ["b", "e"]]


@pytest.fixture(params=["disk", "memory"])
def inputs(request, tmp_path):
    store = Store(tmp_path / "[a]*%20" if request.param == "disk" else f"memory://{tmp_path.name}")
    tables = [
        pl.DataFrame({"record": records}, {"record": pl.String}).with_columns(text=pl.lit(f"shard {at}"))
        for at, records in enumerate(SHARDS)
    ]
    refs = [store.commit(Job("made", at), Output(tables={"rows": table})) for at, table in enumerate(tables)]
    return Inputs(store, {"made": refs})


def test_rows_come_in_the_order_asked_and_from_the_first_shard_that_has_them(inputs):
    records = ["e", "z", "b", None, "bb", "e"]
    rows = inputs.rows("made", "rows", pl.Series(records), ["text"])
    assert rows["record"].to_list() == records
    assert rows["text"].to_list() == ["shard 3", None, "shard 0", None, None, "shard 3"]


def test_batches_have_all_rows_of_a_record_and_their_columns_when_there_is_none(inputs):
    assert pl.concat(inputs.batches_of(pl.Series(["d", "b"]), "made", "rows"))["record"].to_list() == [*"bbd"]
    none = pl.concat(inputs.batches_of(pl.Series([], dtype=pl.String), "made", "rows"))
    assert (none.columns, none.height) == (["record", "text"], 0)


def test_a_later_look_up_does_not_open_the_shards_that_lack_its_records(inputs):
    inputs.rows("made", "rows", pl.Series(["a"]))
    for shard in inputs.refs["made"][1:3]:
        inputs.store.artifacts.remove(f"made/{shard.key}")
    assert Inputs(inputs.store, inputs.refs).rows("made", "rows", pl.Series(["e"]))["text"][0] == "shard 3"
