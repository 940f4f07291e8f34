"""The headlines that the previous edition ranked from the same material need no model again."""

import json
from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from conspectus.analysis.headlines.dtatg import Headline, Sentence
from conspectus.engine.memo import Memo

Material = TypeVar("Material")


def remembered(
    memo: Memo,
    materials: Mapping[str, Material],
    rank: Callable[[Mapping[str, Material]], Mapping[str, list[Headline]]],
    sources: Callable[[Material], Iterable[Sentence]],
) -> dict[str, list[Headline]]:
    """By story. `rank` is given only the new materials. `sources` are the sentences that a headline may name."""
    ranked = {}
    for story, material in materials.items():
        if kept := memo.recall(repr(material)):
            own = list(sources(material))
            ranked[story] = [Headline(text, own[nth], *rest) for text, nth, *rest in json.loads(kept)]
    new = {story: material for story, material in materials.items() if story not in ranked}
    for story, headlines in rank(new).items() if new else ():
        own = list(sources(new[story]))
        rows = [(one.text, own.index(one.source), one.score, one.passes, one.kind) for one in headlines]
        memo.keep(repr(new[story]), json.dumps(rows).encode())
        ranked[story] = headlines
    return ranked
