"""The output folders that were made from a store, and from which inputs. `store purge` needs both."""

from collections.abc import Sequence
from typing import Literal

from pydantic import BaseModel

from conspectus.store.artifact import fingerprint
from conspectus.store.store import Store


class Destination(BaseModel):
    format: Literal[1] = 1
    out: str
    inputs: list[str]


def register(store: Store, out: str, inputs: Sequence[str]) -> None:
    destination = Destination(out=out, inputs=sorted(inputs))
    store.folder.write(
        f"outputs/{fingerprint([out, destination.inputs])}.json", destination.model_dump_json().encode()
    )


def destinations(store: Store) -> list[Destination]:
    folder = store.folder / "outputs"
    return [
        Destination.model_validate_json(folder.read(name) or b"")
        for name in folder.names()
        if name.endswith(".json")
    ]
