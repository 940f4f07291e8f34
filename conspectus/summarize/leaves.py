"""Filling a leaf with paragraphs."""

from collections.abc import Callable, Collection, Mapping, Sequence

from conspectus.summarize.gflow import Paragraph
from conspectus.summarize.search import Limit


def leaf_paragraphs(
    stories: Sequence[str],
    limits: Mapping[str, Limit],
    required: Collection[str],
    write: Callable[[str, Limit], Paragraph],
) -> dict[str, Paragraph]:
    """By story, in the order given, and at least one.

    A planned story that cannot be told without a flaw, and is not required, yields to an unplanned one.
    """
    written = {story: write(story, limits[story]) for story in stories if story in limits}
    kept = {story for story, paragraph in written.items() if story in required or not paragraph.misses}
    spare = [limits[story] for story in written if story not in kept]
    for story in stories:
        if spare and story not in limits:
            written[story] = write(story, spare[-1])
            if not written[story].misses:
                kept.add(story)
                spare.pop()
    kept = kept or {min(written, key=lambda story: written[story].misses)}
    return {story: written[story] for story in stories if story in kept}
