"""Writes docs/settings.md from the settings models: `python -m conspectus.settings.reference`."""

import json
import sys
from collections.abc import Iterator
from typing import Literal, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo
from pydantic_core import to_jsonable_python

from conspectus.settings import Settings
from conspectus.settings.aspects import AspectSettings
from conspectus.settings.jads import JadsSettings
from conspectus.settings.load import described_fields

_OPENING = """\
# Settings

Give settings in a YAML file with `--config`, one by one with `--set`, or in a form of the Prefect UI. `--set` overrides
the file, and a flag such as `--topics` overrides both. Changing a setting recomputes only the stages that read it, and
those after them.

```sh
conspectus report news.jsonl --set topics.k=6 --set "entities.track=Acme, Globex" --config mine.yaml
```

```yaml
# mine.yaml
report:
  title: Energy briefing
  pages: 8
```

`--config` also takes the name of a file in `conf/`: `paper` (the published method and parameters), `nightly`,
`jads-tiny`, `jads-cpu` or `jads-gpu`.

In the tables, "empty" means `null`, `""` or `[]`. The groups `summarize` and `digest` tune the
[methods of summarizing](methods/summaries.md), `topics` the [topic model](methods/topics.md), and `titles` the
[headlines and headings](methods/titles.md). Those pages explain their terms, and most users can leave them alone.

This page is written by `python -m conspectus.settings.reference > docs/settings.md`.
"""
_BOUNDS = {"ge": "≥", "gt": ">", "le": "≤", "lt": "<"}


def reference() -> str:
    shared = {
        name
        for name, _ in described_fields(Settings)
        if name.startswith(("columns.", "reading.", "assistant."))
    }
    return "\n".join(
        [
            _OPENING,
            *_table("report, nightly, backfill, sweep and collect", Settings, set()),
            *_table("aspects (also takes columns, reading and assistant, above)", AspectSettings, shared),
            *_table("jads", JadsSettings, set()),
        ]
    )


def _table(heading: str, model: type[BaseModel], without: set[str]) -> Iterator[str]:
    yield f"## {heading}\n\n| Setting | Default | Allowed | Meaning |\n|---|---|---|---|"
    defaults = to_jsonable_python(model())
    for name, field in described_fields(model):
        if name not in without:
            default = defaults
            for part in name.split("."):
                default = default[part]
            shown = json.dumps(default, ensure_ascii=False)
            cells = [f"`{name}`", f"`{shown}`", _allowed(field), field.description or ""]
            yield "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |"
    yield ""


def _allowed(field: FieldInfo) -> str:
    if get_origin(field.annotation) is Literal:
        return ", ".join(map(str, get_args(field.annotation)))
    bounds = ((sign, getattr(rule, name, None)) for rule in field.metadata for name, sign in _BOUNDS.items())
    return ", ".join(f"{sign} {value}" for sign, value in bounds if value is not None)


if __name__ == "__main__":
    sys.stdout.write(reference())
