"""Self-contained HTML pages in the report's style."""

import base64
import hashlib
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from conspectus.report import wording

TEMPLATES = Path(__file__).with_name("templates")


@cache
def environment(folder: Path = TEMPLATES) -> Environment:
    """Templates from `folder` and the shared ones, with every value escaped as HTML."""
    jinja = Environment(
        loader=FileSystemLoader([folder, TEMPLATES]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    jinja.filters.update(number=wording.number, counted=wording.counted)
    return jinja


def render_page(template: Path, *, title: str, script: str = "", **values: Any) -> str:
    """Fill a template that extends `base.html`. The page may load nothing and run no script but `script`."""
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    page = environment(template.parent).get_template(template.name)
    return page.render(title=title, script=script, script_digest=digest, **values)
